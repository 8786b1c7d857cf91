/* How many times as fast one algorithm is as another.
 *
 * The estimate is the ratio of their mean times. Both saw the same mazes, so its error comes from
 * a jackknife that leaves out one maze from both at a time, and what makes a maze hard for both
 * cancels. */
#pragma once

#include "report/data/run_data.h"

/* The chance that an ordinary interval misses. */
#define USUAL_RISK 0.05

typedef struct {
    double value;
    double fewer_cells; /* the factor of `value` that comes from expanding fewer cells, or NAN */
    double error;       /* the standard error of the value's logarithm */
    double freedom;     /* the error's degrees of freedom */
    bool has_margin;    /* the error already holds the margin between processes */
    bool is_typical;    /* false if the maze-by-maze ratios point the other way */
} speed_up;

typedef struct {
    double low, high;
} ratio_interval;

/* Of `one` over `other`; both are timed, and on one workload. */
speed_up speed_up_over(const measurement *one, const measurement *other);

ratio_interval speed_up_interval(speed_up estimate, double risk);
bool is_clearly_faster(speed_up estimate, double risk);

/* Over the workloads on which both were timed. Counters are compared only where they have paths
 * to count. */
typedef struct {
    size_t count;
    speed_up mean; /* geometric */
    speed_up least, most;
    const workload_data *least_on, *most_on;
} pooled_speed_up;

pooled_speed_up pool_speed_ups(const run_data *run, const series *one, const series *other);

/* Half the width of a row's own interval, in logarithms. */
double log_margin(const result_row *row);
