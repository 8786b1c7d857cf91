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

/* `solvers` is by side, and `timeout` is for one query. The caller stops `process`. */
void start_pair(worker_pair *pair, const solver *solvers, double timeout);

typedef struct {
    bool is_long, has_failed;
    side culprit;
    fault wrong;   /* completes "the culprit ...": "was killed by signal 11" */
    double ratio;  /* of the new build's total time to the old one's */
    double old_ns; /* a query, or a preparation */
} paired_sample;

/* A long sample is enough to meet a pause that comes once in 50 ms of queries. `kept` starts empty,
 * and holds what the case's next sample can use again. */
paired_sample take_sample(worker_pair *pair, const paired_case *of, query_set *kept, bool is_long);
