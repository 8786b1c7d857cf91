/* The formats behind read_maze and write_maze, each in a file of its own. A reader that fails may
 * leave a grid to destroy. */
#pragma once

#include "formats/sheet.h"

bool starts_png(source *file);
bool read_png_maze(source *file, int32_t cell_pixels, maze *result);
bool write_png_maze(FILE *stream, const mb_grid *grid);

bool starts_array(const sheet *page);
bool read_array_maze(sheet *page, maze *result);

bool starts_map(source *file);
bool read_map_maze(sheet *page, maze *result);

bool read_text_maze(sheet *page, maze *result);
