/* Mazes drawn in characters: # wall, . floor, : explored, S and G, and arrows along the path.
 * On terrain a free cell off the path is a digit for its cost. */
#pragma once

#include "view/scene.h"

#include <stdio.h>

/* Whether draw_scene's rows would fit the stream's terminal, or else $COLUMNS or 80 columns. */
bool fits_terminal(FILE *stream, const mb_grid *grid);

/* In colour on a terminal, unless NO_COLOR is set. The path may be a wrong one: a wall that it
 * enters is drawn as !, and it stops where it leaves the grid or makes no known move. */
void draw_scene(FILE *stream, const scene *shown);

/* In the place of a path, an arrow for each cell whose byte is 1 + a move, and · for 0. */
void draw_arrows(FILE *stream, const scene *shown, const block_map *moves);
