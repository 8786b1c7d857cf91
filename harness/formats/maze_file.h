/* Mazes in files: the one reader and the one writer. docs/formats.md gives the rules. */
#pragma once

#include "formats/maze.h"

/* Reads any supported format, from standard input for "-". Ends are set only if the hints or the
 * file give them. The caller destroys the grid. */
bool read_maze(const char *path, const maze_hints *hints, maze *result);

/* Writes a Moving AI map, PGM or PNG by the path's extension, or else text, as for "-". Terrain is
 * written as its costs, with commas in a .csv file. */
bool write_maze(const char *path, const mb_grid *grid);
