/* One sample of one case: both builds are warmed up, and then take turns at the same batches of
 * queries, none of which either has seen. */
#pragma once

#include "compare/cases.h"
#include "execute/worker.h"
#include "workload/rng.h"

/* A worker with both builds of one algorithm. It gives each of the algorithm's cases at most one
 * sample, so that a case's samples are independent. */
typedef struct {
    worker process;
    solver solvers[SIDE_COUNT]; /* by place in the worker */
    size_t new_place;
    rng random;
    bool is_warm;
} worker_pair;

/* Loads the case's solvers at the round's code placement. `timeout` is for one query. The caller
 * stops `process`. */
void start_pair(worker_pair *pair, const paired_case *of, const build *builds, size_t round,
                double timeout);

typedef struct {
    double ratio;  /* of the new build's total time to the old one's; NAN if a build failed */
    double old_ns; /* a query, or a preparation */
} paired_sample;

/* Rules on the case if a build fails. A long sample is enough to meet a pause that comes once in
 * 50 ms of queries. `kept` starts empty, and holds what the case's next sample can use again. */
paired_sample take_sample(worker_pair *pair, paired_case *of, query_set *kept, bool is_long);
