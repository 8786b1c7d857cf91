/* CSV tables of structs, described by a list of columns. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum {
    COLUMN_NAME,    /* const char *, never empty */
    COLUMN_TEXT,    /* const char * */
    COLUMN_NUMERAL, /* const char *: text, or a whole number of any length */
    COLUMN_WHOLE,   /* uint64_t */
    COLUMN_REAL,    /* double, not negative; NAN is an empty field */
    COLUMN_CHOICE   /* an enum */
} column_type;

typedef struct {
    const char *name;
    size_t offset;
    column_type type;
    int decimals;               /* at most, for a real */
    const char *const *choices; /* the enum's names, ending with NULL */
    const char *zero_name;      /* if not NULL, how a whole number writes 0 */
    bool machine_bound;         /* a file may lack all such columns, as a stored baseline does */
    int since; /* the format that added it, if not the first; if absent, it reads as empty or 0 */
} csv_column;

typedef struct {
    const char *file_name;
    const csv_column *columns;
    size_t column_count, row_size;
} table_layout;

typedef struct {
    void *rows;
    size_t count;
    size_t *lines; /* where each row stood in its file */
    int format;    /* the latest of which the file has a column */
} csv_table;

void write_header(FILE *stream, const table_layout *layout);

/* Text that a spreadsheet would take for a formula gets a leading apostrophe. */
void write_row(FILE *stream, const table_layout *layout, const void *row);

/* Without trailing zeros; nothing for NAN. */
void write_real(FILE *stream, double value, int decimals);

/* Reads what the above wrote, or what a spreadsheet made of it: columns are found by name. A
 * failure leaves nothing to free. */
bool read_table(const char *path, const table_layout *layout, csv_table *result);

/* Like read_table, for a table too long to keep. A row and its text last only for the call. After
 * a failure, discard what the calls were given. */
typedef void row_visitor(const void *row, size_t line, void *context);
bool scan_table(const char *path, const table_layout *layout, row_visitor *visit, void *context);

static inline bool holds_text(const csv_column *column) {
    return column->type <= COLUMN_NUMERAL;
}

static inline void *table_row(const table_layout *layout, const csv_table *rows, size_t index) {
    return (char *)rows->rows + index * layout->row_size;
}

/* For a list of columns, where ROW is defined as the struct. */
#define FIELD(member, ...)                                                                         \
    { .name = #member, .offset = offsetof(ROW, member), .type = __VA_ARGS__ }
#define LAYOUT(file_name, columns)                                                                 \
    { file_name, columns, sizeof(columns) / sizeof *(columns), sizeof(ROW) }

/* Text that starts with one of these is written after an apostrophe. */
#define GUARDED_STARTS "=+-@'"
