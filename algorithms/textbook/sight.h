/* The any-angle rule. A point is the top left corner of the cell with its row and column. A segment
 * may touch walls. It may not enter one, run between two that share an edge, or pass through a
 * pinch, where two share only a corner. An end on a pinch keeps to the side of its own cell. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdlib.h>

/* Whether the cell that touches `point` is free, in the quadrant that has these signs. */
static inline bool is_free_towards(const mb_grid *grid, mb_cell point, int32_t down,
                                   int32_t right) {
    return mb_is_free(grid, point.row - (down < 0), point.col - (right < 0));
}

static inline bool is_pinch(const mb_grid *grid, mb_cell point) {
    const bool own = is_free_towards(grid, point, 1, 1);
    return own != is_free_towards(grid, point, 1, -1) &&
           own != is_free_towards(grid, point, -1, 1) &&
           own == is_free_towards(grid, point, -1, -1);
}

static inline bool is_same_point(mb_cell a, mb_cell b) {
    return a.row == b.row && a.col == b.col;
}

/* Whether a path may go straight between two different points, neither of them a pinch whose own
 * cell is a wall. */
bool mb_sees(const mb_grid *grid, mb_cell from, mb_cell to);
