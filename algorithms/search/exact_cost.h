/* Whole numbers that order paths over terrain exactly as their true costs do.
 *
 * A path costs s + d·√2, where s sums the costs of the cells that it enters by straight moves and d
 * those that it enters by diagonal ones. An estimate of the rest of the way has the same form.
 * Doubles cannot order such sums: two that differ may agree to 28 digits. So √2 is replaced by a
 * fraction D / S, and the path is given the whole number s·S + d·D.
 *
 * Take two sums whose parts differ by a and b. Their true order is the sign of a + b·√2, and their
 * order here the sign of a + b·D / S. The signs differ only if -a / b lies between √2 and D / S, or
 * equals the latter. If D² - 2·S² = ±1, D / S is a convergent of √2, and every such fraction has a
 * denominator of at least S. So order and ties are exact wherever |b| < S.
 *
 * The S below exceeds the d of any path that enters no cell twice, with its estimate, on any legal
 * map. A kernel that takes a smaller convergent, to fit 64 bits, is exact for sums under S·√2.
 *
 * A diagonal of any other length is a fraction D / S already, and exact for every sum. */
#pragma once

#include "search/rule.h"

/* Aligned as a word, so that it pads no struct. */
__extension__ typedef unsigned __int128 exact_cost __attribute__((aligned(8)));

#define EXACT_STRAIGHT UINT64_C(124145519261542)
#define EXACT_DIAGONAL UINT64_C(175568277047523)

_Static_assert(EXACT_DIAGONAL *(exact_cost)EXACT_DIAGONAL ==
                   2 * (exact_cost)EXACT_STRAIGHT * EXACT_STRAIGHT + 1,
               "a solution of Pell's equation is a convergent");
_Static_assert((MB_MAX_CELLS + 2 * MB_MAX_SIDE) * (uint64_t)MB_MAX_COST < EXACT_STRAIGHT,
               "no path costs enough to be misjudged");
_Static_assert(EXACT_DIAGONAL <= UINT64_MAX / MB_MAX_COST, "one move fits 64 bits");

/* An answer's `cost`, from the path's s and d. Both are exact in a double. */
static inline double rounded_cost(uint64_t straight, uint64_t diagonal) {
    return (double)straight + (double)diagonal * MB_SQRT2;
}

/* The S and D of a rule. */
typedef struct {
    uint64_t straight, diagonal;
} move_lengths;

/* The diagonal's own fraction, whose terms are at most 2 * DIAGONAL_PARTS, or else the given
 * convergent of √2. */
static inline move_lengths lengths_or(mb_diagonal diagonal, move_lengths root_two) {
    return is_root_two(diagonal) ? root_two
                                 : (move_lengths){diagonal.denominator, diagonal.numerator};
}

/* The same, with a fraction's S raised to `straight`, a multiple of DIAGONAL_PARTS. */
static inline move_lengths scaled_lengths_or(mb_diagonal diagonal, uint64_t straight,
                                             move_lengths root_two) {
    return is_root_two(diagonal)
               ? root_two
               : (move_lengths){straight, straight / diagonal.denominator * diagonal.numerator};
}

/* Exact for every path on every map. One move, times its cell's cost, fits 64 bits. */
static inline move_lengths exact_lengths(mb_diagonal diagonal) {
    return lengths_or(diagonal, (move_lengths){EXACT_STRAIGHT, EXACT_DIAGONAL});
}

static inline uint64_t length_of(move_lengths lengths, unsigned move) {
    return move < MB_NW ? lengths.straight : lengths.diagonal;
}

/* An answer's `cost`, from the path's s and d. Both are exact in a double, and sums that are truly
 * equal give the same one. */
static inline double cost_under(mb_diagonal rule, uint64_t straight, uint64_t diagonal) {
    if (is_root_two(rule) || !diagonal)
        return (double)straight + (double)diagonal * MB_SQRT2;
    const uint64_t rest = diagonal % rule.denominator * rule.numerator;
    const uint64_t whole =
        straight + diagonal / rule.denominator * rule.numerator + rest / rule.denominator;
    return (double)whole + (double)(rest % rule.denominator) / rule.denominator;
}
