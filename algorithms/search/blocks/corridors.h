/* Relaxes a block of corridors, a cell at a time: a sweep would get no further than the next bend.
 * A queue starts with the cells that neighbours improved, and takes each cell that improves. */
#pragma once

#include "search/blocks/query.h"

/* In a set of moves, bit m stands for mb_move m. */
enum { ALL_MOVES = 0xFF };

typedef struct {
    uint8_t places[BLOCK_CELLS]; /* a ring; no cell is in it twice, and some cell is a wall */
    uint8_t onward[BLOCK_CELLS]; /* the moves worth trying from a queued cell; 0 for any other */
} cell_queue;

/* An empty set of moves queues nothing. Returns the new tail. */
INLINE uint32_t enqueue(cell_queue *queue, uint32_t tail, uint32_t place, uint8_t moves) {
    const bool is_new = (moves != 0) & !queue->onward[place];
    queue->places[tail % BLOCK_CELLS] = (uint8_t)place;
    queue->onward[place] |= moves;
    return tail + is_new;
}

INLINE side_cells sides_at(uint32_t place) {
    const uint32_t row = place / BLOCK_SIDE, col = place % BLOCK_SIDE;
    return (side_cells)((row == 0) | (uint32_t)(row == BLOCK_LAST) << BLOCK_SIDE) << col |
           (side_cells)((col == 0) | (uint32_t)(col == BLOCK_LAST) << BLOCK_SIDE)
               << (2 * BLOCK_SIDE + row);
}

/* Gives the block's west or east column, and the copy that it shares, the lesser of the two.
 *
 * A corner cell also lies in the block above or below, which wakes its own neighbours only if it
 * lowers that cell itself. Where corners may be cut, a diagonal from there may be the only way into
 * one of them. So this block then takes a corner's g only if it has `queued` it, to pass it on. */
INLINE void merge_columns(const visit *at, side_cells wanted, side_cells queued, variant kind) {
    for (mb_move side = MB_W; side <= MB_E; side++) {
        if (!(wanted & whole_side(side)))
            continue;
        lane *own = at->g + place_on_side(BLOCK_SIDE * side), *shared = (lane *)at->sides[side];
        const lane top = own[0], bottom = own[BLOCK_STRIDE];
        for (size_t row = 0; row < BLOCK_SIDE; row++)
            own[row * BLOCK_SIDE] = shared[row] = MIN(own[row * BLOCK_SIDE], shared[row]);
        if (kind.moves == 4 || kind.corners == MB_CORNERS_NEVER)
            continue;
        const side_cells along = queued >> BLOCK_SIDE * side;
        own[0] = along & 1 ? own[0] : top;
        own[BLOCK_STRIDE] = along >> BLOCK_LAST & 1 ? own[BLOCK_STRIDE] : bottom;
    }
}

/* These return the new tail. Hardly a branch depends on the map, as each would be a coin toss. */

INLINE uint32_t relax_straight(const block_query *query, lane *g, const uint16_t *costs,
                               uint32_t place, cell_queue *queue, uint32_t tail, variant kind) {
    const uint32_t col = place % BLOCK_SIDE;
    const lane here = g[place], own_cost = costs[place], units = straight_units(query, kind.moves);
    /* A move off the block stays in place, which improves nothing. */
    const uint32_t neighbours[] = {place - (place >= BLOCK_SIDE ? BLOCK_SIDE : 0),
                                   place + (place < BLOCK_STRIDE ? BLOCK_SIDE : 0),
                                   place - (col > 0), place + (col < BLOCK_LAST)};
    UNROLLED
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const uint32_t next = neighbours[move];
        const lane cost = costs[next], old = g[next];
        const lane through =
            (here + (kind.is_backwards ? own_cost : cost) * units) | -(lane)(cost == 0);
        g[next] = MIN(through, old);
        /* With straight moves alone, only whether a cell is queued matters. */
        const uint8_t is_new = (through < old) & !queue->onward[next];
        queue->places[tail % BLOCK_CELLS] = (uint8_t)next;
        queue->onward[next] |= is_new;
        tail += is_new;
    }
    return tail;
}

/* Trying all eight moves would take twice as long, so a block with diagonals lists the legal ones.
 * They are taken three at a time, which is enough for most cells. A spare turn stays in place. */
