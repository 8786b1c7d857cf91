/* A distance field: the search with every goal as a source and no estimate, run until no block
 * waits. Its g are then written out as doubles. */
#pragma once

#include "search/blocks/visits.h"

#include <math.h>

/* At 32 bits D / S is √2 to only 9 digits, so g = s·S + d·D is split into its s and d. As
 * D² = 2·S² - 1, g·D + d = q·S for the whole number q = s·D + 2·d·S. Under LIMIT d < S, so q is
 * g·D / S rounded up. Every product is exact in a double. */
INLINE reals cost_from_sums(reals g) {
    const double straight = STRAIGHT_UNITS, diagonal = DIAGONAL_UNITS, rounder = 0x1.8p52;
    const reals q = g * (diagonal / straight) + (0.5 - 0.5 / straight) + rounder - rounder;
    return (g * (2 * straight) - q * diagonal) + (q * straight - g * diagonal) * MB_SQRT2;
}

/* Writes a row of a block. `units` is the g of one straight move. */
INLINE void write_line(double *to, const lane *g, double units, bool splits) {
    UNROLLED
    for (int i = 0; i < BLOCK_SIDE; i += REAL_LANES) {
        const reals value = to_reals(g + i, ORIGIN);
        const reals cost = splits ? cost_from_sums(value) : units == 1 ? value : value / units;
        const reals written = (reals)choose((vector)(value < (double)IMPASSABLE), (vector)cost,
                                            (vector)((reals){0} + INFINITY));
        memcpy(to + i, &written, sizeof written);
    }
}

/* Each strip has its own g for the column that it shares with the next, and the lesser counts. The
 * last strip writes past the end of the row, where the next row then writes. */
static void write_field(const block_query *query, double *field) {
    const block_search *search = query->search;
    const block_map *map = &search->map;
    const double units = query->straight;
    const bool splits = LANE_BITS == 32 && query->moves == 8 && is_root_two(map->grid->diagonal);
    for (int32_t row = 0; row < map->grid->rows; row++) {
        double *to = field + (size_t)row * (size_t)map->grid->cols, shared = INFINITY;
        const int32_t within = row % BLOCK_LAST;
        int32_t block = map->strip_blocks + row / BLOCK_LAST;
        for (int32_t strip = 0; strip < map->strips;
             strip++, block += map->strip_blocks, to += BLOCK_LAST) {
            const lane *g = g_of(search, block) + (size_t)within * BLOCK_SIDE;
            if (search->states[block] != UNTOUCHED ||
                search->states[block - (within == 0)] != UNTOUCHED) {
                __builtin_prefetch(g + BLOCK_SIDE);
                __builtin_prefetch(g + BLOCK_SIDE + BLOCK_LAST);
                write_line(to, g, units, splits);
            } else {
                for (int i = 0; i < BLOCK_SIDE; i++)
                    to[i] = INFINITY;
            }
            to[0] = MIN(to[0], shared);
            shared = to[BLOCK_LAST];
        }
    }
}

static mb_status fill_blocks(block_search *search, const mb_cell *goals, size_t goal_count,
                             double *field, uint64_t *expanded) {
    const mb_grid *grid = search->map.grid;
    block_query query = new_query(search);
    query.is_backwards = grid->costs; /* on a plain map it makes no difference, and is slower */
    query.goal = (mb_cell){-1, -1};
    if (!fits(&query))
        return MB_TOO_LARGE;
    for (size_t i = 0; i < goal_count; i++)
        if (mb_is_free(grid, goals[i].row, goals[i].col))
            add_source(search, goals[i]);
    visit_blocks(&query);
    *expanded += query.expanded;
    const bool is_exact = !came_near_limit(&query);
    if (is_exact)
        write_field(&query, field);
    forget(search);
    return is_exact ? MB_OK : MB_TOO_LARGE;
}
