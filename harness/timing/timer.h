/* Times one solver on one query set after another, by the one rule: the total time of the queries
 * over their number, each asked of a warmed-up process that has never seen it.
 *
 * A pass asks every query of the set once. A later pass makes the figure more precise, and has the
 * maps shifted or else a new process, so that nothing is asked twice. */
#pragma once

#include "execute/worker.h"

typedef struct {
    size_t queries;
    double elapsed_ns;
} timed_pass;

/* How many passes a set gets after its first. */
typedef struct {
    size_t most;
    double seconds; /* for them all, with their warming up */
} pass_budget;

typedef struct {
    solver timed;
    worker_options options;
    worker process;

    /* The rest starts zeroed. These are for all sets so far. */
    timed_pass *passes;
    size_t pass_count, preparations;
    double prepare_ns; /* in all */
    double slowest_map_ns;
    double peak_bytes; /* on the slowest map, or for the first map's index */
    double pipe_ns; /* what a query that needs no work would be timed at; NAN if next to nothing */

    /* These are for the current set. */
    const query_set *set;
    size_t warm_up_count; /* of the queries that follow the set's in the worker */
    bool is_only_set;
    double *total_ns, *edit_ns; /* by query, over its passes; the second is a part of the first */
    size_t set_passes;
    int64_t spent_ns;
    int32_t shift;    /* of the last pass */
    bool was_refused; /* a shifted map was too large, which ends the passes */
    double warm_ns;   /* a query of the warm-up; 0 in a process that has had none */
} timer;

/* Starts on a new set, which must last through its passes. */
void give_set(timer *self, const query_set *set, bool is_only_set);

bool wants_pass(const timer *self, pass_budget budget);

/* The answers are then in the worker's output, unless `was_refused`. */
void run_pass(timer *self);

/* The mean over the passes through the current set. */
static inline double query_time_ns(const timer *self, size_t index) {
    return self->total_ns[index] / (double)self->set_passes;
}

static inline double edit_time_ns(const timer *self, size_t index) {
    return self->edit_ns[index] / (double)self->set_passes;
}

/* For one map. A program's start-up is shared among the `maps`, unless it reports its own times. */
double preparation_ns(const timer *self, size_t maps);

/* Keeps `peak_bytes` up to date, after each set's passes. */
void measure_memory(timer *self);

/* Sets `pipe_ns`, after a pass. */
void measure_pipe(timer *self);

/* After a failure: the query at fault as the solver saw it, and those before it on its map. */
query_set failing_queries(const timer *self);

void close_timer(timer *self);
