#include "view/field.h"

#include "csv/table.h"
#include "view/drawing.h"

#include <mazebench/field.h>

enum { DECIMALS = 6 }; /* as many as the length of a diagonal may have */

void print_field(FILE *stream, const maze *given, const double *field) {
    const mb_cell size = user_size(given);
    for (mb_cell at = {0, 0}; at.row < size.row; at.row++)
        for (at.col = 0; at.col < size.col; at.col++) {
            const double cost = field[cell_index(&given->grid, to_grid_cell(given, at))] /
                                grid_moves_per_move(given);
            if (isinf(cost))
                fputs_unlocked("inf", stream);
            else
                write_real(stream, cost, DECIMALS);
            putc_unlocked(at.col + 1 < size.col ? ',' : '\n', stream);
        }
}

void draw_field_arrows(FILE *stream, const solved_maze *solved) {
    const mb_grid grid = under_rule(solved->given->grid, solved->rule);
    arrow_map arrows;
    open_arrow_map(&grid, &arrows);
    for (mb_cell at = {0, 0}; at.row < grid.rows; at.row++)
        for (at.col = 0; at.col < grid.cols; at.col++) {
            mb_move move;
            if (mb_field_move(&grid, solved->rule.moves, solved->solutions->answer.field, at,
                              &move))
                *move_at(&arrows, at) = (uint8_t)(move + 1);
        }
    const scene shown = scene_of(solved->given, solved->solutions);
    draw_arrows(stream, &shown, &arrows);
}

void shade_by_cost(const maze *given, int32_t blocks, solution *found) {
    const mb_grid *grid = &given->grid;
    const double *field = found->answer.field;
    double highest = 0;
    for (size_t i = 0; i < cell_count(grid); i++)
        highest = isfinite(field[i]) && field[i] > highest ? field[i] : highest;
    exploration *explored = &found->explored;
    open_exploration(grid, blocks, explored);
    explored->last_turn = SHADES;
    for (mb_cell at = {0, 0}; at.row < grid->rows; at.row++)
        for (at.col = 0; at.col < grid->cols; at.col++) {
            const double cost = field[cell_index(grid, at)];
            if (isfinite(cost))
                *turn_of(explored, at) =
                    1 + (uint32_t)fmin(SHADES * cost / fmax(highest, 1), SHADES - 1);
        }
    found->highest_cost = highest / grid_moves_per_move(given);
}
