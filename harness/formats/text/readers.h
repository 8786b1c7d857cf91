/* The parts of the text reader. One that fails may leave a grid to destroy. */
#pragma once

#include "formats/text/alphabet.h"

bool read_text_maze(source *file, const maze_hints *hints, maze *result);

/* Peeks at the file's next line, for a bracket that opens an array of rows. NULL if it has none. */
const char *find_array(const text_grid *page);
bool read_array_maze(text_grid *page, const char *opener, maze *result);

/* Whether a row is words and not cells. */
bool is_prose(const text_grid *page, const text_row *row);

/* Fails once there is more than any file has, as in an endless stream. */
bool keep_prose(text_grid *page, span text);

/* Gives the maze an end that it lacks, if the prose names it as in "start": [9, 1]. */
bool take_named_end(const text_grid *page, maze_end which, maze *result);

/* As add_symbols, but under --costs a grid of numbers is kept as costs. */
bool add_maze_row(text_grid *page, span line);

/* The second pass: makes the maze that the rows draw. */
bool lay_out(text_grid *page, maze *result);

/* The same for rows from `top` to `bottom` that draw thin walls. */
bool is_line_drawing(const text_grid *page, const alphabet *letters);
bool read_line_drawing(const text_grid *page, const alphabet *letters, const text_row *top,
                       const text_row *bottom, maze *result);
