/* The levels of a breadth-first wave on tiles of 32 by 32 bits, for a frontier that is dense. */
#pragma once

#include "registry/isa.h"

typedef struct level_tiles level_tiles;

enum { BATCH_LEVELS = 32 };

#define tiles_create MB_PER_ISA(mb_tiles_create)
#define tiles_update MB_PER_ISA(mb_tiles_update)
#define tiles_destroy MB_PER_ISA(mb_tiles_destroy)
#define tiles_counting_size MB_PER_ISA(mb_tiles_counting_size)
#define tiles_count_levels MB_PER_ISA(mb_tiles_count_levels)
#define tiles_walk MB_PER_ISA(mb_tiles_walk)
#define tiles_spread MB_PER_ISA(mb_tiles_spread)
#define tiles_write_levels MB_PER_ISA(mb_tiles_write_levels)
#define tiles_seed MB_PER_ISA(mb_tiles_seed)
#define tiles_reach MB_PER_ISA(mb_tiles_reach)
#define tiles_meet MB_PER_ISA(mb_tiles_meet)
#define tiles_level MB_PER_ISA(mb_tiles_level)
#define tiles_width MB_PER_ISA(mb_tiles_width)
#define tiles_population MB_PER_ISA(mb_tiles_population)
#define tiles_visit MB_PER_ISA(mb_tiles_visit)
#define tiles_move_into MB_PER_ISA(mb_tiles_move_into)
#define tiles_onward_moves MB_PER_ISA(mb_tiles_onward_moves)
#define tiles_pause MB_PER_ISA(mb_tiles_pause)
#define tiles_trace MB_PER_ISA(mb_tiles_trace)
#define tiles_reset MB_PER_ISA(mb_tiles_reset)

/* NULL if memory ran out. */
level_tiles *tiles_create(const mb_grid *grid);

/* Encodes a rectangle of the grid again, between waves. */
void tiles_update(level_tiles *tiles, const mb_grid *grid, mb_cell first, mb_cell last);

/* Accepts NULL. */
void tiles_destroy(level_tiles *tiles);

/* Puts a cell on the latest level, and the cell that `move` came from on the level before. Given
 * every move into a level, that walls off all earlier ones. */
void tiles_seed(level_tiles *tiles, mb_cell cell, mb_move move, size_t level);

/* Both advance by BATCH_LEVELS, but stop and return true once the latest level has the goal, or a
 * cell of the other wave's latest level. The observer may be NULL. */
bool tiles_reach(level_tiles *tiles, mb_cell goal, const mb_observer *observer);
bool tiles_meet(level_tiles *tiles, const level_tiles *other, mb_cell *meeting,
                const mb_observer *observer);

/* Like tiles_reach, for a wave that has no queue to go to. While the frontier is thin it advances
 * only the words that hold it, and for longer. */
bool tiles_walk(level_tiles *tiles, mb_cell goal);

/* Advances by BATCH_LEVELS. */
void tiles_spread(level_tiles *tiles);

/* Makes every later wave remember the level of each cell, in `room`: that many bytes, which the
 * caller may use between waves. False if memory ran out. */
size_t tiles_counting_size(const mb_grid *grid);
bool tiles_count_levels(level_tiles *tiles, const mb_grid *grid, void *room);

/* Must end each such wave. Writes the levels into a field, at `row * cols + col`, which has
 * TILE_SIDE cells to spare. It changes only negative cells, and the seeds must not be those. */
void tiles_write_levels(const level_tiles *tiles, const mb_grid *grid, int32_t *field);

size_t tiles_level(const level_tiles *tiles);

/* The number of tiles that a level works on. */
size_t tiles_width(const level_tiles *tiles);

/* The number of cells on the latest level. */
size_t tiles_population(const level_tiles *tiles);

/* Calls `visit` for every cell of the latest level. */
void tiles_visit(const level_tiles *tiles, void (*visit)(void *context, mb_cell cell),
                 void *context);

/* For a cell of the latest level: a move from the level before, and the set of moves to cells not
 * yet reached. */
mb_move tiles_move_into(const level_tiles *tiles, mb_cell cell);
unsigned tiles_onward_moves(const level_tiles *tiles, mb_cell cell);

/* Drops the frontier but keeps what was reached, so that the wave may be seeded again farther on.
 */
void tiles_pause(level_tiles *tiles);

/* Walks back from a cell on `level` for as long as the tiles know the way, and fills in that part
 * of the path's `moves`. Leaves `cell` where it stops, and returns the level there. */
size_t tiles_trace(const level_tiles *tiles, mb_cell *cell, size_t level, uint8_t *moves);

/* Forgets the wave, and returns the number of cells that the tiles reached beyond their seeds. */
uint64_t tiles_reset(level_tiles *tiles);
