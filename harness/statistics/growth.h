/* How time grows with size. */
#pragma once

#include <stddef.h>

typedef struct {
    double side, time;
    double margin; /* of a 95% interval for the time's logarithm, over the mazes; NAN if unknown */
} growth_point;

/* time ∝ side^exponent, with the margin of a 95% interval. The exponent needs two sizes, and the
 * margin three or their own margins; otherwise they are NAN. */
typedef struct {
    double exponent, margin;
} power_law;

/* Least squares on the logarithms of positive values, so that every size weighs the same. The
 * margin is the wider of two: what the points' own margins give, and what their distance from a
 * straight line does. */
power_law fit_power_law(const growth_point *points, size_t count);
