/* The ways in which one algorithm's rows become the marks of one panel. */
#pragma once

#include "report/charts/plot.h"

/* Of a row that is ok. */
typedef interval measure(const measurement *one);

typedef struct {
    const run_data *run;
    const workload_group *group;
    const series *algorithm;
    bool is_pool; /* the group is many files, not a family's sizes */
    measure *x, *y;
} curve;

/* The workloads that a chart of one size shows start here, and end with the group. */
const workload_data *largest_workloads(const curve *line);

/* y against the maze's side. */
void trace_sizes(plot *chart, const curve *line);

/* The same for a speed-up, which the failure of either algorithm leaves out. */
void trace_speed_ups(plot *chart, const curve *line);

/* y from corner to corner and between random ends, at the size that ran with both. */
void trace_ends(plot *chart, const curve *line);

/* y against x, at the largest size. */
void trace_points(plot *chart, const curve *line);

/* The same, with a ring around an entry that no other dominates. */
void trace_trade_offs(plot *chart, const curve *line);

/* Against the cost of the best path. */
void trace_time_by_length(plot *chart, const curve *line);
void trace_speed_up_by_length(plot *chart, const curve *line);

/* The share of the queries up to each value, at the largest size. */
void trace_time_distribution(plot *chart, const curve *line);
void trace_suboptimality_distribution(plot *chart, const curve *line);

/* Adds the algorithm's row on the workload, if it has one; `x` counts unless the curve measures its
 * own. */
void add_row_mark(plot *chart, const char *panel_title, const curve *line,
                  const workload_data *workload, mark point);
