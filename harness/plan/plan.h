/* From settings to workloads, for a sweep or the gate; and for a sweep, the algorithms that run on
 * each and the shard that it is in. */
#pragma once

#include "plan/settings.h"

typedef struct {
    workload *each;
    size_t count;
} workload_list;

/* Each family at each size, and then the files. Reads every file, so that a bad one is refused
 * before the long work. */
bool list_workloads(const sweep_settings *settings, workload_list *list);

typedef enum {
    ROLE_NONE,
    ROLE_CROSS_CHECK, /* a counter that is checked on the first mazes, with a row only if wrong */
    ROLE_TIMED
} role;

typedef struct {
    workload work;
    role *roles; /* for each of the settings' algorithms */
    size_t row_count;
    bool ignores_seed;
    double weight; /* the work, in cells */
    uint64_t shard;
} planned_workload;

typedef struct {
    const sweep_settings *settings;
    planned_workload *workloads;
    size_t count;
} sweep_plan;

bool make_plan(const sweep_settings *settings, uint64_t shard_count, sweep_plan *plan);
