/* The rows of a text maze as they stand in the file, at a bit a symbol. What is margin, spacing or
 * floor is known only from all the rows together: layout.c decides that. This header also
 * declares the grid's two other parts, cost_rows.c and alphabet.c. */
#pragma once

#include "formats/maze_file.h"
#include "formats/maze_size.h"
#include "formats/text/symbols.h"

/* A symbol that MEANS_OTHER is looked at alone: a marker, a mistake, or the first of its kind. */
typedef enum { MEANS_WALL, MEANS_BLANK, MEANS_FLOOR, MEANS_OTHER } meaning;

typedef struct {
    size_t line;
    size_t number;     /* among the rows as they were added, which may share a line */
    size_t first_word; /* in the grid's walls */
    size_t length;
    size_t filled;                   /* how many of its symbols are no blanks */
    size_t filled_start, filled_end; /* the column of the first, and the one past the last */
    bool alternates;                 /* they are all in even columns, or all in odd ones */
} text_row;

/* Where a symbol stands. */
typedef struct {
    size_t line; /* 0 for nowhere */
    size_t row, col;
    unsigned char symbol;
} text_place;

typedef struct {
    source *file;
    const maze_hints *hints;
    bool is_map;    /* in Moving AI's alphabet */
    char separator; /* of the rows to come */
    symbol_row parsed;

    uint64_t meanings[256]; /* of each symbol, as a 1 in one of four 16-bit fields */
    unsigned char usual[2]; /* the wall and the floor that were met last */
    bool has_walls, has_floor, has_digits, has_unnamed_floor;
    size_t symbol_count;    /* of the different walls and floors, blanks apart */
    text_place first_known; /* the first of them with a meaning of its own */
    /* The first without one, or that mixes digits with drawing. It is a mistake unless the maze
     * turns out to have only two symbols. */
    text_place doubtful;
    text_place start, goal;
    text_place numbered[2]; /* the first 2 and the first 3 */

    text_row *rows;
    size_t row_count, filled_rows;
    uint64_t *walls;
    size_t word_count;
    size_t filled_start, filled_end; /* over all rows */

    uint16_t *costs; /* take the place of `walls` in terrain */
    size_t cost_count, cost_capacity;
} text_grid;

void text_grid_open(text_grid *page, source *file, const maze_hints *hints);
void text_grid_close(text_grid *page);

/* Adds the file's current line, or a part of it, as a row. */
bool text_grid_add(text_grid *page, span line);

static inline bool text_grid_has_wall(const text_grid *page, const text_row *row, size_t col) {
    return col < row->length && page->walls[row->first_word + col / 64] >> col % 64 & 1;
}

/* Makes the maze that the rows draw. */
bool lay_out(text_grid *page, maze *result);

static inline bool refuse_blank_line(const text_grid *page, size_t line) {
    return failure_at(page->file, line, ": %s",
                      "a blank line splits the maze; delete it, and keep one maze to a file");
}

/* cost_rows.c */

bool add_cost_row(text_grid *page, span line);
bool lay_out_costs(const text_grid *page, maze *result);

/* alphabet.c */

void open_alphabet(text_grid *page);

/* Whether the symbol is a wall or visible floor in the maze's alphabet. */
bool is_cell_symbol(const text_grid *page, unsigned char symbol);
bool is_marker_symbol(unsigned char symbol);
meaning meaning_of(const text_grid *page, unsigned char symbol);

/* Both take a column of `page->parsed`, in the current line. */
bool learn_symbol(text_grid *page, size_t col);
bool place_marker(text_grid *page, size_t col);

/* Checks the doubtful symbol, once it is known whether blanks are floor. */
bool close_alphabet(text_grid *page, bool has_blank_floor, maze *result);
