/* Mazes drawn as pictures. */
#pragma once

#include "view/solution.h"

/* A larger maze is pictured by square blocks of cells. */
enum { LONGEST_PICTURE_SIDE = 8193 };

/* Fails unless the name ends in .png or .gif, and the means to draw it are at hand. */
bool check_picture_name(const char *path, size_t solution_count);

bool check_field_picture_name(const char *path);

/* For how many blocks the solutions' explorations must be opened. */
int32_t picture_blocks(const char *path, const solved_maze *solved);

/* The explored cells shaded by order, the paths and the ends. One solution fills a PNG, and
 * several get a panel each. A GIF shows the panels as the searches go. */
bool write_picture(FILE *stream, const char *path, const solved_maze *solved);

/* The walls and costs alone, as a PNG of at most 520 pixels a side. Past that many cells a pixel is
 * a grey blend, so a maze of up to 129 a side shows its family best. */
bool write_grid_picture(const char *path, const mb_grid *grid);
