/* How times and counts grow with size. */
#pragma once

#include "report/survey.h"

/* time ∝ side^exponent. NAN where there are too few sizes: the exponent needs two, and the margin
 * of its 95% interval three. */
typedef struct {
    double exponent, margin;
} power_law;

/* Least squares on the logarithms of positive values, so that every size weighs the same. */
power_law fit_power_law(const double *sides, const double *times, size_t count);

/* Over the entrant's validated rows. */
power_law fit_time(const group *family, size_t entrant_index);

/* The common logarithm of a counter's mean count per query; -INFINITY for 0, NAN for no count. */
double count_magnitude(const result_row *row);

/* Whether a counter found more than one path per query. */
bool counted_many(const result_row *row);

/* Whether, at most of its sizes, the group has no more than one path of the entrant's kind. */
bool has_little_to_count(const survey *run, const group *family, size_t entrant_index);
