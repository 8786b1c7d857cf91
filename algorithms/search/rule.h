/* A grid's rule for diagonal moves: which are legal. exact_cost.h says what they cost. */
#pragma once

#include <mazebench/mazebench.h>

/* For the `corner_rules` of an algorithm. */
enum { EVERY_CORNER_RULE = 1 << MB_CORNERS_NEVER | 1 << MB_CORNERS_CUT | 1 << MB_CORNERS_SQUEEZE };

/* Every diagonal but √2 is a whole number of these parts of a straight move. */
enum { DIAGONAL_PARTS = 1000000 };

static inline bool is_root_two(mb_diagonal diagonal) {
    return !diagonal.numerator && !diagonal.denominator;
}

/* Whether a search that takes every rule can be prepared. With 4 moves the rule is not read. */
static inline bool rule_is_valid(const mb_grid *grid, int moves) {
    const uint64_t above = grid->diagonal.numerator, below = grid->diagonal.denominator;
    const bool is_fraction =
        below && DIAGONAL_PARTS % below == 0 && below <= above && above <= 2 * below;
    return moves == 4 || (moves == 8 && (unsigned)grid->corners <= MB_CORNERS_SQUEEZE &&
                          (is_fraction || is_root_two(grid->diagonal)));
}

/* Whether a diagonal is no shorter than the way round it. */
static inline bool is_two(mb_diagonal diagonal) {
    return diagonal.denominator && diagonal.numerator == 2 * diagonal.denominator;
}

/* The moves that a shortest path on a plain map needs. A diagonal of length 2 saves nothing, unless
 * it squeezes. */
static inline int moves_needed(const mb_grid *grid, int moves) {
    return moves == 8 && is_two(grid->diagonal) && grid->corners != MB_CORNERS_SQUEEZE ? 4 : moves;
}

/* With 4 moves the grid's rule is not read. */
static inline mb_corners corners_for(const mb_grid *grid, int moves) {
    return moves == 8 ? grid->corners : MB_CORNERS_NEVER;
}

/* Which diagonal moves are legal, given which of their targets are free, and which of the cells on
 * either side. It takes single bits or words of them. */
static inline uint64_t legal_diagonals(mb_corners corners, uint64_t target, uint64_t side,
                                       uint64_t other_side) {
    if (corners == MB_CORNERS_NEVER)
        return target & side & other_side;
    return corners == MB_CORNERS_CUT ? target & (side | other_side) : target;
}
