/* How much the counters had to count. */
#pragma once

#include "report/data/run_data.h"

/* The common logarithm of a counter's mean count per query; -INFINITY for 0, NAN for no count. */
double count_magnitude(const result_row *row);

/* Whether a counter found more than one path per query. */
bool counted_many(const result_row *row);

/* Whether, at most of its sizes, the group has no more than one path of that kind. */
bool has_little_to_count(const workload_group *group, mb_kind kind);

/* The same for less than one path, on average. */
bool paths_die_out(const workload_group *group, mb_kind kind);

/* Whether a counter would only crowd a chart or table of the group: it has little to count there,
 * and work to show on another. */
bool is_idle(const run_data *run, const workload_group *group, const series *counter);
