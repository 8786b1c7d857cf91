/* Who is fastest on a workload, and where that changes. */
#pragma once

#include "report/findings/speed_up.h"

/* Algorithms that are ranked together. One that preprocesses, or gave a wrong answer anywhere, is
 * in no class, and nor is a twin. */
typedef struct {
    mb_kind kind;
    bool is_inexact;
    const series *pair[2]; /* if set, only these */
} ranking_class;

#define OPTIMAL_SEARCHES ((ranking_class){.kind = MB_SEARCH})

bool is_in_class(const measurement *one, ranking_class class);

/* Whatever their status. */
size_t class_size(const workload_data *workload, ranking_class class);

/* The fastest of the class but for `except`, which may be NULL; NULL if none was timed. */
const measurement *fastest_in_class(const workload_data *workload, ranking_class class,
                                    const measurement *except);

/* The class's fastest at the largest size that any finished; for counters, the largest with paths
 * to count. NULL for none. */
const measurement *group_leader(const workload_group *group, ranking_class class);

/* What each comparison may take, where every group's leader is compared with all its rivals. */
double lead_risk(const run_data *run, ranking_class class);

/* Whether it has a timed rival, and clearly beats every one. */
bool leads_clearly(const measurement *leader, ranking_class class, double risk);

/* `from` is clearly faster than `to` at one step, and `to` is the fastest and clearly faster than
 * `from` at a later one. */
typedef struct {
    const measurement *from, *to;
} crossover;

/* `steps` are a family's sizes or a parameter's values, in order. Those that do not hold for any
 * seed are passed over. Returns how many it found; the caller frees the array. */
size_t find_crossovers(const workload_data *const *steps, size_t step_count, ranking_class class,
                       double risk, crossover **found);

/* Whether another search that is as exact is clearly faster, with no more preparation or memory. */
bool is_dominated(const measurement *one);

/* A preprocessing search's index, or else the most memory that it took. */
double kept_bytes(const measurement *one);
