/* The unit of checking: a maze, and the queries that one state answers on it, in order. */
#pragma once

#include <mazebench/mazebench.h>

typedef struct {
    mb_cell start, goal;
} trial_query;

typedef struct {
    mb_grid grid;
    trial_query *queries;
    size_t count;
    bool twice; /* the whole trial is repeated, to show up whatever outlives a state */
} trial;

/* All walls, and no queries. */
trial new_trial(int32_t rows, int32_t cols);
trial copy_trial(const trial *original);
void free_trial(trial *done);

void add_query(trial *growing, mb_cell start, mb_cell goal);

mb_grid copy_grid(const mb_grid *original);

static inline size_t grid_bytes(const mb_grid *grid) {
    return (size_t)grid->rows * grid->stride * sizeof *grid->bits;
}

static inline bool is_same_query(trial_query one, trial_query other) {
    return one.start.row == other.start.row && one.start.col == other.start.col &&
           one.goal.row == other.goal.row && one.goal.col == other.goal.col;
}
