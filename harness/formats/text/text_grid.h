/* Text is read in two passes. The first keeps the rows of the maze as they stand, and the second
 * decides from all of them together what each symbol means and which blanks are floor. */
#pragma once

#include "formats/maze.h"
#include "formats/text/symbols.h"

/* Where one symbol stands in one row, at a bit a column. A maze has few symbols, so a row's layers
 * take much less memory than its text. */
typedef struct {
    unsigned char symbol;
    uint64_t *bits;
} layer;

typedef struct {
    size_t line;
    size_t first_layer, layer_end;
    size_t length;
    size_t filled;                   /* how many of its symbols are no blanks */
    size_t filled_start, filled_end; /* the column of the first, and the one past the last */
    bool alternates;                 /* they are all in even columns, or all in odd ones */
} text_row;

typedef struct {
    source *file;
    const maze_hints *hints;
    bool is_code;   /* the maze is an array */
    char separator; /* of the rows to come */
    symbol_reader parsed;
    unsigned char wall_numbers[16]; /* the symbols in --wall, if it is a list of numbers */
    size_t wall_number_count;

    text_row *rows;
    layer *layers;
    size_t row_count, layer_count;

    uint16_t *costs; /* take the place of the layers in terrain */
    size_t cost_count, cost_capacity;

    struct {
        char *text;
        size_t length;
    } prose; /* all that stands round the maze */
} text_grid;

void open_text_grid(text_grid *page, source *file, const maze_hints *hints);
void close_text_grid(text_grid *page);

/* Adds the file's current line, or a part of it. */
bool add_symbols(text_grid *page, span line);
bool keep_text_row(text_grid *page, text_row row);

/* Keeps only the first `count` rows. */
void drop_rows(text_grid *page, size_t count);

static inline text_row *last_row(const text_grid *page) {
    return &page->rows[page->row_count - 1];
}

#define FOR_LAYERS(each, page, row)                                                                \
    for (const layer *(each) = (page)->layers + (row)->first_layer;                                \
         (each) < (page)->layers + (row)->layer_end; (each)++)

/* The first column from `col` on that has the layer's symbol, or else the row's length. */
size_t next_column(const text_row *row, const layer *in, size_t col);

/* By --wall, or else by the usual alphabet. */
bool is_wall_symbol(const text_grid *page, unsigned char symbol);
bool is_marker_symbol(unsigned char symbol);

/* For a message. */
const char *symbol_name(const text_grid *page, unsigned char symbol);
