/* The ratio of two mean times, from two processes of a sweep or from two sweeps. */
#pragma once

#include "statistics/interval.h"

#include <stdbool.h>

typedef struct {
    double value;
    double error;    /* the standard error of its logarithm */
    double freedom;  /* the error's degrees of freedom */
    double margin;   /* for the difference between the processes, unless the error holds that */
    bool is_typical; /* false if the ratios of the single pairs mostly point the other way */
} time_ratio;

/* Of two totals over the same mazes or queries. The error is a jackknife's, which leaves out one
 * from both at a time, so that what makes it hard for both cancels. NAN if there are too few. */
time_ratio paired_ratio(const double *above, const double *below, size_t count);

/* Of two times of which only their own 95% intervals are known. */
time_ratio unpaired_ratio(interval above, interval below, double freedom);

/* The geometric mean of independent ratios. */
time_ratio pooled_ratio(const time_ratio *ratios, size_t count);

interval ratio_interval(time_ratio ratio, double risk);

static inline bool is_clearly_above_1(time_ratio ratio, double risk) {
    return ratio.is_typical && ratio_interval(ratio, risk).low > 1;
}
