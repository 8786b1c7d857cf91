/* One field of a CSV file, which a spreadsheet may have saved in any country's notation. */
#pragma once

#include "csv/table.h"

/* What a file's numbers have shown so far. "1.771" is a fraction in one notation and 1771 in
 * another, so it stands only if some number such as "0.5" or "1771.25" settles the matter. */
typedef struct {
    char separator;    /* between fields */
    char decimal_mark; /* 0 until a number has one */
    bool is_settled;
    const char *doubt; /* about the first number that could be read in two ways, or NULL */
    size_t doubt_line;
} number_style;

/* Stores the value that the column's type calls for. It may change `text`, and point into it. */
bool read_field(number_style *style, const csv_column *column, char *text, size_t line,
                void *value);
