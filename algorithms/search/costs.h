/* Whole-number costs that order the paths of a plain map as their true lengths do.
 *
 * DIAGONAL / STRAIGHT is a convergent of √2, so it misjudges two paths only if one has STRAIGHT
 * more diagonal moves and the other DIAGONAL more straight ones (exact_cost.h has the proof). No
 * shortest path, by either measure, is so long.
 * - If corners are never cut, it has three cells to each diagonal move: the one entered and the two
 *   beside the move. Were one of those two on the path, or beside another of its diagonals, it
 *   would be a short cut.
 * - If they are, it has at most two cells of any square of four, and so at most MOST_CUTTING_MOVES.
 */
#pragma once

#include "search/exact_cost.h"

#include <stdlib.h>

#define STRAIGHT UINT64_C(543339720)
#define DIAGONAL UINT64_C(768398401)

_Static_assert(2 * STRAIGHT * STRAIGHT + 1 == DIAGONAL * DIAGONAL,
               "a solution of Pell's equation is a convergent");
_Static_assert(MB_MAX_CELLS / 3 < STRAIGHT, "no shortest path is long enough to be misjudged");

#define MOST_CUTTING_MOVES (MB_MAX_CELLS / 2 + MB_MAX_SIDE)
_Static_assert(MOST_CUTTING_MOVES < DIAGONAL, "nor is one that cuts corners");

/* A straight move's cost where the diagonal is a fraction: near STRAIGHT, so that the same buckets
 * serve. */
#define FRACTION_STRAIGHT UINT64_C(608000000)
_Static_assert(MOST_CUTTING_MOVES < FRACTION_STRAIGHT, "see plain_lengths");

/* A diagonal of length 2 is made 1 cheaper, so that it wins its tie with the way round. No path has
 * enough of them for that to add up to a straight move. */
static inline move_lengths plain_lengths(mb_diagonal diagonal) {
    move_lengths lengths =
        scaled_lengths_or(diagonal, FRACTION_STRAIGHT, (move_lengths){STRAIGHT, DIAGONAL});
    lengths.diagonal -= is_two(diagonal);
    return lengths;
}

/* A path that costs no more than this above another is truly as short. */
static inline uint64_t tie_margin(uint64_t straight, uint64_t diagonal) {
    return diagonal + 1 == 2 * straight ? FRACTION_STRAIGHT - MOST_CUTTING_MOVES - 1 : 0;
}

/* The length of the shortest way over open ground, given the price of each kind of move. With
 * `diagonal` twice `straight` it is the Manhattan distance. */
static inline uint64_t open_distance(mb_cell from, mb_cell to, uint64_t straight,
                                     uint64_t diagonal) {
    const uint32_t rows = (uint32_t)abs(from.row - to.row), cols = (uint32_t)abs(from.col - to.col);
    const uint32_t shorter = rows < cols ? rows : cols;
    return (rows + cols) * straight - shorter * (2 * straight - diagonal);
}

/* Fills in the path that runs from `first` up to `end`. */
static inline void answer_with_path(mb_answer *answer, const uint8_t *first, const uint8_t *end,
                                    mb_diagonal rule, size_t diagonals) {
    answer->moves = first;
    answer->length = (size_t)(end - first);
    answer->cost = cost_under(rule, answer->length - diagonals, diagonals);
}
