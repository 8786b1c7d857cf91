#include "textbook/sight.h"

static int32_t sign(int32_t value) {
    return (value > 0) - (value < 0);
}

/* Along a grid line, each edge needs a free cell on one side. */
static bool sees_along_line(const mb_grid *grid, mb_cell at, mb_cell to) {
    const int32_t down = sign(to.row - at.row), right = sign(to.col - at.col);
    while (is_free_towards(grid, at, down, right) ||
           is_free_towards(grid, at, down ? down : -1, right ? right : -1)) {
        at = (mb_cell){at.row + down, at.col + right};
        if (is_same_point(at, to))
            return true;
        if (is_pinch(grid, at))
            return false;
    }
    return false;
}

/* Walks the cells that the segment crosses. The sign of `lead` tells whether it leaves a cell by
 * the top or bottom, by a side, or exactly by a corner. */
static bool sees_across_cells(const mb_grid *grid, mb_cell from, mb_cell to) {
    const int32_t down = sign(to.row - from.row), right = sign(to.col - from.col);
    const int32_t rows = abs(to.row - from.row), cols = abs(to.col - from.col);
    const mb_cell last = {to.row - (down > 0), to.col - (right > 0)};
    mb_cell cell = {from.row - (down < 0), from.col - (right < 0)};
    for (int32_t lead = rows - cols; mb_is_free(grid, cell.row, cell.col);) {
        if (is_same_point(cell, last))
            return true;
        if (lead == 0 && !mb_is_free(grid, cell.row + down, cell.col) &&
            !mb_is_free(grid, cell.row, cell.col + right))
            return false;
        const bool changes_row = lead >= 0, changes_col = lead <= 0;
        cell = (mb_cell){cell.row + changes_row * down, cell.col + changes_col * right};
        lead += changes_col * rows - changes_row * cols;
    }
    return false;
}

static bool leaves_by_wrong_side(const mb_grid *grid, mb_cell end, mb_cell towards) {
    return (towards.row < end.row || towards.col < end.col) && is_pinch(grid, end);
}

bool mb_sees(const mb_grid *grid, mb_cell from, mb_cell to) {
    if (leaves_by_wrong_side(grid, from, to) || leaves_by_wrong_side(grid, to, from))
        return false;
    return from.row == to.row || from.col == to.col ? sees_along_line(grid, from, to)
                                                    : sees_across_cells(grid, from, to);
}
