/* A* over blocks of 16×16 cells. The open list holds blocks, each keyed by the least g + h among
 * the cells of its sides that have improved. The best block is relaxed as a whole, until none of
 * its cells can improve, and then wakes the neighbours whose shared side did. A block may be
 * visited again, but few are more than twice. The search ends when no key is under the goal's g.
 *
 *       0       15      30
 *     0 +-------+-------+
 *       |       | > > > |    A has improved the column that it shares with B (*). B takes it in
 *       |   A   * > B > |    and is swept along its columns, then its rows, then its columns...
 *       |       * > > > |    with a whole line of g in a few vectors.
 *    15 +-------+-------+
 *
 * It follows Yap, Burch, Holte and Schaeffer, "Block A*: Database-Driven Search with Applications
 * in Any-Angle Path-Planning" (AAAI 2011), but has no database of distances within a block, which
 * terrain would make too large. It sweeps the block instead, as Chacon and Vladimirsky do in "Fast
 * Two-Scale Methods for Eikonal Equations" (SIAM J. Sci. Comput. 34, 2012).
 *
 *     block_map.h   the blocks          sweeps.h      relaxing open ground
 *     visits.h      the search          corridors.h   relaxing a block that has only corridors
 *     query.h       how g is counted    way_back.h    the path
 *     flood.h       a distance field
 *
 * g is a whole number, and a query takes the fewest bits that are exact for it:
 *
 *     bits   4 moves              8 moves, √2                 8 moves, a fraction n / d
 *     32     paths under 1.58e9   paths under 47,321          paths under 1.58e9 / d
 *     64     all                  paths under 1,855,077,841   paths under 2.43e18 / d
 *
 * Past that, the query goes to astar-textbook. A state takes 7 bytes a cell once a 32-bit search
 * has covered the map, and 11.5 after a 64-bit one. Corridors with diagonals take one more. */
#include "memory/block.h"
#include "search/blocks/search.h"
#include "search/rule.h"

extern const mb_algorithm mb_astar_textbook;

/* For 8-move paths that cost more than 64 bits order exactly. */
static mb_status search_cell_by_cell(block_search *self, mb_cell start, mb_cell goal,
                                     const mb_observer *observer, mb_answer *answer) {
    void *state;
    mb_status status = mb_astar_textbook.prepare(self->map.grid, self->moves, &state);
    if (status != MB_OK)
        return status;
    status = mb_astar_textbook.watch(state, start, goal, observer, answer);
    if (status == MB_OK && !reserve_path(self, 0, answer->length))
        status = MB_NO_MEMORY;
    if (status == MB_OK)
        answer->moves = memcpy(self->path, answer->moves, answer->length);
    mb_astar_textbook.release(state);
    return status;
}

static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                       mb_answer *answer) {
    block_search *self = state;
    const mb_grid *grid = self->map.grid;
    if (!mb_is_free(grid, start.row, start.col) || !mb_is_free(grid, goal.row, goal.col))
        return MB_NO_PATH;
    mb_status status = MB_TOO_LARGE;
    if (is_worth_32_bits(self))
        status = MB_PER_ISA(mb_search_blocks_32)(self, start, goal, observer, answer);
    if (status == MB_TOO_LARGE)
        status = MB_PER_ISA(mb_search_blocks_64)(self, start, goal, observer, answer);
    if (status == MB_TOO_LARGE)
        status = search_cell_by_cell(self, start, goal, observer, answer);
    return status;
}

static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    return watch(state, start, goal, NULL, answer);
}

static mb_status update(void *state, mb_cell first, mb_cell last) {
    mb_block_map_update(&((block_search *)state)->map, first, last);
    return MB_OK;
}

static void release(void *state) {
    block_search *self = state;
    mb_block_map_destroy(&self->map);
    mb_block_destroy(self->strips);
    mb_block_destroy(self->borders);
    mb_block_destroy(self->improved);
    mb_block_destroy(self->states);
    mb_block_destroy(self->cleared);
    mb_block_destroy(self->open.heap);
    mb_block_destroy(self->open.positions);
    free(self->path);
    free(self);
}

static bool allocate(block_search *self) {
    const size_t blocks = block_count(&self->map);
    self->strips = mb_block_create(blocks * BLOCK_STRIDE, sizeof(uint64_t));
    self->borders = mb_block_create(blocks * BLOCK_SIDE, sizeof(uint64_t));
    self->improved = mb_block_create(blocks, sizeof *self->improved);
    self->states = mb_block_create(blocks, sizeof *self->states);
    self->cleared = mb_block_create(blocks, sizeof *self->cleared);
    self->open.heap = mb_block_create(blocks, sizeof *self->open.heap);
    self->open.positions = mb_block_create(blocks, sizeof *self->open.positions);
    return self->strips && self->borders && self->improved && self->states && self->cleared &&
           self->open.heap && self->open.positions;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    moves = grid->costs ? moves : moves_needed(grid, moves);
    block_search *self = calloc(1, sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    if (mb_block_map_create(grid, moves == 8 ? grid->corners : MB_CORNERS_NEVER, &self->map) !=
            MB_OK ||
        !allocate(self)) {
        release(self);
        return MB_NO_MEMORY;
    }
    self->moves = moves;
    *state = self;
    return MB_OK;
}

const mb_algorithm MB_PER_ISA(mb_block_astar) = {
    .name = "block-astar",
    .summary = "A* over blocks of cells, each relaxed as a whole",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL | MB_COSTS | MB_ANY_DIAGONAL,
    .textbook = "astar-textbook",
    .prepare = prepare,
    .query = query,
    .release = release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = update,
};
