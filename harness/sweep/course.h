/* A workload made ready to run: its distinct mazes, which no solver can alter, and its queries. */
#pragma once

#include "sweep/plan.h"
#include "validate/verdict.h"

enum { MOST_GROUPS = 10 };

typedef struct {
    const workload *work;
    int moves;
    const mb_grid *mazes;
    size_t maze_count;
    question *queries; /* those of one maze stand together */
    size_t query_count;
    /* The order in which the queries are timed, shared with the solvers' processes. It is cut into
     * groups that are timed apart. */
    size_t *order;
    size_t group_count;
    void *mapping;
    size_t mapping_size;
} course;

/* Free the course on failure too. */
bool lay_course(const workload *work, int moves, course *laid);
void free_course(course *laid);

/* Orders a scenario's queries by the cost of their shortest paths. */
void sort_by_length(course *laid, const finding *shortest_paths);

/* Where a group starts in `order`; the group after the last starts at the end. */
static inline size_t group_start(const course *laid, size_t group) {
    return group * laid->query_count / laid->group_count;
}
