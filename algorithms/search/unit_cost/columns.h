/* The grid as bits, with 64 cells of a column in each word. The words beside it in memory hold the
 * columns beside it, and a frame of walls surrounds the whole.
 *
 *     rows 0 to 55      | wall | col 0 | col 1 | ... |     bit 0 is the northmost, and the first
 *     rows 56 to 119    | wall | col 0 | col 1 | ... |     TOP_MARGIN rows are frame
 *                        \---------- pitch --------/ */
#pragma once

#include "registry/isa.h"
#include "search/unit_cost/dirty.h"

enum { WORD_ROWS = 64, TOP_MARGIN = 8 };

typedef struct {
    size_t pitch; /* from a word to the one that continues its column */
    size_t size;
    uint64_t *floor; /* the free cells */
    uint64_t *open;  /* those not yet entered */
    uint8_t *dirty;
} columns;

/* Where a cell's bit is. */
typedef struct {
    size_t word;
    unsigned row;
} column_bit;

#define columns_create MB_PER_ISA(mb_columns_create)
#define columns_update MB_PER_ISA(mb_columns_update)
#define columns_destroy MB_PER_ISA(mb_columns_destroy)
#define columns_reopen MB_PER_ISA(mb_columns_reopen)

/* After a failure, columns_destroy frees what was made. */
bool columns_create(const mb_grid *grid, columns *map);
void columns_destroy(columns *map);

/* Encodes a rectangle of the grid again, between searches. */
void columns_update(const columns *map, const mb_grid *grid, mb_cell first, mb_cell last);

/* Undoes a search that went no more than `reach` moves from `start`. */
void columns_reopen(columns *map, mb_cell start, size_t reach);

static inline column_bit columns_locate(const columns *map, mb_cell cell) {
    const size_t row = (size_t)cell.row + TOP_MARGIN;
    return (column_bit){row / WORD_ROWS * map->pitch + (size_t)cell.col + 1, row % WORD_ROWS};
}

static inline mb_cell columns_cell(const columns *map, column_bit at) {
    return (mb_cell){(int32_t)(at.word / map->pitch * WORD_ROWS + at.row) - TOP_MARGIN,
                     (int32_t)(at.word % map->pitch) - 1};
}

static inline column_bit columns_step(const columns *map, column_bit from, mb_move move) {
    const mb_cell to = mb_step((mb_cell){(int32_t)from.row, 0}, move);
    const size_t word = from.word + (size_t)to.col;
    return (column_bit){to.row < 0            ? word - map->pitch
                        : to.row == WORD_ROWS ? word + map->pitch
                                              : word,
                        (unsigned)to.row % WORD_ROWS};
}

static inline bool has_bit(const uint64_t *words, column_bit at) {
    return words[at.word] >> at.row & 1;
}

static inline void columns_store(const columns *map, size_t word, uint64_t open) {
    map->open[word] = open;
    dirty_set(map->dirty, word);
}

static inline void columns_enter(const columns *map, size_t word, uint64_t cells) {
    columns_store(map, word, map->open[word] & ~cells);
}
