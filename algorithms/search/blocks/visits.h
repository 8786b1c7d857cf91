/* The best-first loop over blocks. */
#pragma once

#include "search/blocks/corridors.h"
#include "search/blocks/sweeps.h"
#include "search/blocks/way_back.h"

enum { CACHE_LINE = 64 };

/* For MB_W or MB_E. */
INLINE line *border_of(const block_search *search, int32_t block, mb_move side) {
    return (line *)search->borders +
           (side == MB_W ? block : block_beside(&search->map, block, side));
}

/* A block's g is cleared when first needed, but for the sides that a neighbour has set. */
INLINE void clear_block(block_search *search, int32_t block) {
    const uint8_t *states = search->states;
    line *rows = (line *)g_of(search, block);
    line *const shared[] = {rows, rows + BLOCK_LAST, border_of(search, block, MB_W),
                            border_of(search, block, MB_E)};
    line unused; /* takes the place of a side that must be kept, which spares a branch */
    fill_unreached(rows + 1, BLOCK_SIDE - 2);
    UNROLLED
    for (mb_move side = MB_N; side <= MB_E; side++)
        fill_unreached(states[block_beside(&search->map, block, side)] == UNTOUCHED ? shared[side]
                                                                                    : &unused,
                       1);
    search->cleared[search->cleared_count++] = block;
}

/* A swept block counts all its free cells as expanded; a corridor's are reported as they come. */
static void report_visit(const block_query *query, const visit *at, int moves) {
    const mb_observer *observer = query->observer;
    for (int32_t place = 0; place < BLOCK_CELLS; place++) {
        if (!at->costs[place])
            continue;
        const mb_cell cell = cell_at(at->shape, (uint32_t)place);
        const lane value = at->g[place];
        const unsigned move =
            value < UNREACHED ? move_into(query, at->g, at->costs, place, value, moves) : NO_MOVE;
        if (move != NO_MOVE)
            observer->entered(observer->context, cell, (mb_move)move);
        if (at->shape->is_open)
            observer->expanded(observer->context, cell);
    }
}

INLINE void relax_block(block_query *query, const visit *at, int moves, bool is_backwards) {
    const mb_corners corners = query->search->map.corners;
    const variant any = {moves, is_backwards, corners, true};
    const bool has_diagonals = moves == 8 && at->shape->has_diagonals;
    if (!at->shape->is_open) {
        if (!is_backwards && query->observer)
            follow_corridors(query, at, query->observer, any, has_diagonals);
        else if (has_diagonals)
            follow_corridors(query, at, NULL, any, true);
        else
            follow_corridors(query, at, NULL, any, false);
    } else if (moves == 8 && at->shape->free_cells == BLOCK_CELLS) {
        sweep_block(query, at, (variant){moves, is_backwards, MB_CORNERS_SQUEEZE, false});
    } else if (moves == 4 || corners == MB_CORNERS_SQUEEZE) {
        sweep_block(query, at, (variant){moves, is_backwards, MB_CORNERS_SQUEEZE, true});
    } else if (corners == MB_CORNERS_CUT) {
        sweep_block(query, at, (variant){moves, is_backwards, MB_CORNERS_CUT, true});
    } else {
        sweep_block(query, at, (variant){moves, is_backwards, MB_CORNERS_NEVER, true});
    }
}

INLINE void visit_block(block_query *query, int32_t block, int moves, bool is_backwards) {
    block_search *search = query->search;
    line north, south;
    const visit at = {
        .block = block,
        .shape = &search->map.shapes[block],
        .costs = costs_of(search, block),
        .g = g_of(search, block),
        .improved = search->improved[block],
        .has_source = search->states[block] == HAS_SOURCE,
        .sides = {&north, &south, border_of(search, block, MB_W), border_of(search, block, MB_E)}};
    search->improved[block] = 0;
    if (search->states[block] == UNTOUCHED)
        clear_block(search, block);
    search->states[block] = CLEARED;
    copy_line(&north, (const line *)at.g);
    copy_line(&south, (const line *)at.g + BLOCK_LAST);
    if (at.has_source) { /* it may lie on one of these sides, and is news across it */
        fill_unreached(&north, 1);
        fill_unreached(&south, 1);
    }
    relax_block(query, &at, moves, is_backwards);
    if (query->observer)
        report_visit(query, &at, moves);
    if (block_holds(at.shape, query->goal))
        query->best = MIN(query->best, at.g[place_of(at.shape, query->goal)]);
}

/* Gives a free cell the g of a start. */
static void add_source(block_search *search, mb_cell cell) {
    const int32_t block = block_of(&search->map, cell);
    if (search->states[block] == UNTOUCHED)
        clear_block(search, block);
    search->states[block] = HAS_SOURCE;
    g_of(search, block)[place_of(&search->map.shapes[block], cell)] = ORIGIN;
    open_block(&search->open, entry_for(ORIGIN, 0, block));
}

