/* Turns the cells of a library's path into an answer. */
#pragma once

#include <mazebench/plugin.h>

static inline bool ends_are_free(const mb_grid *grid, mb_cell start, mb_cell goal) {
    return mb_is_free(grid, start.row, start.col) && mb_is_free(grid, goal.row, goal.col);
}

static inline double diagonal_length(const mb_grid *grid) {
    return grid->diagonal.denominator
               ? (double)grid->diagonal.numerator / grid->diagonal.denominator
               : MB_SQRT2;
}

static inline size_t cell_count(const mb_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

/* Extends the answer by the move from `*at` to its neighbour `to`. `path` has a byte a cell. */
static inline void walk_to(const mb_grid *grid, uint8_t *path, mb_cell *at, mb_cell to,
                           mb_answer *answer) {
    static const uint8_t moves[3][3] = {
        {MB_NW, MB_N, MB_NE}, {MB_W, 0, MB_E}, {MB_SW, MB_S, MB_SE}};
    const uint8_t move = moves[to.row - at->row + 1][to.col - at->col + 1];
    path[answer->length++] = move;
    answer->moves = path;
    answer->cost += (move < MB_NW ? 1 : diagonal_length(grid)) * mb_cell_cost(grid, to.row, to.col);
    *at = to;
}
