/* Runs code that may crash, hang, print or exit in a forked process that cannot outlive this one.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef enum { CHILD_OK, CHILD_CRASHED, CHILD_TIMED_OUT } child_outcome;

typedef struct {
    pid_t pid; /* 0 when stopped */
    int socket, lifeline;
    _Atomic uint64_t *beats;
    char fate[96]; /* after a crash or a timeout: "was killed by signal 11 (Segmentation fault)" */
} child;

/* Forks and calls `body`, whose standard streams lead nowhere. It sees a copy of all memory. */
bool child_start(child *process, void (*body)(child *self, void *context), void *context);

/* From either side. False once the other side is gone. */
bool child_send(child *process, const void *data, size_t size);

/* From either side. Gives up, and stops the child, after `timeout` seconds in which neither data
 * nor a beat came; a timeout of 0 waits for ever. */
child_outcome child_receive(child *process, void *data, size_t size, double timeout);

/* In the child: shows progress at the cost of one store. */
static inline void child_beat(child *self) {
    const uint64_t beats = atomic_load_explicit(self->beats, memory_order_relaxed);
    atomic_store_explicit(self->beats, beats + 1, memory_order_relaxed);
}

/* Kills the child and whatever it started. Accepts one that is stopped or zeroed. */
void child_stop(child *process);

/* Zeroed memory that children started later share with their parent. */
void *shared_allocate(size_t size);
void shared_free(void *memory, size_t size);
