/* Who is fastest on a workload. */
#pragma once

#include "report/findings/speed_up.h"

/* Algorithms that are ranked together. One that preprocesses, or gave a wrong answer anywhere, is
 * in no class, and nor is a twin. */
typedef struct {
    mb_kind kind;
    bool is_inexact;
} ranking_class;

#define OPTIMAL_SEARCHES ((ranking_class){.kind = MB_SEARCH})

bool is_in_class(const measurement *one, ranking_class class);

/* Whatever their status. */
size_t class_size(const workload_data *workload, ranking_class class);

/* The class's timed measurements, from the fastest down. NULL follows the last. */
const measurement *fastest_in_class(const workload_data *workload, ranking_class class);
const measurement *next_in_class(const measurement *one, ranking_class class);

/* The class's fastest at the largest size that any finished; for counters, the largest with paths
 * to count. NULL for none. */
const measurement *group_leader(const workload_group *group, ranking_class class);

/* What each comparison may take, where every group's leader is compared with all its rivals. */
double lead_risk(const run_data *run, ranking_class class);

/* The names of the rivals that a leader does not clearly beat, each after " or "; NULL for none. */
const char *ties_with(const measurement *leader, ranking_class class, double risk);

/* Whether another search that is as exact is clearly faster, with no more preparation or memory. */
bool is_dominated(const measurement *one);

/* A preprocessing search's index, or else the most memory that it took. */
double kept_bytes(const measurement *one);
