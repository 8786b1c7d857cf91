/* Turns a row of text, however it is written, into one byte a cell. */
#pragma once

#include "formats/source.h"

#include <math.h>

/* An ASCII character stands for itself, a number from 0 to 9 for its digit, and an empty field for
 * a space. Other characters and numbers are given symbols as they are met. */
enum {
    FIRST_NAMED = 0x80,
    SURPLUS_SYMBOL = 0xE0, /* any for which there is no room */
    WORD_SYMBOL,           /* a field that is neither a character nor a number */
    BLOCK_SYMBOL,          /* █, and its first byte */
    SYMBOLS
};

enum { PACKED = '\0', MOST_NAME = 24 }; /* PACKED is the separator of a row that has none */

typedef struct {
    char names[SYMBOLS][MOST_NAME]; /* as the file has them; that of WORD_SYMBOL in the last row */
    double values[SYMBOLS];
    bool is_number[SYMBOLS];
    size_t named; /* the symbols in use end here */

    const unsigned char *symbols; /* of the last row */
    size_t count;
    unsigned char *buffer; /* for the owner to free */
    size_t capacity;
} symbol_reader;

void open_symbols(symbol_reader *reader);

/* The symbols last as long as the line and until the next call. False if it is not UTF-8. */
bool parse_row(symbol_reader *reader, span line, char separator);

unsigned char field_symbol(symbol_reader *reader, span field);

/* A semicolon, tab, comma or space that is not among `walls`, or PACKED. */
char find_separator(span line, const char *walls, bool has_costs);

span trimmed(span text);

/* Without the blanks and quotes round it. */
span unquoted(span field);

/* Takes 1.0e+00, 1,0, inf and TRUE too. */
bool read_number(span field, double *number);

static inline bool is_same_number(double one, double other) {
    return one == other || (isnan(one) && isnan(other));
}
