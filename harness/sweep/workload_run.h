/* All of a workload's algorithms, run side by side on one query set after another. */
#pragma once

#include "judge/judge.h"
#include "sweep/participant.h"
#include "sweep/plan.h"

typedef struct {
    query asked; /* its map counts through the whole workload */
    answer_summary shortest;
} solved_query;

typedef struct {
    const sweep_settings *settings;
    const workload *work;
    participant *participants;
    size_t count;
    judge referee;
    workload_cursor cursor;
    query_set set; /* the current one */
    solved_query *queries;
    size_t query_count, blocked_count; /* the second: of queries with a wall at an end */
    uint64_t digest;                   /* of the maps and the queries */
    char *cause;                       /* why the workload was given up, or NULL */
} workload_run;

/* Checks and times each algorithm but those that `earlier` shows to have timed out on a smaller
 * maze of the family. `on_progress` is told the share that is done. False only if no process can be
 * started; free the run even then. */
bool run_workload(const sweep_settings *settings, const planned_workload *planned,
                  const results *earlier, void (*on_progress)(double share), workload_run *run);
void free_workload_run(workload_run *run);
