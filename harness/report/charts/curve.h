/* How one algorithm's rows on one group of workloads become the marks of a panel. */
#pragma once

#include "report/charts/plot.h"
#include "report/findings/spread.h"

typedef struct {
    const run_data *run;
    const workload_group *group;
    const series *algorithm;
} curve;

/* Of a row that is ok. */
typedef interval measure(const measurement *one);

/* A curve has a mark for each row, unless `is_by_length` or `share_up_to` is set. */
typedef struct {
    measure *y;
    measure *x;               /* NULL for the workload's place */
    measure *beside;          /* the y of a second panel, beside the first */
    bool is_by_length;        /* the time of single queries, by the cost of their best path */
    query_value *share_up_to; /* the share of the queries up to each value of this */
    bool is_speed_up;         /* over the algorithm's reference, whose failure leaves a gap too */
    bool rings_unbeaten;
} curve_figures;

void trace_curve(panel *into, const curve *line, const curve_figures *figures);
