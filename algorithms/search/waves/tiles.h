/* A breadth-first wave over tiles of 32 by 32 cells, for frontiers that are wide and dense. */
#pragma once

#include "registry/isa.h"

typedef struct tile_wave tile_wave;

#define tiles_create MB_PER_ISA(mb_tiles_create)
#define tiles_destroy MB_PER_ISA(mb_tiles_destroy)
#define tiles_seed MB_PER_ISA(mb_tiles_seed)
#define tiles_spread MB_PER_ISA(mb_tiles_spread)
#define tiles_trace MB_PER_ISA(mb_tiles_trace)
#define tiles_reset MB_PER_ISA(mb_tiles_reset)

/* NULL if memory ran out. */
tile_wave *tiles_create(const mb_grid *grid);

/* Accepts NULL. */
void tiles_destroy(tile_wave *wave);

/* Puts a cell on the first frontier, and bars the way back through the neighbour that it was
 * reached from. */
void tiles_seed(tile_wave *wave, mb_cell cell, mb_move back);

/* Advances until the goal is reached, and says how many levels that took. False if it never is. */
bool tiles_spread(tile_wave *wave, mb_cell goal, size_t *levels);

/* Writes the `levels` moves that lead to the goal, and returns the seed where they begin. */
mb_cell tiles_trace(const tile_wave *wave, mb_cell goal, size_t levels, uint8_t *moves);

/* Forgets the wave, and returns the number of cells that it reached, with its seeds. */
uint64_t tiles_reset(tile_wave *wave);
