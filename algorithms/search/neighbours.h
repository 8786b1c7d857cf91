/* The grid as one byte a cell, which holds the set of legal moves from it, and the canonical
 * ordering that says which of those moves are worth trying. */
#pragma once

#include <mazebench/mazebench.h>

/* For a kernel whose constant arguments, such as a NULL observer, must fold away. */
#define SPECIALISED static inline __attribute__((always_inline))

/* A cell in one word, so that a move is one addition. */
typedef uint32_t spot;
_Static_assert(MB_MAX_SIDE < UINT16_MAX, "a row and a column fit in a spot");

static inline spot spot_of(mb_cell cell) {
    return (uint32_t)cell.row << 16 | (uint32_t)cell.col;
}

static inline mb_cell cell_of(spot at) {
    return (mb_cell){(int32_t)(at >> 16), (int32_t)(at & UINT16_MAX)};
}

static inline spot spot_step(unsigned move) {
    enum { ROW = 1 << 16 };
    static const int32_t steps[] = {-ROW, ROW, -1, 1, -ROW - 1, -ROW + 1, ROW - 1, ROW + 1};
    return (spot)steps[move];
}

/* Bit m stands for mb_move m. */
typedef unsigned move_set;
enum { STRAIGHT_MOVES = 0x0F, ALL_MOVES = 0xFF };

/* Stands for the move into the start. */
enum { NO_MOVE = MB_SE + 1 };

static inline unsigned first_move(move_set moves) {
    return (unsigned)__builtin_ctz(moves);
}

static inline bool ends_are_free(const mb_grid *grid, mb_cell start, mb_cell goal) {
    return mb_is_free(grid, start.row, start.col) && mb_is_free(grid, goal.row, goal.col);
}

typedef struct {
    uint8_t *legal; /* a move_set for each cell, diagonals included */
    size_t pitch, size;
} neighbours;

bool mb_neighbours_create(const mb_grid *grid, neighbours *map);
void mb_neighbours_destroy(neighbours *map);

static inline size_t index_of(const neighbours *map, spot at) {
    return (at >> 16) * map->pitch + (at & UINT16_MAX);
}

/* Of the shortest paths that differ only in the order of their moves, the canonical one makes its
 * diagonal moves (with 4 moves, its vertical ones) as early as walls allow. Whichever shortest path
 * a cell is entered by, its canonical successors lose no cell's distance: a move is dropped only
 * where a shorter way exists, or an equal one that ends in a move never dropped for a tie. */
typedef uint8_t canonical_order[NO_MOVE + 1][16];
extern const canonical_order mb_canonical_4, mb_canonical_8;

static inline move_set successors(const canonical_order *order, unsigned entered_by,
                                  move_set legal) {
    return legal & (*order)[entered_by][legal >> MB_NW];
}
