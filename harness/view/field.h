/* A distance field as numbers, as arrows, or as the shades of a picture. */
#pragma once

#include "view/solution.h"

/* CSV, a line for each row as the maze's owner counts them, with `inf` where there is no path. */
void print_field(FILE *stream, const solved_maze *solved);

void draw_field_arrows(FILE *stream, const solved_maze *solved);

/* Fills in `highest_cost`, and an exploration whose stages are the bands of cost. */
void shade_by_cost(const solved_maze *solved, int32_t block);
