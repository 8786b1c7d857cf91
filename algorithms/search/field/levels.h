/* A field of the levels of a breadth-first wave from one goal.
 *
 * The wave needs no memory beyond that of `bfs`, since it works in the answer's array. It counts
 * levels in the first half, and writes them as 32-bit numbers into the second. Last, they are
 * widened to doubles from the front, which never overtakes the numbers that are still to be read.
 */
#pragma once

#include "registry/isa.h"
#include "search/unit_cost/tile.h"

#define levels_size MB_PER_ISA(mb_levels_size)
#define levels_prepare MB_PER_ISA(mb_levels_prepare)
#define levels_fill MB_PER_ISA(mb_levels_fill)

/* The bytes of the array: at least a double for each cell and for TILE_SIDE more. */
size_t levels_size(const mb_grid *grid);

/* Makes a state of `bfs`, for its `update` and `release`, that fills the array. */
mb_status levels_prepare(const mb_grid *grid, double *field, void **state);

mb_status levels_fill(void *state, mb_cell goal, double *field, uint64_t *expanded);
