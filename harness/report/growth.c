#include "report/growth.h"

#include "system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

power_law fit_power_law(const double *sides, const double *times, size_t count) {
    OWNED double *x = allocate(count, sizeof *x), *y = allocate(count, sizeof *y);
    bool sides_differ = false;
    for (size_t i = 0; i < count; i++) {
        x[i] = log(sides[i]);
        y[i] = log(times[i]);
        sides_differ |= sides[i] != sides[0];
    }
    if (!sides_differ)
        return (power_law){NAN, NAN};
    double intercept, slope, intercept_variance, covariance, slope_variance, residual;
    gsl_fit_linear(x, 1, y, 1, count, &intercept, &slope, &intercept_variance, &covariance,
                   &slope_variance, &residual);
    if (count == 2)
        return (power_law){slope, NAN};
    return (power_law){slope, gsl_cdf_tdist_Pinv(0.975, (double)count - 2) * sqrt(slope_variance)};
}

power_law fit_time(const group *family, size_t entrant_index) {
    OWNED double *sides = allocate(family->trial_count, sizeof *sides);
    OWNED double *times = allocate(family->trial_count, sizeof *times);
    size_t count = 0;
    for (size_t i = 0; i < family->trial_count; i++) {
        const result_row *row = timed_row(&family->trials[i], entrant_index);
        if (row) {
            sides[count] = family->trials[i].side;
            times[count++] = row->time_ns;
        }
    }
    return fit_power_law(sides, times, count);
}

double count_magnitude(const result_row *row) {
    if (!row || row->status != ROW_OK || !*row->count)
        return NAN;
    char *rest;
    const long double number = strtold(row->count, &rest);
    const bool is_digest = strncmp(rest, " digits", strlen(" digits")) == 0;
    const double total = is_digest ? (double)number - 0.5 : (double)log10l(number);
    return total - log10((double)row->queries);
}

bool counted_many(const result_row *row) {
    return count_magnitude(row) > 1e-9;
}

bool has_little_to_count(const survey *run, const group *family, size_t entrant_index) {
    const char *kind = run->entrants.list[entrant_index].kind;
    size_t counts = 0, large_counts = 0;
    for (size_t size = 0; size < family->trial_count; size++)
        for (size_t i = 0; i < run->entrants.count; i++) {
            const result_row *row = family->trials[size].rows[i];
            if (!isnan(count_magnitude(row)) && strcmp(row->kind, kind) == 0) {
                counts++;
                large_counts += counted_many(row);
            }
        }
    return 2 * large_counts < counts;
}
