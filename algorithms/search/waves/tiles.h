/* A breadth-first wave over tiles of 32 by 32 cells, for frontiers that are wide and dense. */
#pragma once

#include "registry/isa.h"

typedef struct tile_wave tile_wave;

#define tiles_create MB_PER_ISA(mb_tiles_create)
#define tiles_destroy MB_PER_ISA(mb_tiles_destroy)
#define tiles_seed MB_PER_ISA(mb_tiles_seed)
#define tiles_advance MB_PER_ISA(mb_tiles_advance)
#define tiles_level MB_PER_ISA(mb_tiles_level)
#define tiles_width MB_PER_ISA(mb_tiles_width)
#define tiles_population MB_PER_ISA(mb_tiles_population)
#define tiles_reach MB_PER_ISA(mb_tiles_reach)
#define tiles_meet MB_PER_ISA(mb_tiles_meet)
#define tiles_visit MB_PER_ISA(mb_tiles_visit)
#define tiles_way_back MB_PER_ISA(mb_tiles_way_back)
#define tiles_ways_on MB_PER_ISA(mb_tiles_ways_on)
#define tiles_pause MB_PER_ISA(mb_tiles_pause)
#define tiles_trace MB_PER_ISA(mb_tiles_trace)
#define tiles_reset MB_PER_ISA(mb_tiles_reset)

/* NULL if memory ran out. */
tile_wave *tiles_create(const mb_grid *grid);

/* Accepts NULL. */
void tiles_destroy(tile_wave *wave);

/* Puts a cell on level 0, and bars the way back to a neighbour that it was reached from. */
void tiles_seed(tile_wave *wave, mb_cell cell, mb_move back);

/* Goes on to the next level. */
void tiles_advance(tile_wave *wave);

size_t tiles_level(const tile_wave *wave);

/* The number of tiles that a level works on. */
size_t tiles_width(const tile_wave *wave);

/* The number of cells on the latest level. */
size_t tiles_population(const tile_wave *wave);

/* Advances until the goal is on the latest level, and then returns true, or for `levels` levels. */
bool tiles_reach(tile_wave *wave, mb_cell goal, size_t levels);

/* Finds a cell that is on the latest level of both waves. */
bool tiles_meet(const tile_wave *wave, const tile_wave *other, mb_cell *meeting);

/* Calls `visit` for every cell of the latest level. */
void tiles_visit(const tile_wave *wave, void (*visit)(void *context, mb_cell cell), void *context);

/* For a cell of the latest level, which is not 0: a move to the level before, and the set of moves
 * to cells not yet reached. */
mb_move tiles_way_back(const tile_wave *wave, mb_cell cell);
unsigned tiles_ways_on(const tile_wave *wave, mb_cell cell);

/* Drops the frontier but keeps what was reached. If the level is a multiple of four, the wave may
 * be seeded again farther on without misleading a trace. */
void tiles_pause(tile_wave *wave);

/* Writes the moves to a cell that was reached on `level`, and returns the seed where they begin. */
mb_cell tiles_trace(const tile_wave *wave, mb_cell cell, size_t level, uint8_t *moves);

/* Forgets the wave, and returns the number of cells that it reached, with its seeds. */
uint64_t tiles_reset(tile_wave *wave);
