/* A field of the levels of a breadth-first wave from one goal. */
#pragma once

#include "registry/isa.h"
#include "search/unit_cost/tile.h"

#define levels_prepare MB_PER_ISA(mb_levels_prepare)
#define levels_fill MB_PER_ISA(mb_levels_fill)

/* Makes a state of `bfs`, for its `update` and `release`, that fills an array with TILE_SIDE cells
 * to spare. */
mb_status levels_prepare(const mb_grid *grid, double *field, void **state);

mb_status levels_fill(void *state, mb_cell goal, uint64_t *expanded);
