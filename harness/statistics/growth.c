#include "statistics/growth.h"

#include "statistics/interval.h"
#include "system/memory.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>

#include <math.h>
#include <stdbool.h>

/* The slope is a weighted sum of the points, and so is its variance. */
static double sampling_margin(const growth_point *points, const double *x, size_t count) {
    const double middle = gsl_stats_mean(x, 1, count), spread = gsl_stats_tss(x, 1, count);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow((x[i] - middle) / spread * points[i].margin, 2);
    return sqrt(sum);
}

power_law fit_power_law(const growth_point *points, size_t count) {
    OWNED double *x = allocate(count, sizeof *x), *y = allocate(count, sizeof *y);
    bool sides_differ = false;
    for (size_t i = 0; i < count; i++) {
        x[i] = log(points[i].side);
        y[i] = log(points[i].time);
        sides_differ |= points[i].side != points[0].side;
    }
    if (!sides_differ)
        return (power_law){NAN, NAN};
    double intercept, slope, intercept_variance, covariance, slope_variance, residual;
    gsl_fit_linear(x, 1, y, 1, count, &intercept, &slope, &intercept_variance, &covariance,
                   &slope_variance, &residual);
    const double scatter_margin =
        count > 2 ? t_quantile(USUAL_RISK, (double)count - 2) * sqrt(slope_variance) : NAN;
    return (power_law){slope, fmax(scatter_margin, sampling_margin(points, x, count))};
}
