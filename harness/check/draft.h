/* The pieces that exercises are made of. */
#pragma once

#include "check/exercises.h"

int32_t draw_below(exercise_draft *draft, int32_t bound);

/* Rows and columns, each from `least` to `most`. */
mb_cell draw_size(exercise_draft *draft, int32_t least, int32_t most);

/* Of a map: mostly a free one, and sometimes a wall. */
mb_cell any_cell(exercise_draft *draft, size_t map);

/* These add a map, with random costs if the draft has costs. */
void scatter_walls(exercise_draft *draft, mb_cell size);
void add_generated(exercise_draft *draft, const mb_family *family, mb_cell size);

/* The `count` costs that start at `least` and lie `gap` apart. */
typedef struct {
    int32_t least, gap, count;
} cost_choice;

/* Gives each free cell of a map a new cost. */
void draw_costs(exercise_draft *draft, mb_grid *map, cost_choice costs);

/* With ends at most `reach` apart. A counter of S and E moves mostly gets a goal that they can lead
 * to. A field often gets several goals, which may be walls or lie on each other. */
void add_random_query(exercise_draft *draft, size_t map, int32_t reach);

/* Asks near, far and corner queries of the maps in turn. Each map's first query comes again at the
 * end, and must then cost the same work. */
void add_queries(exercise_draft *draft, size_t far_queries);

/* On the last map. */
void ask_both_ways(exercise_draft *draft, mb_cell one, mb_cell other);
