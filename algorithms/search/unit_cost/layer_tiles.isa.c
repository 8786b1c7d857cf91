/* A layer is all that its first cells reach by moves towards the goal, so a tile's share of it is
 * a flood in at most two directions a cell. Each step of that is a few shifts of the tile's bits.
 *
 *     x . # . .        x x # . .        x x # . .
 *     . # . . .        x # . . .        x # n n n       x: this layer, with the goal to the SE
 *     . . . . .   ->   x x x x x   ->   x x x x x       n: the open list of the next
 *     # . # . #        # x # x #        # x # x #
 *
 * The flood's neighbours within the tile join the next layer. Those across an edge join this layer
 * or the next, as the edge faces the goal or not.
 *
 * A closed cell keeps only the parity of its layer. The g of neighbours differ by exactly 1, so
 * that tells a neighbour on the way back from one on the way out. */
#include "search/unit_cost/layer_tiles.h"

#include "memory/block.h"
#include "search/costs.h"
#include "search/unit_cost/moves.h"
#include "search/unit_cost/tile_rows.h"

/* The last two are by the layer's parity. A waiting cell may since have been closed. */
typedef struct {
    tile_bits unclosed, closed[2], waiting[2];
} tile;

/* A ring of tile numbers, in which none is twice. */
typedef struct {
    uint32_t *numbers;
    size_t head, tail;
} tile_queue;

/* Flags 1 and 2 say that a tile is in the queue of that parity. */
enum { TOUCHED = 4 };

/* Tiles are numbered along each row, inside a frame of tiles that are all wall. */
struct layer_tiles {
    tile *tiles;
    uint8_t *flags;
    uint32_t pitch;
    size_t ring_mask;
    tile_queue queues[2];
    uint32_t *touched;
    size_t touched_count;
};

typedef struct {
    uint32_t number, place, bit;
} cell_bit;

/* The cell may be just off the grid. */
static inline cell_bit locate(const layer_tiles *self, mb_cell cell) {
    const uint32_t row = (uint32_t)(cell.row + TILE_SIDE), col = (uint32_t)(cell.col + TILE_SIDE);
    return (cell_bit){row / TILE_SIDE * self->pitch + col / TILE_SIDE,
                      place_of_row(row % TILE_SIDE), 1U << col % TILE_SIDE};
}

static inline mb_cell corner_of(const layer_tiles *self, uint32_t number) {
    return (mb_cell){((int32_t)(number / self->pitch) - 1) * TILE_SIDE,
                     ((int32_t)(number % self->pitch) - 1) * TILE_SIDE};
}

static inline bool is_closed_in(const layer_tiles *self, mb_cell cell, bool odd) {
    const cell_bit at = locate(self, cell);
    return self->tiles[at.number].closed[odd].rows[at.place] & at.bit;
}

bool layers_is_closed(const layer_tiles *self, mb_cell cell) {
    return is_closed_in(self, cell, false) || is_closed_in(self, cell, true);
}

static inline bool leads_away(mb_cell goal, mb_cell from, mb_move move) {
    const int32_t ahead = move < MB_W ? goal.row - from.row : goal.col - from.col;
    return (move % 2 ? ahead : -ahead) <= 0;
}

void layers_update(layer_tiles *self, const mb_grid *grid, mb_cell first, mb_cell last) {
    for (int32_t row = first.row; row <= last.row; row++)
        for (int32_t col = first.col / TILE_SIDE * TILE_SIDE; col <= last.col; col += TILE_SIDE) {
            const cell_bit at = locate(self, (mb_cell){row, col});
            self->tiles[at.number].unclosed.rows[at.place] = free_cells_from(grid, row, col);
        }
}

