/* The grid as bits, laid out once for each straight move so that the move always leads to the next
 * bit. One load then shows what lies ahead of a cell, whichever way it faces. */
#pragma once

#include <mazebench/mazebench.h>

#include <string.h>

/* How many cells ahead a look sees: a word, less the bits lost to starting within a byte. */
enum { SIGHT = 56 };

typedef struct {
    uint8_t *free;
    uint8_t *turns; /* cells just past a corner, where a canonical path may turn */
    ptrdiff_t origin, per_row, per_col;
} lane;

/* Makes a lane for each of MB_N to MB_E. `lanes` must arrive zeroed, and after a failure
 * mb_lanes_destroy frees what was made. */
bool mb_lanes_create(const mb_grid *grid, lane lanes[4]);
void mb_lanes_destroy(lane lanes[4]);

static inline ptrdiff_t lane_step(const lane *way, mb_cell step) {
    return step.row * way->per_row + step.col * way->per_col;
}

/* The cell may be one step off the grid, where it is a wall. */
static inline size_t lane_position(const lane *way, mb_cell cell) {
    return (size_t)(way->origin + lane_step(way, cell));
}

/* Bit i tells of the cell i moves ahead, up to SIGHT. */
static inline uint64_t bits_ahead(const uint8_t *bits, size_t position) {
    uint64_t word;
    memcpy(&word, &bits[position / 8], sizeof word);
    return word >> position % 8;
}
