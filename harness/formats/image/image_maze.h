/* Mazes in pictures. A failure may leave a grid to destroy. */
#pragma once

#include "formats/maze.h"
#include "formats/source.h"

/* A robot map's YAML counts as a picture. */
bool starts_image(source *file);
bool read_image_maze(source *file, const maze_hints *hints, maze *result);
