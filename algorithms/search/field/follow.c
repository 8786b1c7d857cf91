#include <mazebench/field.h>

#include "search/exact_cost.h"

#include <math.h>

static double value_at(const mb_grid *grid, const double *field, mb_cell cell) {
    return field[(size_t)cell.row * (size_t)grid->cols + (size_t)cell.col];
}

static bool is_legal(const mb_grid *grid, mb_cell from, mb_cell to) {
    return legal_diagonals(grid->corners, mb_is_free(grid, to.row, to.col),
                           mb_is_free(grid, from.row, to.col), mb_is_free(grid, to.row, from.col));
}

/* Only moves downhill count, so a path ends even on a field that is out of date. */
bool mb_field_move(const mb_grid *grid, int moves, const double *field, mb_cell from,
                   mb_move *move) {
    const double here = value_at(grid, field, from), diagonal = cost_under(grid->diagonal, 0, 1);
    double least = INFINITY;
    for (mb_move tried = MB_N; here < INFINITY && tried <= (moves == 8 ? MB_SE : MB_E); tried++) {
        const mb_cell to = mb_step(from, tried);
        if (!is_legal(grid, from, to))
            continue;
        const double there = value_at(grid, field, to);
        const double through =
            there + mb_cell_cost(grid, to.row, to.col) * (tried < MB_NW ? 1 : diagonal);
        if (there < here && through < least) {
            least = through;
            *move = tried;
        }
    }
    return least < INFINITY;
}

size_t mb_field_path(const mb_grid *grid, int moves, const double *field, mb_cell from,
                     uint8_t *path, size_t capacity) {
    size_t length = 0;
    for (mb_move move = MB_N; mb_field_move(grid, moves, field, from, &move); length++) {
        if (length < capacity)
            path[length] = (uint8_t)move;
        from = mb_step(from, move);
    }
    return length;
}
