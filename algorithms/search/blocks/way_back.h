/* Finds the path from the goal backwards. No moves are stored: the move into a cell is one whose
 * cost is the difference in g. */
#pragma once

#include "search/blocks/query.h"

enum { NO_MOVE = 8 };

INLINE int32_t place_step(mb_move move) {
    const mb_cell step = mb_step((mb_cell){0, 0}, move);
    return step.row * BLOCK_SIDE + step.col;
}

/* The first move within a block that reaches a place with the given g, or NO_MOVE. */
INLINE unsigned move_into(const block_query *query, const lane *g, const uint16_t *costs,
                          int32_t place, lane value, int moves) {
    const int32_t col = place % BLOCK_SIDE;
    /* Offsets to where each straight move comes from; 0, which never matches, if off the block. */
    const int32_t back[] = {BLOCK_SIDE * (place < BLOCK_STRIDE),
                            -BLOCK_SIDE * (place >= BLOCK_SIDE), col < BLOCK_LAST, -(col > 0)};
    const lane cost = costs[place];
    unsigned found = 1 << NO_MOVE;
    UNROLLED
    for (mb_move move = MB_N; move <= MB_E; move++)
        found |= (unsigned)(g[place + back[move]] == value - cost * straight_units(query, moves))
                 << move;
    if (moves == 4 || found != 1 << NO_MOVE)
        return (unsigned)__builtin_ctz(found);
    UNROLLED
    for (mb_move move = MB_NW; move <= MB_SE; move++) {
        const int32_t vertical = back[move / 2 % 2], horizontal = back[MB_W + move % 2];
        found |= (unsigned)((g[place + vertical + horizontal] == value - cost * query->diagonal) &
                            (vertical != 0) & (horizontal != 0) &
                            legal_diagonals(query->search->map.corners, true,
                                            costs[place + vertical] != 0,
                                            costs[place + horizontal] != 0))
                 << move;
    }
    return (unsigned)__builtin_ctz(found);
}

/* How many cells of the block a straight move could have crossed on its way to a place. */
INLINE int32_t cells_behind(int32_t place, mb_move move) {
    const int32_t along = move < MB_W ? place / BLOCK_SIDE : place % BLOCK_SIDE;
    return move % 2 ? along : BLOCK_LAST - along;
}

/* Of the blocks that share a cell, one that gave it its g. */
INLINE int32_t block_that_reached(const block_query *query, mb_cell cell, lane value, int moves) {
    const block_search *search = query->search;
    const int32_t first = block_of(&search->map, cell);
    int32_t block = first;
    for (int other = 0; other < 4; other++) {
        block = first + other % 2 + other / 2 * search->map.strip_blocks;
        const block_shape *shape = &search->map.shapes[block];
        if (search->states[block] != UNTOUCHED && block_holds(shape, cell) &&
            move_into(query, g_of(search, block), costs_of(search, block), place_of(shape, cell),
                      value, moves) != NO_MOVE)
            break;
    }
    return block;
}

INLINE mb_status trace_back(const block_query *query, mb_answer *answer, int moves) {
    block_search *search = query->search;
    size_t length = 0;
    uint64_t all = 0, diagonal = 0;
    mb_cell cell = query->goal;
    for (lane value = query->best; value != ORIGIN;) {
        if (!reserve_path(search, length, BLOCK_CELLS))
            return MB_NO_MEMORY;
        const int32_t block = block_that_reached(query, cell, value, moves);
        const block_shape *shape = &search->map.shapes[block];
        const lane *g = g_of(search, block);
        const uint16_t *costs = costs_of(search, block);
        uint8_t *const end = search->path + search->path_capacity;
        int32_t place = place_of(shape, cell);
        for (unsigned move; (move = move_into(query, g, costs, place, value, moves)) != NO_MOVE;) {
            const int32_t step = place_step((mb_move)move);
            /* Straight runs are common, and need no search for the move. */
            int32_t room = move < MB_NW ? cells_behind(place, (mb_move)move) : 1;
            do {
                *(end - ++length) = (uint8_t)move;
                all += costs[place];
                diagonal += move >= MB_NW ? costs[place] : 0;
                place -= step;
                value = g[place];
            } while (--room > 0 &&
                     g[place - step] == value - (lane)costs[place] * straight_units(query, moves));
        }
        cell = cell_at(shape, (uint32_t)place);
        answer->moves = end - length;
    }
    answer->length = length;
    answer->cost = cost_under(search->map.grid->diagonal, all - diagonal, diagonal);
    return MB_OK;
}
