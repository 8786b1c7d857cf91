/* All of a workload's algorithms, run side by side on one query set after another. */
#pragma once

#include "judge/judge.h"
#include "plan/plan.h"
#include "run/results.h"
#include "timing/timer.h"
#include "validate/stated.h"
#include "workload/sets.h"

typedef struct {
    answer_summary summary;
    double time_ns, edit_ns, first_pass_ns;
} query_record;

/* One algorithm on the workload. */
typedef struct {
    timer clock;           /* without a worker if the algorithm is not run */
    bool is_timed;         /* if not, it is only cross-checked */
    const char *excuse;    /* why it is not run, or NULL */
    query_set failed_on;   /* the query at fault, and those before it on its map */
    query_record *records; /* for the workload's queries so far */
    size_t record_count;
} participant;

static inline const mb_algorithm *algorithm_of(const participant *one) {
    return one->clock.timed.algorithm;
}

typedef struct {
    query_step asked; /* its map counts through the whole workload */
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
    size_t edit_count;
    workload_remark on_lengths;
    answer_summary on_grid; /* with any-angle moves: the total of the shortest paths with 8 */
    uint64_t digest;        /* of the maps and the queries */
    const char *cause;      /* why the workload was given up, or NULL */
} workload_run;

/* Checks and times each algorithm but those that `earlier` shows to have timed out on a smaller
 * maze of the family. `on_progress` is told the share that is done.  */
void run_workload(const sweep_settings *settings, const planned_workload *planned,
                  const results *earlier, void (*on_progress)(double share), workload_run *run);
void free_workload_run(workload_run *run);
