/* Mazes drawn as pictures. */
#pragma once

#include "system/output.h"
#include "view/solution.h"

/* A larger maze is pictured by square blocks of cells. */
enum { LONGEST_PICTURE_SIDE = 8193 };

/* NULL on failure, as for a name of the wrong kind or if the means to draw it are not at hand. */
output *open_picture(const char *path, const solved_maze *solved);

/* The side of the blocks in which the searches must be recorded. */
int32_t picture_block(const char *path, const solved_maze *solved);

/* The explored cells shaded by order, the paths and the ends. One search fills a PNG, and several
 * get a panel each. A GIF shows the panels as the searches go. */
bool write_picture(FILE *stream, const char *path, const solved_maze *solved);

/* The walls and costs alone, as a PNG of at most 520 pixels a side. Past that many cells a pixel is
 * a grey blend, so a maze of up to 129 a side shows its family best. */
bool write_grid_picture(const char *path, const mb_grid *grid);
