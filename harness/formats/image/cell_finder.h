/* Finds the cells and the ends of a maze in a decoded picture. */
#pragma once

#include "formats/image/image.h"
#include "formats/maze.h"

bool find_maze(const image *picture, const maze_hints *hints, maze *result);
