#include "statistics/interval.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Beyond 1000 degrees of freedom, t is the normal distribution. */
double t_quantile(double risk, double freedom) {
    return gsl_cdf_tdist_Qinv(risk / 2, fmax(1, fmin(freedom, 1000)));
}

interval log_interval(double value, double margin) {
    return (interval){value, value / exp(margin), value * exp(margin)};
}

double log_margin(interval range) {
    return log(range.high / range.low) / 2;
}

double mean_margin(const double *samples, size_t count, double risk) {
    return count < 2 ? 0
                     : t_quantile(risk, (double)count - 1) * gsl_stats_sd(samples, 1, count) /
                           sqrt((double)count);
}

/* The samples' whole range misses the median when they all fall on one side of it. */
size_t least_for_median(double risk) {
    return (size_t)ceil(log2(2 / risk));
}

interval median_of(double *samples, size_t count, double risk) {
    gsl_sort(samples, 1, count);
    const double middle = gsl_stats_median_from_sorted_data(samples, 1, count);
    if (count < least_for_median(risk))
        return (interval){middle, -INFINITY, INFINITY};
    unsigned dropped = 0;
    while (gsl_cdf_binomial_P(dropped + 1, 0.5, (unsigned)count) <= risk / 2)
        dropped++;
    return (interval){middle, samples[dropped], samples[count - 1 - dropped]};
}

double percentile(double *values, size_t count, size_t percent) {
    return gsl_stats_select(values, 1, count, (count * percent + 99) / 100 - 1);
}