/* One block holds the struct, the tiles, the three lists and the flags. */
layer_tiles *layers_create(const mb_grid *grid) {
    const uint32_t pitch = (uint32_t)tiles_along(grid->cols) + 1;
    const size_t count = (tiles_along(grid->rows) + 2) * pitch + 1;
    const size_t ring = (size_t)1 << (64 - __builtin_clzll(count));
    _Static_assert(sizeof(layer_tiles) <= sizeof(tile), "the struct takes the place of a tile");
    tile *block =
        mb_block_create(1, (1 + count) * sizeof(tile) + 3 * ring * sizeof(uint32_t) + count);
    if (!block)
        return NULL;
    uint32_t *lists = (uint32_t *)(block + 1 + count);
    layer_tiles *self = (layer_tiles *)block;
    *self = (layer_tiles){.tiles = block + 1,
                          .flags = (uint8_t *)(lists + 3 * ring),
                          .pitch = pitch,
                          .ring_mask = ring - 1,
                          .queues = {{.numbers = lists}, {.numbers = lists + ring}},
                          .touched = lists + 2 * ring};
    layers_update(self, grid, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
    return self;
}

void layers_destroy(layer_tiles *self) {
    mb_block_destroy(self);
}

static inline void touch(layer_tiles *self, uint32_t number) {
    self->touched[self->touched_count] = number;
    self->touched_count += !(self->flags[number] & TOUCHED);
    self->flags[number] |= TOUCHED;
}

/* Queues a tile if it is wanted and not yet there, without a branch. */
static inline void enqueue(layer_tiles *self, uint32_t number, bool odd, bool is_wanted) {
    tile_queue *queue = &self->queues[odd];
    const unsigned flags = self->flags[number];
    queue->numbers[queue->tail & self->ring_mask] = number;
    queue->tail += is_wanted & ~(flags >> odd);
    self->flags[number] = (uint8_t)(flags | (unsigned)is_wanted << odd);
}

static inline uint32_t dequeue(layer_tiles *self, bool odd, bool newest) {
    tile_queue *queue = &self->queues[odd];
    const uint32_t number =
        queue->numbers[(newest ? --queue->tail : queue->head++) & self->ring_mask];
    self->flags[number] &= (uint8_t) ~(1U << odd);
    return number;
}

size_t layers_waiting(const layer_tiles *self, bool odd) {
    return self->queues[odd].tail - self->queues[odd].head;
}

void layers_seed(layer_tiles *self, mb_cell goal, mb_cell cell, mb_move move, bool odd) {
    const mb_cell from = mb_step(cell, opposite(move));
    const cell_bit at = locate(self, cell), behind = locate(self, from);
    self->tiles[at.number].waiting[odd].rows[at.place] |= at.bit;
    enqueue(self, at.number, odd, true);
    tile *closing = &self->tiles[behind.number];
    closing->unclosed.rows[behind.place] &= ~behind.bit;
    closing->closed[odd ^ leads_away(goal, from, move)].rows[behind.place] |= behind.bit;
    touch(self, behind.number);
}

/* The columns of a tile before `col`, which may lie outside it. */
static inline uint32_t columns_before(int32_t col) {
    return (uint32_t)((UINT64_C(1) << (col < 0 ? 0 : col > TILE_SIDE ? TILE_SIDE : col)) - 1);
}

/* Adds all that `cells` reach by moves towards the goal, which is given relative to the tile. */
static inline void flood(row_vector *cells, const row_vector *unclosed, mb_cell goal) {
    typedef int32_t signed_rows __attribute__((vector_size(sizeof(row_vector))));
    /* For each move: the cells into which it leads towards the goal. */
    row_vector north[BAND_ROWS], south[BAND_ROWS], west[BAND_ROWS], east[BAND_ROWS], added;
    EACH_VECTOR(v) {
        north[v] = unclosed[v] & (row_vector)((signed_rows)row_numbers(v) >= goal.row);
        south[v] = unclosed[v] & (row_vector)((signed_rows)row_numbers(v) <= goal.row);
        west[v] = unclosed[v] & ~columns_before(goal.col);
        east[v] = unclosed[v] & columns_before(goal.col + 1);
    }
    do {
        added = (row_vector){0};
        EACH_VECTOR(v) {
            const row_vector before = cells[v];
            /* Two cells sideways, as a pass goes down several rows too. */
            cells[v] |= ((before << 1 | (before << 2 & east[v] << 1)) & east[v]) |
                        ((before >> 1 | (before >> 2 & west[v] >> 1)) & west[v]);
            cells[v] |= (rows_above(cells, v) & south[v]) | (rows_below(cells, v) & north[v]);
            added |= cells[v] ^ before;
        }
    } while (has_any(added));
}

/* These put cells on an open list unless they are closed, and say whether there were any. */

static inline bool offer(tile *to, bool odd, const row_vector *cells) {
    row_vector any = {0};
    EACH_VECTOR(v) {
        const row_vector taken = cells[v] & to->unclosed.vectors[v];
        to->waiting[odd].vectors[v] |= taken;
        any |= taken;
    }
    return has_any(any);
}

static inline bool offer_row(tile *to, bool odd, unsigned row, uint32_t cells) {
    const uint32_t taken = cells & to->unclosed.rows[place_of_row(row)];
    to->waiting[odd].rows[place_of_row(row)] |= taken;
    return taken;
}

/* Puts the neighbours of a tile's newly closed cells on the open lists. The tile across the axis
 * on which the goal is farther is queued last, since a dive along it keeps the most ways open. */
static inline void offer_neighbours(layer_tiles *self, uint32_t number, const row_vector *cells,
                                    mb_cell goal, bool odd) {
    enum { LAST = TILE_SIDE - 1 };
    row_vector within[BAND_ROWS], west[BAND_ROWS], east[BAND_ROWS];
    EACH_VECTOR(v) {
        within[v] = cells[v] << 1 | cells[v] >> 1 | rows_above(cells, v) | rows_below(cells, v);
        west[v] = cells[v] << LAST;
        east[v] = cells[v] >> LAST;
    }
    tile *const tiles = self->tiles;
    const uint32_t beside[] = {number - self->pitch, number + self->pitch, number - 1, number + 1};
    const bool layers[] = {odd ^ (goal.row >= 0), odd ^ (goal.row <= LAST), odd ^ (goal.col >= 0),
                           odd ^ (goal.col <= LAST)};
    const bool is_wanted[] = {
        offer_row(&tiles[beside[MB_N]], layers[MB_N], LAST, cells[0][0]),
        offer_row(&tiles[beside[MB_S]], layers[MB_S], 0, cells[BAND_ROWS - 1][BANDS - 1]),
        offer(&tiles[beside[MB_W]], layers[MB_W], west),
        offer(&tiles[beside[MB_E]], layers[MB_E], east)};
    enqueue(self, number, !odd, offer(&tiles[number], !odd, within));
    const unsigned first = abs(2 * goal.row - LAST) > abs(2 * goal.col - LAST) ? MB_W : MB_N;
    for (unsigned i = 0; i < 4; i++)
        if (is_wanted[i ^ first])
            enqueue(self, beside[i ^ first], layers[i ^ first], true);
}

/* Finds a move into a closed cell from one with a lower g, trying `move` first: a path mostly keeps
 * its direction, which makes the branch easy to predict. Changes `odd` to the layer there. */
static inline bool find_move_into(const layer_tiles *self, mb_cell goal, mb_cell cell, bool *odd,
                                  mb_move *move) {
    for (int turns = 0; turns < 4; turns++, *move = clockwise(*move)) {
        const mb_cell from = mb_step(cell, opposite(*move));
        const bool layer = *odd ^ leads_away(goal, from, *move);
        if (is_closed_in(self, from, layer)) {
            *odd = layer;
            return true;
        }
    }
    return false;
}

/* The rows or columns of a tile from the farthest from the goal's to the nearest. */
static void order_towards(int32_t goal, unsigned order[TILE_SIDE]) {
    for (int32_t i = 0, low = 0, high = TILE_SIDE - 1; i < TILE_SIDE; i++)
        order[i] = (unsigned)(abs(low - goal) >= abs(high - goal) ? low++ : high--);
}

/* Reports each cell after the one that it is entered from. */
static void report_flood(const layer_tiles *self, mb_cell goal, mb_cell corner, tile_bits cells,
                         bool odd, const mb_observer *observer) {
    unsigned rows[TILE_SIDE], cols[TILE_SIDE];
    order_towards(goal.row - corner.row, rows);
    order_towards(goal.col - corner.col, cols);
    for (int i = 0; i < TILE_SIDE; i++) {
        const uint32_t row = cells.rows[place_of_row(rows[i])];
        for (int j = 0; row && j < TILE_SIDE; j++) {
            if (!(row >> cols[j] & 1))
                continue;
            const mb_cell cell = {corner.row + (int32_t)rows[i], corner.col + (int32_t)cols[j]};
            mb_move move = MB_N;
            find_move_into(self, goal, cell, &(bool){odd}, &move);
            report_visit(observer, cell, move);
        }
    }
}

size_t layers_flood(layer_tiles *self, mb_cell goal, bool odd, bool newest,
                    const mb_observer *observer) {
    const uint32_t number = dequeue(self, odd, newest);
    const mb_cell corner = corner_of(self, number);
    const mb_cell relative_goal = {goal.row - corner.row, goal.col - corner.col};
    tile *const here = &self->tiles[number];
    row_vector cells[BAND_ROWS];
    tile_bits flooded;
    EACH_VECTOR(v) {
        cells[v] = here->waiting[odd].vectors[v] & here->unclosed.vectors[v];
        here->waiting[odd].vectors[v] = (row_vector){0};
    }
    flood(cells, here->unclosed.vectors, relative_goal);
    EACH_VECTOR(v) {
        here->unclosed.vectors[v] ^= cells[v];
        here->closed[odd].vectors[v] |= cells[v];
        flooded.vectors[v] = cells[v];
    }
    touch(self, number);
    offer_neighbours(self, number, cells, relative_goal, odd);
    if (observer)
        report_flood(self, goal, corner, flooded, odd, observer);
    return count_bits(flooded.rows, TILE_SIDE);
}

static bool visit_moves_into(const layer_tiles *self, mb_cell cell, move_visitor *visit,
                             void *context) {
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const mb_cell from = mb_step(cell, opposite(move));
        if (layers_is_closed(self, from) &&
            !visit(context, from, move, is_closed_in(self, from, true)))
            return false;
    }
    return true;
}

