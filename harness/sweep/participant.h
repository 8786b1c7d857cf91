/* One algorithm on one workload. */
#pragma once

#include "timing/timer.h"

typedef struct {
    answer_summary summary;
    double time_ns, first_pass_ns;
} query_record;

typedef struct {
    timer clock;           /* without a worker if the algorithm is not run */
    bool is_timed;         /* if not, it is only cross-checked */
    const char *excuse;    /* why it is not run, or NULL */
    query_set failed_on;   /* the query at fault, and those before it on its map */
    query_record *records; /* for the workload's queries so far */
    size_t record_count;
} participant;

static inline const mb_algorithm *algorithm_of(const participant *one) {
    return one->clock.timed.algorithm;
}
