#include "view/field.h"

#include "csv/table.h"
#include "view/drawing.h"

#include <mazebench/field.h>

enum { DECIMALS = 6 }; /* as many as the length of a diagonal may have */

void print_field(FILE *stream, const solved_maze *solved) {
    const maze *given = &solved->given;
    const double *field = solved->solutions->answer.field;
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
    const movement_rule rule = solved->asked.rule;
    const mb_grid grid = under_rule(solved->given.grid, rule);
    const block_map arrows = new_block_map(&grid, 1);
    mb_move move;
    for (mb_cell at = {0, 0}; at.row < grid.rows; at.row++)
        for (at.col = 0; at.col < grid.cols; at.col++)
            if (mb_field_move(&grid, rule.moves, solved->solutions->answer.field, at, &move))
                *byte_at(&arrows, at) = (uint8_t)(move + 1);
    draw_arrows(stream, &solved->solutions->drawn, &arrows);
}

void shade_by_cost(const solved_maze *solved, int32_t block) {
    const mb_grid *grid = &solved->given.grid;
    solution *found = solved->solutions;
    const double *field = found->answer.field;
    double highest = 0;
    for (size_t i = 0; i < cell_count(grid); i++)
        highest = isfinite(field[i]) && field[i] > highest ? field[i] : highest;
    const block_map bands = new_block_map(grid, block);
    for (mb_cell at = {0, 0}; at.row < grid->rows; at.row++)
        for (at.col = 0; at.col < grid->cols; at.col++) {
            const double cost = field[cell_index(grid, at)];
            if (isfinite(cost))
                *byte_at(&bands, at) = (uint8_t)fmin(1 + SHADES * cost / fmax(highest, 1), SHADES);
            else if (mb_is_free(grid, at.row, at.col))
                found->has_cut_off_floor = true;
        }
    found->drawn.explored = (exploration){.stages = bands, .stage_length = 1, .length = SHADES};
    found->highest_cost = highest / grid_moves_per_move(&solved->given);
}
