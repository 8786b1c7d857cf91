/* How many times as fast one algorithm is as another. Every finding of the report rests on the one
 * table of these that each workload has. */
#pragma once

#include "report/data/run_data.h"

/* Of `one` over `other`, on one workload. Its value is NAN if either is NULL or was not timed. */
time_ratio speed_up_over(const measurement *one, const measurement *other);

static inline bool clearly_beats(const measurement *one, const measurement *other, double risk) {
    return is_clearly_above_1(speed_up_over(one, other), risk);
}

/* Over the workloads on which both were timed: those of the extra groups, or the others. Counters
 * are compared only where they have paths to count. */
typedef struct {
    size_t count;
    time_ratio mean;    /* geometric */
    double fewer_cells; /* the factor of it that comes from expanding fewer cells */
    double least, most;
    const workload_data *least_on, *most_on;
} pooled_speed_up;

pooled_speed_up pool_speed_ups(const run_data *run, const series *one, const series *other,
                               bool of_extras);