INLINE uint32_t relax_listed(const lane *units, lane *g, const uint16_t *costs, uint32_t place,
                             uint32_t moves, cell_queue *queue, uint32_t tail, variant kind) {
    enum { N = 1, S = 2, W = 4, E = 8, NW = 16, NE = 32, SW = 64, SE = 128 };
    static const int32_t steps[] = {
        -BLOCK_SIDE,    BLOCK_SIDE,     -1, 1, -BLOCK_SIDE - 1, -BLOCK_SIDE + 1,
        BLOCK_SIDE - 1, BLOCK_SIDE + 1, 0};
    /* Moves back to the cell before, or to one straight beside that, cannot improve anything. */
    static const uint8_t behind[] = {S | SW | SE, N | NW | NE, E | NE | SE,
                                     W | NW | SW, S | E | SE,  S | W | SW,
                                     N | E | NE,  N | W | NW,  0};
    const lane here = g[place];
    do {
        UNROLLED
        for (int turn = 0; turn < 3; turn++, moves &= moves - 1) {
            const int move = __builtin_ctz(moves | (ALL_MOVES + 1));
            const uint32_t next = (uint32_t)((int32_t)place + steps[move]);
            const lane old = g[next],
                       through = here + costs[kind.is_backwards ? place : next] * units[move];
            g[next] = MIN(through, old);
            tail = enqueue(queue, tail, next, (uint8_t)(~behind[move] & -(through < old)));
        }
    } while (moves);
    return tail;
}

INLINE uint32_t enqueue_sources(cell_queue *queue, const line *g) {
    uint32_t tail = 0;
    for (uint32_t first = 0; first < BLOCK_CELLS; first += LANES)
        for (uint32_t rest =
                 sign_bits(g[first / BLOCK_SIDE].part[first / LANES % PARTS] - (ORIGIN + 1));
             rest; rest &= rest - 1)
            tail = enqueue(queue, tail, first + (uint32_t)__builtin_ctz(rest), ALL_MOVES);
    return tail;
}

INLINE void share_cells(block_query *query, const visit *at, side_cells reached, variant kind) {
    for (side_cells rest = reached & at->shape->exits; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest), place = place_on_side(bit);
        const mb_move side = (mb_move)(bit / BLOCK_SIDE);
        const lane g = at->g[place];
        if (g < ((const lane *)at->sides[side])[bit % BLOCK_SIDE])
            wake(query, at, side, 1U << bit % BLOCK_SIDE,
                 g + (lane)estimate_from(query, cell_at(at->shape, place), kind.moves));
    }
    merge_columns(at, reached, 0, kind);
}

INLINE void follow_corridors(block_query *query, const visit *at, const mb_observer *observer,
                             variant kind, bool has_diagonals) {
    const block_query constants = *query; /* which no store to g can change */
    const lane straight = query->straight, diagonal = query->diagonal;
    const lane units[] = {straight, straight, straight, straight, diagonal,
                          diagonal, diagonal, diagonal, 0};
    const uint8_t *const legal = query->search->map.moves + (size_t)at->block * BLOCK_CELLS;
    lane *const g = at->g;
    const uint16_t *const costs = at->costs;
    cell_queue queue;
    memset(queue.onward, 0, sizeof queue.onward);
    merge_columns(at, at->improved, at->improved, kind);
    uint32_t tail = at->has_source ? enqueue_sources(&queue, (const line *)g) : 0;
    for (side_cells rest = at->improved; rest; rest &= rest - 1)
        tail = enqueue(&queue, tail, place_on_side((uint32_t)__builtin_ctzll(rest)), ALL_MOVES);
    side_cells reached = 0;
    for (uint32_t head = 0; head != tail; head++) {
        const uint32_t place = queue.places[head % BLOCK_CELLS];
        const uint32_t moves = has_diagonals ? legal[place] & queue.onward[place] : 0;
        queue.onward[place] = 0;
        reached |= sides_at(place);
        if (observer)
            observer->expanded(observer->context, cell_at(at->shape, place));
        tail = has_diagonals ? relax_listed(units, g, costs, place, moves, &queue, tail, kind)
                             : relax_straight(&constants, g, costs, place, &queue, tail, kind);
    }
    query->expanded += tail;
    share_cells(query, at, reached, kind);
}
