#include "run/median.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

median estimate_median(double *samples, size_t count, double risk) {
    gsl_sort(samples, 1, count);
    const double middle = gsl_stats_median_from_sorted_data(samples, 1, count);
    if (count < 2)
        return (median){middle, NAN, NAN};
    unsigned dropped = 0;
    while (gsl_cdf_binomial_P(dropped + 1, 0.5, (unsigned)count) <= risk / 2)
        dropped++;
    return (median){middle, samples[dropped], samples[count - 1 - dropped]};
}
