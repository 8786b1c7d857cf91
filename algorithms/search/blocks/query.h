/* One query at one width: how path costs are counted, and where a block keeps them.
 *
 * The including file defines LANE_BITS, a convergent DIAGONAL_UNITS / STRAIGHT_UNITS of √2, the g
 * of the start, ORIGIN, and UNREACHED, which has every bit that any other g has. A move into a wall
 * costs enough to pass UNREACHED, so no sweep has to test for one. */
#pragma once

#include "search/blocks/search.h"
#include "search/blocks/simd.h"
#include "search/exact_cost.h"

#include <stdlib.h>
#include <sys/param.h>

#define IMPASSABLE (UNREACHED - ORIGIN)

/* No g + h is followed past this. With √2, search/exact_cost.h shows that smaller sums are
 * ordered exactly. */
#define LIMIT (ORIGIN + (lane)STRAIGHT_UNITS * DIAGONAL_UNITS)

_Static_assert(2 * (uint64_t)STRAIGHT_UNITS * STRAIGHT_UNITS -
                       (uint64_t)DIAGONAL_UNITS * DIAGONAL_UNITS ==
                   1,
               "a solution of Pell's equation is a convergent");
_Static_assert(LIMIT < UNREACHED, "the limit can be reached");

typedef struct {
    block_search *search;
    int moves;
    uint32_t straight, diagonal; /* the units of g in each move; 1 and 1 with 4 moves */
    bool is_backwards;   /* g is the cost to a source, so a move pays for the cell that it leaves */
    uint32_t least_cost; /* what h charges for a cell; 0 for a field */
    mb_cell goal;        /* for a field, off the grid */
    lane best;           /* the goal's g, or LIMIT */
    uint64_t expanded;
    const mb_observer *observer;
} block_query;

/* The block being relaxed. */
typedef struct {
    int32_t block;
    const block_shape *shape;
    const uint16_t *costs;
    lane *g;
    side_cells improved; /* by neighbours, since the last visit */
    bool has_source;
    line *sides[4]; /* the g that the neighbour on each side knows of the cells they share */
} visit;

/* What an inner loop is compiled for. A loop for MB_CORNERS_SQUEEZE tests no corner. */
typedef struct {
    int moves;
    bool is_backwards;
    mb_corners corners;
    bool has_walls;
} variant;

/* With 4 moves there is no diagonal to approximate, and costs are counted as they are. */
static inline block_query new_query(block_search *search) {
    const int moves = moves_in_use(search);
    const move_lengths units = moves == 4
                                   ? (move_lengths){1, 1}
                                   : lengths_or(search->map.grid->diagonal,
                                                (move_lengths){STRAIGHT_UNITS, DIAGONAL_UNITS});
    return (block_query){.search = search,
                         .moves = moves,
                         .straight = (uint32_t)units.straight,
                         .diagonal = (uint32_t)units.diagonal,
                         .best = LIMIT};
}

INLINE uint32_t straight_units(const block_query *query, int moves) {
    return moves == 8 ? query->straight : 1;
}

INLINE lane *g_of(const block_search *search, int32_t block) {
    return (lane *)search->strips + (size_t)block * BLOCK_STRIDE;
}

INLINE const uint16_t *costs_of(const block_search *search, int32_t block) {
    return search->map.costs + (size_t)block * BLOCK_STRIDE;
}

INLINE void fill_unreached(line *lines, int count) {
    UNROLLED
    for (int i = 0; i < count; i++)
        for (int part = 0; part < PARTS; part++)
            lines[i].part[part] = splat(UNREACHED);
}

/* h: the distance over open ground, at the map's least cost. */
INLINE uint64_t estimate_from(const block_query *query, mb_cell at, int moves) {
    const uint64_t down = (uint64_t)abs(at.row - query->goal.row),
                   across = (uint64_t)abs(at.col - query->goal.col);
    const uint64_t saved = moves == 8 ? 2 * (uint64_t)query->straight - query->diagonal : 0;
    return ((down + across) * straight_units(query, moves) - MIN(down, across) * saved) *
           query->least_cost;
}

/* Tells the neighbour that some cells of a side have improved, the best of them to g + h. */
INLINE void wake(block_query *query, const visit *from, mb_move side, uint32_t cells,
                 lane estimate) {
    if (estimate >= query->best)
        return;
    block_search *search = query->search;
    const int32_t block = block_beside(&search->map, from->block, side);
    const block_shape *shape = &search->map.shapes[block];
    const int32_t nearness = abs(shape->row + BLOCK_SIDE / 2 - query->goal.row) +
                             abs(shape->col + BLOCK_SIDE / 2 - query->goal.col);
    search->improved[block] |= (side_cells)cells << BLOCK_SIDE * (side ^ 1);
    open_block(&search->open, entry_for(estimate, (uint32_t)nearness, block));
}
