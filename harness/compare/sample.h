/* One sample of one case: in a new worker, both builds are warmed up and then take turns at the
 * same batches of queries, none of which either has seen. */
#pragma once

#include "compare/cases.h"
#include "execute/worker.h"

typedef struct {
    double timeout; /* for one query */
    bool is_long;   /* enough to meet a pause that comes once in STALL_PERIOD_NS of queries */
} sample_request;

enum { STALL_PERIOD_NS = 50000000 };

typedef struct {
    bool has_failed;
    side culprit;
    fault wrong;   /* completes "the culprit ...": "was killed by signal 11" */
    double ratio;  /* of the new build's total time to the old one's */
    double old_ns; /* a query, or a preparation */
} paired_sample;

/* `solvers` is by side. False only for trouble that is no build's fault. */
bool take_sample(const paired_case *of, const solver *solvers, sample_request asked,
                 paired_sample *sample);
