/* The layers of equal f of a 4-move A* on tiles of 32 by 32 bits, for open ground and clutter.
 * A layer is named by its parity, `odd`, since only two are ever unfinished. */
#pragma once

#include "registry/isa.h"

typedef struct layer_tiles layer_tiles;

#define layers_create MB_PER_ISA(mb_layers_create)
#define layers_update MB_PER_ISA(mb_layers_update)
#define layers_destroy MB_PER_ISA(mb_layers_destroy)
#define layers_seed MB_PER_ISA(mb_layers_seed)
#define layers_waiting MB_PER_ISA(mb_layers_waiting)
#define layers_flood MB_PER_ISA(mb_layers_flood)
#define layers_is_closed MB_PER_ISA(mb_layers_is_closed)
#define layers_drain MB_PER_ISA(mb_layers_drain)
#define layers_trace MB_PER_ISA(mb_layers_trace)
#define layers_reset MB_PER_ISA(mb_layers_reset)

/* NULL if memory ran out. */
layer_tiles *layers_create(const mb_grid *grid);

/* Encodes a rectangle of the grid again, between searches. */
void layers_update(layer_tiles *self, const mb_grid *grid, mb_cell first, mb_cell last);

/* Accepts NULL. */
void layers_destroy(layer_tiles *self);

/* Puts a cell on the open list of a layer, and closes the cell that `move` came from. Given every
 * move out of the closed cells, that walls off the rest of them. */
void layers_seed(layer_tiles *self, mb_cell goal, mb_cell cell, mb_move move, bool odd);

/* The number of tiles with cells on a layer's open list. */
size_t layers_waiting(const layer_tiles *self, bool odd);

/* Takes the oldest or the newest of those tiles, closes every cell of it that the layer reaches,
 * and returns their number. The observer may be NULL. */
size_t layers_flood(layer_tiles *self, mb_cell goal, bool odd, bool newest,
                    const mb_observer *observer);

bool layers_is_closed(const layer_tiles *self, mb_cell cell);

/* Empties the open lists. Calls `visit` for every move from a closed cell to one that is not, with
 * the layer of the former. Stops and returns false if that does. */
typedef bool move_visitor(void *context, mb_cell from, mb_move move, bool odd);
bool layers_drain(layer_tiles *self, move_visitor *visit, void *context);

/* Walks back from `cell` for as long as the tiles know the way, and leaves it there. Writes the
 * moves so that they finish at `end`, and returns the first of them. */
uint8_t *layers_trace(const layer_tiles *self, mb_cell goal, mb_cell *cell, uint8_t *end);

void layers_reset(layer_tiles *self);
