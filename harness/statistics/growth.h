/* How time and work grow with size. */
#pragma once

#include <stddef.h>

typedef struct {
    double side, value;
    double margin; /* of a 95% interval for the value's logarithm; NAN if unknown */
} growth_point;

/* value ∝ side^exponent, with the margin of a 95% interval. The exponent needs two sizes, and the
 * margin three or their own margins; otherwise they are NAN. */
typedef struct {
    double exponent, margin;
    double log_factor;
} power_law;

/* Least squares on the logarithms of positive values, so that every size weighs the same. The
 * margin is what the points' own margins give, or two standard errors by their scatter if that is
 * wider. */
power_law fit_power_law(const growth_point *points, size_t count);

/* Fixed costs flatten the curve at small sizes. Of points in order of size, this gives the first
 * from which growth has settled: it starts with the largest two, and takes in smaller ones until
 * one lies above their line by more than its margin. Since the points choose that range, a fit's
 * interval on it holds nine times in ten. */
size_t first_settled(const growth_point *points, size_t count);
