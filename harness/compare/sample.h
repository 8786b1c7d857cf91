/* One sample of one case: in a new worker, both builds are warmed up and then take turns at the
 * same batches of queries, none of which either has seen. */
#pragma once

#include "compare/cases.h"
#include "execute/worker.h"

/* A long sample is enough to meet a pause that comes once in this much time of queries. */
enum { STALL_PERIOD_NS = 50000000 };

typedef struct {
    bool is_long, has_failed;
    side culprit;
    fault wrong;   /* completes "the culprit ...": "was killed by signal 11" */
    double ratio;  /* of the new build's total time to the old one's */
    double old_ns; /* a query, or a preparation */
} paired_sample;

/* `solvers` is by side.  `timeout` is for one query. */
paired_sample take_sample(const paired_case *of, const solver *solvers, double timeout,
                          bool is_long);
