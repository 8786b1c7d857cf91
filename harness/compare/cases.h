/* What a paired comparison times: each algorithm of a build on a few workloads. */
#pragma once

#include "compare/builds.h"
#include "workload/workload.h"

/* Without families and files, each kind of algorithm gets workloads that suit it. */
typedef struct {
    const family_choice *families;
    size_t family_count;
    const mb_recipe *sizes;
    size_t size_count;
    char *const *files;
    size_t file_count;
    query_choice queries; /* its moves are 0 for all that an algorithm takes */
} paired_choice;

/* Enough different mazes that a branch predictor cannot learn them. */
typedef struct {
    char *name;             /* "prim-65" */
    uint64_t queries_a_map; /* random ones; 0 for a counter, which gets a maze's own ends */
    query_set queries;      /* equally many on each map */
} paired_workload;

typedef struct {
    const solver *entry; /* of the new build */
    const char *workload;
    query_set queries;      /* the workload's own, with the case's moves */
    bool times_preparation; /* in place of the queries */

} paired_case;

/* The cases of one algorithm stand together. */
typedef struct {
    paired_workload *workloads;
    size_t workload_count;
    paired_case *each;
    size_t count;
} paired_cases;

/* For those of the build's algorithms that are chosen. The build outlives the cases; free them on
 * failure too. */
bool make_paired_cases(const build *subject, const catalog *chosen, const paired_choice *choice,
                       paired_cases *cases);
void free_paired_cases(paired_cases *cases);

/* "astar/8 rooms-129", for the caller to free. */
char *paired_case_name(const paired_case *named);

/* Whether the build has the case's algorithm, of that kind and for those moves. */
bool has_case(const build *searched, const paired_case *wanted);
