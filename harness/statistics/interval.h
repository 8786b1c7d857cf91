/* Estimates from samples, with their confidence intervals. `risk` is the chance that one misses. */
#pragma once

#include <stddef.h>

typedef struct {
    double value, low, high;
} interval;

#define USUAL_RISK 0.05

/* Two processes that run the same code differ by up to this share, through where their memory lies
 * and what else the machine is doing. No number of mazes averages that out, so every interval of a
 * sweep's time allows for it. */
#define PROCESS_MARGIN 0.10

/* What each of `count` comparisons may take, so that together they take the usual risk. */
static inline double shared_risk(size_t count) {
    return USUAL_RISK / (double)(count ? count : 1);
}

/* How many standard errors an interval reaches to each side, by Student's t. */
double t_quantile(double risk, double freedom);

/* From `value` divided by e^margin to `value` times it. */
interval log_interval(double value, double margin);

/* The margin of such an interval. */
double log_margin(interval range);

/* Half the width of Student's interval for the mean; 0 for one sample. */
double mean_margin(const double *samples, size_t count, double risk);

/* Sorts the samples. The interval lies between two of them, by the sign test, and holds whatever
 * their distribution. With fewer than least_for_median it is unbounded. */
interval median_of(double *samples, size_t count, double risk);
size_t least_for_median(double risk);

/* By nearest rank, so that it is one of the values. Reorders them. */
double percentile(double *values, size_t count, size_t percent);
