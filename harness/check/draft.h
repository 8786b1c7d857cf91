/* The pieces that exercises are made of. Queries and costs go on a draft's only map. */
#pragma once

#include "check/exercises.h"

int32_t draw_below(exercise_draft *draft, int32_t bound);

mb_cell any_cell(exercise_draft *draft);

/* A counter of S and E moves mostly gets a goal that they can lead to. A field often gets several
 * goals, which may be walls or lie on each other. */
void add_random_query(exercise_draft *draft, int32_t reach);

/* Ends with the first query again, which must then cost the same work. */
void add_queries(exercise_draft *draft, int far_queries);

void cross_both_ways(exercise_draft *draft);

/* Deals out the steps of a set's maps at random, keeping the order on each map. */
void interleave(exercise_draft *draft);

/* Moves the maps and steps of `part` to the end of the exercise, and its random numbers on. */
void join_part(exercise_draft *draft, exercise_draft *part);

exercise_draft new_part(const exercise_draft *draft);

void scatter_walls(exercise_draft *draft, int32_t rows, int32_t cols);

void add_generated(exercise_draft *draft, const mb_family *family, int32_t rows, int32_t cols);

/* Each free cell costs `least`, and a multiple of `step` below `steps` more. */
typedef struct {
    int32_t least, step, steps;
} cost_choice;

void add_costs(exercise_draft *draft, cost_choice range);

void add_any_costs(exercise_draft *draft);

void carve(mb_grid *map, mb_cell from, mb_cell to);

void ask_both_ways(query_set *set, mb_cell one, mb_cell other);
