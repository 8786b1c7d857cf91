/* Relaxes a block of corridors, a cell at a time: a sweep would get no further than the next bend.
 * A queue starts with the cells that neighbours improved, and takes each cell that improves. */
#pragma once

#include "search/blocks/query.h"

typedef struct {
    uint8_t places[BLOCK_CELLS]; /* a ring; no cell is in it twice, and some cell is a wall */
    uint8_t is_queued[BLOCK_CELLS];
} cell_queue;

INLINE uint32_t enqueue_if(cell_queue *queue, uint32_t tail, uint32_t place, bool condition) {
    const uint8_t is_new = condition & !queue->is_queued[place];
    queue->places[tail % BLOCK_CELLS] = (uint8_t)place;
    queue->is_queued[place] |= is_new;
    return tail + is_new;
}

INLINE side_cells sides_at(uint32_t place) {
    const uint32_t row = place / BLOCK_SIDE, col = place % BLOCK_SIDE;
    return (side_cells)((row == 0) | (uint32_t)(row == BLOCK_LAST) << BLOCK_SIDE) << col |
           (side_cells)((col == 0) | (uint32_t)(col == BLOCK_LAST) << BLOCK_SIDE)
               << (2 * BLOCK_SIDE + row);
}

/* Gives the block's west or east column, and the copy that it shares, the lesser of the two. */
INLINE void merge_columns(const visit *at, side_cells wanted) {
    for (mb_move side = MB_W; side <= MB_E; side++) {
        if (!(wanted & whole_side(side)))
            continue;
        lane *own = at->g + place_on_side(BLOCK_SIDE * side), *shared = (lane *)at->sides[side];
        for (size_t row = 0; row < BLOCK_SIDE; row++)
            own[row * BLOCK_SIDE] = shared[row] = MIN(own[row * BLOCK_SIDE], shared[row]);
    }
}

/* Returns the new tail. No branch depends on the map, as each would be a coin toss. */
INLINE uint32_t relax_neighbours(const block_query *query, lane *g, const uint16_t *costs,
                                 uint32_t place, cell_queue *queue, uint32_t tail, variant kind,
                                 bool has_diagonals) {
    const uint32_t col = place % BLOCK_SIDE;
    const lane here = g[place], own_cost = costs[place];
    /* A move off the block stays in place, or in line, which improves nothing. */
    const uint32_t steps[] = {place >= BLOCK_SIDE ? -(uint32_t)BLOCK_SIDE : 0,
                              place < BLOCK_STRIDE ? BLOCK_SIDE : 0, -(uint32_t)(col > 0),
                              col < BLOCK_LAST};
    const mb_move last = has_diagonals ? MB_SE : MB_E;
    UNROLLED
    for (mb_move move = MB_N; move <= last; move++) {
        const uint32_t first = steps[move < MB_NW ? move : move / 2 % 2],
                       second = move < MB_NW ? 0 : steps[MB_W + move % 2];
        const uint32_t next = place + first + second;
        const lane cost = costs[next], old = g[next];
        const bool is_blocked =
            (cost == 0) |
            (move >= MB_NW &&
             (costs[place + first] == 0) + (costs[place + second] == 0) > (int)kind.corners);
        const lane units = move < MB_NW ? straight_units(query, kind.moves) : query->diagonal;
        const lane through =
            (here + (kind.is_backwards ? own_cost : cost) * units) | -(lane)is_blocked;
        g[next] = MIN(through, old);
        tail = enqueue_if(queue, tail, next, through < old);
    }
    return tail;
}

INLINE uint32_t enqueue_sources(cell_queue *queue, const line *g) {
    uint32_t tail = 0;
    for (uint32_t first = 0; first < BLOCK_CELLS; first += LANES)
        for (uint32_t rest =
                 sign_bits(g[first / BLOCK_SIDE].part[first / LANES % PARTS] - (ORIGIN + 1));
             rest; rest &= rest - 1)
            tail = enqueue_if(queue, tail, first + (uint32_t)__builtin_ctz(rest), true);
    return tail;
}

INLINE void share_cells(block_query *query, const visit *at, side_cells reached, int moves) {
    for (side_cells rest = reached & at->shape->exits; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest), place = place_on_side(bit);
        const mb_move side = (mb_move)(bit / BLOCK_SIDE);
        const lane g = at->g[place];
        if (g < ((const lane *)at->sides[side])[bit % BLOCK_SIDE])
            wake(query, at, side, 1U << bit % BLOCK_SIDE,
                 g + (lane)estimate_from(query, cell_at(at->shape, place), moves));
    }
    merge_columns(at, reached);
}

INLINE void follow_corridors(block_query *query, const visit *at, const mb_observer *observer,
                             variant kind, bool has_diagonals) {
    const block_query constants = *query; /* which no store to g can change */
    lane *const g = at->g;
    const uint16_t *const costs = at->costs;
    cell_queue queue;
    memset(queue.is_queued, 0, sizeof queue.is_queued);
    merge_columns(at, at->improved);
    uint32_t tail = at->has_source ? enqueue_sources(&queue, (const line *)g) : 0;
    for (side_cells rest = at->improved; rest; rest &= rest - 1)
        tail = enqueue_if(&queue, tail, place_on_side((uint32_t)__builtin_ctzll(rest)), true);
    side_cells reached = 0;
    for (uint32_t head = 0; head != tail; head++) {
        const uint32_t place = queue.places[head % BLOCK_CELLS];
        queue.is_queued[place] = false;
        reached |= sides_at(place);
        if (observer)
            observer->expanded(observer->context, cell_at(at->shape, place));
        tail = relax_neighbours(&constants, g, costs, place, &queue, tail, kind, has_diagonals);
    }
    query->expanded += tail;
    share_cells(query, at, reached, kind.moves);
}
