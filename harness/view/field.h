/* A distance field as numbers, as arrows, or as the shades of a picture. */
#pragma once

#include "view/solution.h"

/* CSV, a line for each row as the maze's owner counts them, with `inf` where there is no path. */
void print_field(FILE *stream, const maze *given, const double *field);

void draw_field_arrows(FILE *stream, const solved_maze *solved);

/* Fills in `explored`, in the order of the costs, and `highest_cost`. At most `blocks` span the
 * grid. */
void shade_by_cost(const maze *given, int32_t blocks, solution *found);
