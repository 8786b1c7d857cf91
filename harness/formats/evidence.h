/* Tests of whether a grid that was read is the maze that its file shows. */
#pragma once

#include "formats/maze.h"

typedef struct {
    size_t floor, walls;
    size_t doors; /* the runs of floor, which are as many as the runs of wall */
} border_counts;

border_counts count_border(const mb_grid *cells);

/* Whether passages one cell wide and lone walls make up a fair part of the outline. They do in a
 * maze at its true scale, and are accidents in anything that is drawn larger. */
bool has_fine_detail(const mb_grid *cells);

/* Whether the border is floor but for a few doors, as a margin or an outer wall would be. */
bool is_ringed_by_floor(const mb_grid *cells, size_t most_doors);

/* Whether wall and floor may be the wrong way round: the border is floor, as an outer wall would
 * then be, and the walls look like corridors. They do if they are all of a piece and join the ends
 * or fill much of the maze, and also if they fill much of a ring that has no door. */
bool may_be_inverted(const maze *found);

/* For a grid of rooms, walls and posts. A maze has few openings, and walls that end in the open.
 * Squared paper has no such walls, nor have the outlines of thick walls. */
bool is_maze_of_rooms(const mb_grid *rooms);
