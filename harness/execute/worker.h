/* The one way to run a solver: in a worker process, which is given a query set and then answers
 * batches of its queries. A solver that is wrong, crashes or hangs ends only its worker. */
#pragma once

#include "execute/protocol.h"
#include "execute/solver.h"

typedef struct {
    child process;
    worker_options options;
    worker_output *output;
    const char *scratch; /* its TMPDIR */
    mb_answer answer;    /* the last, with `keeps_answer`; its array is kept */
} worker;

/* Waits until the solvers are loaded. */
void start_worker(worker *self, const solver *solvers, size_t count, worker_options options);

/* Accepts a zeroed worker. */
void stop_worker(worker *self);

/* Once this is false, the worker's state says why, and the calls below do nothing. */
static inline bool is_sound(const worker *self) {
    return self->output && self->output->state.status == RAN_OK;
}

/* Replaces the worker's set, and with it all states. */
void load_queries(worker *self, const query_set *set);

/* Sending returns at once: the worker runs beside its parent until that awaits it. */
void send_batches(worker *self, const batch *batches, size_t count);
bool await_batches(worker *self);

bool run_batch(worker *self, batch one);

/* Loads the set and sends all of it as one checked batch on fresh states, which is watched if
 * the worker has an observer. */
void send_checked_set(worker *self, size_t solver_place, const query_set *set);

/* Starts a worker and has it answer the set so. */
void answer_once(worker *self, const solver *one, const query_set *set, worker_options options);

/* Ends the worker over a fault that its parent found in the answer to a query. */
void reject_answer(worker *self, size_t index, const fault *wrong);

/* Ends the worker as skipped, for a cause that is no fault of its solver. */
void skip_worker(worker *self, const char *cause);

/* The last line that a solver printed and did not indent, which in a traceback names the error,
 * made printable and cut short. */
const char *last_line_printed(const worker *self);
