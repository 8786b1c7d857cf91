/* Runs code that may crash, hang, print or exit in a forked process that cannot outlive this one.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef enum { CHILD_OK, CHILD_CRASHED, CHILD_TIMED_OUT } child_outcome;

/* Shared memory, which the child writes and the parent watches. */
typedef struct {
    _Atomic uint64_t beats;
    _Atomic double timeout; /* the seconds allowed between beats; 0 for no limit */
    _Atomic pid_t delegate; /* a process that does the child's work, if any */
} heartbeat;

enum { OUTPUT_TAIL_SIZE = 2048 };

typedef struct {
    pid_t pid; /* 0 when stopped, and in the child itself */
    int socket, lifeline, output;
    heartbeat *pulse;
    bool echoes;   /* pass what the child prints on to standard error */
    char fate[96]; /* after a crash or a timeout: "was killed by signal 11 (Segmentation fault)" */
    char printed[OUTPUT_TAIL_SIZE]; /* the end of its standard output and error */
} child;

/* Forks and calls `body`, which sees a copy of all memory. */
void child_start(child *process, void (*body)(child *self, void *context), void *context);

/* From either side. False once the other side is gone. */
bool child_send(child *process, const void *data, size_t size);

/* From either side. The parent stops a child that crashes, outstays its timeout or takes most of
 * the memory. */
child_outcome child_receive(child *process, void *data, size_t size);

/* In the child: shows progress at the cost of one store. */
static inline void child_beat(child *self) {
    const uint64_t beats = atomic_load_explicit(&self->pulse->beats, memory_order_relaxed);
    atomic_store_explicit(&self->pulse->beats, beats + 1, memory_order_relaxed);
}

/* The memory that the child has resident, or the process that does its work. NAN if unknown. */
double child_bytes(const child *process);

/* Kills the child and whatever it started. Accepts one that is stopped or zeroed. */
void child_stop(child *process);

/* Words for a status from waitpid: "exited with status 1". */
void describe_ending(int status, char *text, size_t size);

/* Zeroed memory that children started later share with their parent. */
void *shared_allocate(size_t size);
void shared_free(void *memory, size_t size);