/* Whether a block has a reached cell whose g is at least `least`. */
INLINE bool has_g_from(const lane *block_g, lane least) {
    const vector *g = (const vector *)block_g;
    vector found = splat(0);
    for (int i = 0; i < BLOCK_CELLS / LANES; i++)
        found |= (g[i] - UNREACHED) & ~(g[i] - least);
    return sign_bits(found) != 0;
}

/* Whether a search that did not reach the goal may have dropped a move for passing LIMIT. */
static bool came_near_limit(const block_query *query) {
    const block_search *search = query->search;
    /* One more move, and how far a cell's h can exceed that of its block's corner. */
    const uint64_t margin = (search->map.terrain.range.most + query->least_cost * 2 * BLOCK_SIDE) *
                            (uint64_t)query->diagonal;
    for (size_t i = 0; i < search->cleared_count; i++) {
        const int32_t block = search->cleared[i];
        const mb_cell corner = cell_at(&search->map.shapes[block], 0);
        const uint64_t rest = margin + estimate_from(query, corner, query->moves);
        if (rest >= LIMIT || has_g_from(g_of(search, block), (lane)(LIMIT - rest)))
            return true;
    }
    return false;
}

/* Resets only what the query touched. */
static void forget(block_search *search) {
    for (; search->cleared_count > 0; search->cleared_count--)
        search->states[search->cleared[search->cleared_count - 1]] = UNTOUCHED;
    for (open_list *open = &search->open; open->count > 0; open->count--) {
        const int32_t block = block_in(open->heap[open->count]);
        open->positions[block] = 0;
        search->improved[block] = 0;
    }
}

/* No sum may overflow: UNREACHED plus a move, or plus the h of any cell of a visited block. */
static bool fits(const block_query *query) {
    const uint64_t units = query->diagonal;
    return query->search->map.terrain.range.most * units <= IMPASSABLE &&
           query->least_cost * units * 2 * BLOCK_SIDE <= UNREACHED - LIMIT;
}

INLINE void prefetch_block(const block_search *search, int32_t block) {
    __builtin_prefetch(&search->map.shapes[block]);
    for (size_t i = 0; i < BLOCK_CELLS; i += CACHE_LINE / sizeof(uint16_t))
        __builtin_prefetch(costs_of(search, block) + i);
    for (size_t i = 0; i < BLOCK_CELLS; i += CACHE_LINE / sizeof(lane))
        __builtin_prefetch(g_of(search, block) + i);
}

INLINE void visit_in_order(block_query *query, int moves, bool is_backwards) {
    block_search *search = query->search;
    for (open_list *open = &search->open;
         open->count > 0 && estimate_in(open->heap[1]) < query->best;) {
        const int32_t block = take_best_block(open);
        if (open->count > 0)
            prefetch_block(search, block_in(open->heap[1]));
        visit_block(query, block, moves, is_backwards);
    }
}

/* Out of line, so that each loop has the registers to itself. */
#define DEFINE_VISITS(name, moves, is_backwards)                                                   \
    static __attribute__((noinline)) void name(block_query *query) {                               \
        visit_in_order(query, moves, is_backwards);                                                \
    }

DEFINE_VISITS(visit_4, 4, false)
DEFINE_VISITS(visit_8, 8, false)
DEFINE_VISITS(visit_4_backwards, 4, true)
DEFINE_VISITS(visit_8_backwards, 8, true)

/* Spreads g from the sources until no block can improve on `best`. */
static void visit_blocks(block_query *query) {
    if (query->moves == 4)
        (query->is_backwards ? visit_4_backwards : visit_4)(query);
    else
        (query->is_backwards ? visit_8_backwards : visit_8)(query);
}

static mb_status search_blocks(block_search *search, mb_cell start, mb_cell goal,
                               const mb_observer *observer, mb_answer *answer) {
    block_query query = new_query(search);
    query.least_cost = search->map.terrain.range.least;
    query.goal = goal;
    query.observer = observer;
    if (!fits(&query) || estimate_from(&query, start, query.moves) >= LIMIT - ORIGIN)
        return MB_TOO_LARGE;
    add_source(search, start);
    visit_blocks(&query);
    answer->expanded += query.expanded;
    mb_status status;
    if (query.best < LIMIT)
        status = query.moves == 4 ? trace_back(&query, answer, 4) : trace_back(&query, answer, 8);
    else
        status = came_near_limit(&query) ? MB_TOO_LARGE : MB_NO_PATH;
    forget(search);
    return status;
}
