/* The grid as one byte a cell, which holds the set of legal moves from it, and the canonical
 * ordering that says which of those moves are worth trying. */
#pragma once

#include "search/rule.h"

/* For a kernel whose constant arguments, such as a NULL observer, must fold away. */
#define SPECIALISED static inline __attribute__((always_inline))

/* A cell's row above its column, so that a move is one addition. */
typedef uint32_t packed_cell;
_Static_assert(MB_MAX_SIDE < UINT16_MAX, "a row and a column fit in a packed_cell");

static inline packed_cell pack_cell(mb_cell cell) {
    return (uint32_t)cell.row << 16 | (uint32_t)cell.col;
}

static inline mb_cell unpack_cell(packed_cell at) {
    return (mb_cell){(int32_t)(at >> 16), (int32_t)(at & UINT16_MAX)};
}

static inline packed_cell packed_step(unsigned move) {
    enum { ROW = 1 << 16 };
    static const int32_t steps[] = {-ROW, ROW, -1, 1, -ROW - 1, -ROW + 1, ROW - 1, ROW + 1};
    return (packed_cell)steps[move];
}

/* Bit m stands for mb_move m. */
typedef unsigned move_set;
enum { STRAIGHT_MOVES = 0x0F, ALL_MOVES = 0xFF };

/* Stands for the move into the start. */
enum { NO_MOVE = MB_SE + 1 };

static inline unsigned first_move(move_set moves) {
    return (unsigned)__builtin_ctz(moves);
}

static inline mb_cell last_cell_of(const mb_grid *grid) {
    return (mb_cell){grid->rows - 1, grid->cols - 1};
}

static inline bool ends_are_free(const mb_grid *grid, mb_cell start, mb_cell goal) {
    return mb_is_free(grid, start.row, start.col) && mb_is_free(grid, goal.row, goal.col);
}

typedef struct {
    uint8_t *legal; /* a move_set for each cell, diagonals included */
    size_t pitch, size;
    mb_corners corners;
} neighbours;

bool mb_neighbours_create(const mb_grid *grid, int moves, neighbours *map);
void mb_neighbours_destroy(neighbours *map);

/* As mb_algorithm's `update`. */
void mb_neighbours_update(const neighbours *map, const mb_grid *grid, mb_cell first, mb_cell last);

static inline size_t index_of(const neighbours *map, packed_cell at) {
    return (at >> 16) * map->pitch + (at & UINT16_MAX);
}

/* The moves worth making from a cell, by the move that entered it and its legal moves.
 *
 * Of the shortest paths that differ only in the order of their moves, the canonical one makes its
 * diagonal moves (with 4 moves, its vertical ones) as early as walls allow. Whichever shortest path
 * a cell is entered by, its canonical successors lose no cell's distance: a move is dropped only
 * where a shorter way exists, or an equal one that ends in a move never dropped for a tie. That
 * needs a diagonal to cost less than two straight moves, which costs.h sees to. */
typedef struct {
    uint8_t after[NO_MOVE + 1][ALL_MOVES + 1];
} canonical_moves;

void mb_canonical_moves_fill(canonical_moves *table, const mb_grid *grid, int moves);
