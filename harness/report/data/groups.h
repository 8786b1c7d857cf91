/* Other ways to group a run's workloads, for the panels of a chart and the steps of a crossover.
 * These groups may hold copies of the workloads, in which `place` and its name say where each lies
 * along the new group. */
#pragma once

#include "report/data/run_data.h"

typedef struct {
    workload_group *of;
    size_t count;
} group_list;

/* The run's own groups, without the extra ones. Over 20 files become one group for each setting. */
group_list groups_by_size(const run_data *run);

/* The same, with each family at its largest size alone. */
group_list groups_at_largest(const run_data *run);

/* Each family that has an extra group: corner to corner at that size, and then with random ends. */
group_list groups_by_ends(const run_data *run);

/* Each family by the value of its parameter, at the largest size that ran with three or more. */
group_list groups_by_parameter(const run_data *run);
