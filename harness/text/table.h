/* A table for people to read, in a terminal, Markdown, HTML or LaTeX. Its cells are plain text, and
 * are escaped when it is printed.
 *
 *     text_table table = NEW_TABLE("b algorithm", "r time");
 *     ADD_CELLS(&table, name, human_time(time_ns));
 *     print_text_table(stdout, &table, AS_PLAIN_TEXT); */
#pragma once

#include "text/escape.h"

#include <stdio.h>

typedef struct {
    const char *alignment; /* a letter a column */
    size_t column_count;
    const char **cells; /* row by row; the first row is the header */
    size_t cell_count;
} text_table;

/* A column is a letter, a space and its heading. The letter is 'l' or 'r' for words or figures that
 * stay on one line, 'b' for bold words, and 'p' for prose. */
#define NEW_TABLE(...) new_text_table((const char *[]){__VA_ARGS__, NULL})
text_table new_text_table(const char *const *columns);

/* For a table that has no rows yet. */
void add_column(text_table *table, char alignment, const char *heading);

/* Rows end by themselves. */
#define ADD_CELLS(table, ...) add_cells(table, (const char *[]){__VA_ARGS__, NULL})
void add_cells(text_table *table, const char *const *cells);

/* Not counting the header. */
size_t text_table_rows(const text_table *table);

/* As plain text. */
int text_table_width(const text_table *table);

/* A table with only a header prints nothing. LaTeX needs the booktabs package. */
void print_text_table(FILE *stream, const text_table *table, text_language language);
