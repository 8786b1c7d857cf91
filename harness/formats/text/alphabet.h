/* What the symbols of a text maze mean. */
#pragma once

#include "formats/text/text_grid.h"

typedef struct {
    const text_row *row; /* NULL for nowhere */
    size_t col;
} text_place;

typedef struct {
    text_place first[SYMBOLS], second[SYMBOLS]; /* where each symbol stands */
    unsigned char order[SYMBOLS];               /* those that occur, but blanks and markers */
    size_t count;
    bool is_wall[SYMBOLS];
    bool has_walls, has_floor, has_digits; /* blanks apart */
    bool is_guessed;                       /* one symbol has its meaning from the other */
    text_place ends[MAZE_ENDS];
} alphabet;

/* Finds the symbols, and takes out those that mark the ends. */
bool take_census(const text_grid *page, alphabet *letters);

/* Gives each of the rest a meaning. */
bool judge_symbols(const text_grid *page, alphabet *letters, maze *result);

/* Records that a symbol has no meaning. */
bool refuse_symbol(const text_grid *page, const alphabet *letters, unsigned char symbol);
