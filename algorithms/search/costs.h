/* Whole-number costs that order all paths as 1 and sqrt(2) do.
 *
 * Take two paths, or paths with an estimate added, whose numbers of straight and diagonal moves
 * differ by a and b. True costs order them by the sign of a + b * sqrt(2), and these costs by the
 * sign of a + b * DIAGONAL / STRAIGHT. The signs differ only if -a / b lies between sqrt(2) and
 * DIAGONAL / STRAIGHT, or equals the latter. That ratio is a convergent of sqrt(2), so every such
 * fraction has a denominator of at least STRAIGHT, and no path has that many moves. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdlib.h>

#define STRAIGHT UINT64_C(1311738121)
#define DIAGONAL UINT64_C(1855077841)

_Static_assert(2 * STRAIGHT * STRAIGHT - DIAGONAL * DIAGONAL == 1,
               "a solution of Pell's equation is a convergent");
_Static_assert(MB_MAX_CELLS + 2 * MB_MAX_SIDE < STRAIGHT, "no path is long enough to be misjudged");
_Static_assert(STRAIGHT < INT64_MAX / DIAGONAL, "no cost overflows");

static inline uint64_t move_cost(unsigned move) {
    return move < MB_NW ? STRAIGHT : DIAGONAL;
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
                                    size_t diagonals) {
    answer->moves = first;
    answer->length = (size_t)(end - first);
    answer->cost = (double)(answer->length - diagonals) + (double)diagonals * MB_SQRT2;
}
