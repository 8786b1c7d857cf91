/* Moving AI maps, and the parts of them that scenarios and their patches have too. */
#pragma once

#include "formats/maze.h"
#include "formats/source.h"

/* Looks at the file's next line, and leaves it for the reader. */
bool starts_moving_ai_map(source *file);
bool read_moving_ai_map(source *file, const maze_hints *hints, maze *result);

/* Takes a line with the first word of `form`, such as "patch N", and a value if that has one. */
bool expect_line(source *file, const char *form, word_list *line);

/* Takes the lines "height N" and "width N", in either order. */
bool read_map_size(source *file, mb_cell *size);

/* Takes the line "map" and the rows, into a map that is all walls. `walls` is --wall, or NULL. */
bool read_map_rows(source *file, const char *walls, mb_grid *map, bool *has_water);
