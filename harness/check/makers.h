/* The functions that make a stage's exercises, by the file that has them. */
#pragma once

#include "check/draft.h"

enum {
    TINIEST_GRIDS = 2 + 2 * 4 + 2 * 8 + 3 * 16 + 2 * 64,
    TINY_GRIDS = 2 * 256 + 512 + 2 * 4096 + 65536
};

enum { NEAR_TIES = 7 * 3, TERRAIN_NEAR_TIES = 8 * 3, LONG_MAZES = 7 };

/* grids.c */
exercise_maker tiniest_grid, tiny_grid, small_grid, middling_grid, square_without_walls,
    family_maze, straddling_grid, patterned_grid;

/* near_ties.c */
exercise_maker near_tie, terrain_near_tie, rule_near_tie;

/* limits.c */
exercise_maker long_maze, wrapping_stamps, costly_terrain, long_u, staircases, growing_maze,
    costly_forks;

/* histories.c */
exercise_maker held_mazes, edited_maze;
