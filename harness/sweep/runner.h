/* One algorithm on one course, in a process of its own. */
#pragma once

#include "sweep/course.h"
#include "system/child.h"

typedef struct {
    uint64_t repeats; /* how often the pass went through the queries */
    uint64_t group_ns[MOST_GROUPS];
} timed_pass;

/* What the process tells the sweep. It is shared memory, so it outlasts a crash. */
typedef struct {
    row_status status;
    fault cause;  /* unless the status is ok */
    size_t query; /* the one in hand, or at fault */
    double prepare_ns, peak_bytes;
    char count[128]; /* a counter's total */
    timed_pass last_pass;
    finding findings[]; /* one a query */
} logbook;

typedef struct {
    const mb_algorithm *algorithm;
    const course *laid;
    double timeout;
    child process;
    logbook *log;
} runner;

/* Prepares every maze and answers every query once, untimed, which warms the algorithm up and
 * fills in the findings. False only if no process can be started; close the runner even then. */
bool runner_open(runner *self, const mb_algorithm *algorithm, const course *laid, double timeout);

/* Fills in `last_pass`, unless the status goes bad. */
void runner_time_pass(runner *self);

/* Accepts a zeroed runner. */
void runner_close(runner *self);

static inline bool runner_is_sound(const runner *self) {
    return self->log && self->log->status == ROW_OK;
}

/* The body of the process. */
void run_laps(child *process, void *runner_itself);