bool layers_drain(layer_tiles *self, move_visitor *visit, void *context) {
    bool is_wanted = visit;
    for (int odd = 0; odd < 2; odd++)
        while (layers_waiting(self, odd) > 0) {
            const uint32_t number = dequeue(self, odd, false);
            tile *const here = &self->tiles[number];
            const mb_cell corner = corner_of(self, number);
            for (unsigned row = 0; is_wanted && row < TILE_SIDE; row++) {
                const unsigned place = place_of_row(row);
                for (uint32_t cells = here->waiting[odd].rows[place] & here->unclosed.rows[place];
                     is_wanted && cells; cells &= cells - 1) {
                    const mb_cell cell = {corner.row + (int32_t)row,
                                          corner.col + __builtin_ctz(cells)};
                    is_wanted = visit_moves_into(self, cell, visit, context);
                }
            }
            here->waiting[odd] = (tile_bits){0};
        }
    return is_wanted;
}

uint8_t *layers_trace(const layer_tiles *restrict self, mb_cell goal, mb_cell *cell,
                      uint8_t *restrict end) {
    mb_cell at = *cell;
    bool odd = is_closed_in(self, at, true);
    for (mb_move move = MB_N; find_move_into(self, goal, at, &odd, &move);) {
        *--end = (uint8_t)move;
        at = mb_step(at, opposite(move));
    }
    *cell = at;
    return end;
}

void layers_reset(layer_tiles *self) {
    layers_drain(self, NULL, NULL);
    for (; self->touched_count > 0; self->touched_count--) {
        const uint32_t number = self->touched[self->touched_count - 1];
        tile *const here = &self->tiles[number];
        self->flags[number] = 0;
        EACH_VECTOR(v) {
            here->unclosed.vectors[v] |= here->closed[0].vectors[v] | here->closed[1].vectors[v];
            here->closed[0].vectors[v] = here->closed[1].vectors[v] = (row_vector){0};
        }
    }
}
