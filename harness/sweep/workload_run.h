/* All of a workload's algorithms, run side by side on one query set after another. */
#pragma once

#include "judge/judge.h"
#include "plan/plan.h"
#include "run/results.h"
#include "timing/timer.h"
#include "validate/stated.h"
#include "workload/sets.h"

/* One algorithm on the workload. */
typedef struct {
    timer clock;         /* without a worker if the algorithm is not run */
    bool is_timed;       /* if not, it is only cross-checked */
    const char *excuse;  /* why it is not run, or NULL */
    query_set failed_on; /* the query at fault, and those before it on its map */

    /* For the workload's queries so far. */
    query_row *queries;
    size_t query_count;
    answer_summary total, optimal_total;
    double first_pass_ns;
} participant;

static inline const mb_algorithm *algorithm_of(const participant *one) {
    return one->clock.timed.algorithm;
}

typedef struct {
    const sweep_settings *settings;
    const workload *work;
    participant *participants;
    size_t count;
    judge referee;
    workload_cursor cursor;
    query_set set;                     /* the current one */
    size_t query_count, blocked_count; /* the second: of queries with a wall at an end */
    size_t edit_count;
    workload_remark on_lengths;
    answer_summary on_grid; /* with any-angle moves: the total of the shortest paths with 8 */
    uint64_t digest;        /* of the maps and the queries */
    const char *cause;      /* why the workload was given up, or NULL */
} workload_run;

/* Checks and times each algorithm but those that `earlier` shows to have timed out on a smaller
 * maze of the family. */
void run_workload(const sweep_settings *settings, const planned_workload *planned,
                  const results *earlier, workload_run *run);
void free_workload_run(workload_run *run);

/* A cost as the tables state it: in the moves of the maze's own file, and NAN without a path or for
 * a counter. */
double stated_cost(const workload_run *run, const participant *one, const answer_summary *path);
