/* Exercises in which what came before matters: other maps, and edits. */
#include "check/makers.h"

#include "system/memory.h"
#include "workload/ends.h"

#include <sys/param.h>

/* Maps held at once, of one size or of several. The first terrain has no cheap cell, so that what
 * is learnt from it overestimates on the others. */
void held_mazes(exercise_draft *draft, size_t index) {
    const int32_t longest = index % 8 < 6 ? 14 : 102;
    const mb_cell size = draw_size(draft, 3, longest);
    for (size_t i = 0; i < 2 + index % 3; i++)
        scatter_walls(draft, index % 2 ? size : draw_size(draft, 3, longest));
    if (draft->has_costs)
        draw_costs(draft, draft->set.maps, (cost_choice){200, 1, 50});
    add_queries(draft, 4);
}

/* Mostly at the border, or beside a multiple of 8, 16, 32 or 64. */
static int32_t edge_place(exercise_draft *draft, int32_t side) {
    const int32_t place = draw_below(draft, side + 8), unit = 8 << draw_below(draft, 4);
    const int32_t edge = place / unit * unit - draw_below(draft, 3);
    return side <= 8 || draw_below(draft, 4) == 0 ? place % side : MAX(MIN(edge, side - 1), 0);
}

static int32_t edit_side(exercise_draft *draft, int32_t most) {
    const int32_t longest = draw_below(draft, 8) ? 3 : 130;
    return 1 + draw_below(draft, MIN(longest, most));
}

/* Closes a rectangle, opens it, or some of each. New costs may be below or above all others. */
static void add_edit_at(exercise_draft *draft, mb_grid *current, mb_cell first) {
    static const uint32_t costs[] = {1, 2, 50, 255, 256, MB_MAX_COST};
    const int32_t rows = edit_side(draft, current->rows - first.row),
                  cols = edit_side(draft, current->cols - first.col);
    const int32_t open_halves = draw_below(draft, 3);
    const uint32_t cost = costs[draw_below(draft, COUNT_OF(costs))];
    mb_grid cells = new_map(rows, cols, current->costs);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            set_cell_cost(&cells, row, col, draw_below(draft, 2) < open_halves ? cost : 0);
    paste_map(current, first, &cells);
    add_edit(&draft->set, first, cells);
}

/* A query across a place is asked before and after that is edited, which finds stale answers. A far
 * query in between finds what was not brought up to date. */
void edited_maze(exercise_draft *draft, size_t index) {
    static const int32_t sides[] = {2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 63, 64, 65, 129, 130};
    const int32_t choices = index % 4 == 3 ? COUNT_OF(sides) : 10;
    const int32_t rows = sides[draw_below(draft, choices)],
                  cols = sides[draw_below(draft, COUNT_OF(sides))];
    scatter_walls(draft, (mb_cell){index % 64 == 62 ? 514 : rows, index % 64 == 61 ? 514 : cols});
    if (draft->has_costs)
        draw_costs(draft, draft->set.maps, (cost_choice){50, 1, index % 2 ? 1 : 20});
    mb_grid current = copy_map(draft->set.maps);
    for (int round = 0; round < 8; round++) {
        const int32_t row = edge_place(draft, current.rows), col = edge_place(draft, current.cols);
        const mb_cell place = {row, col}, start = cell_near(&current, &draft->random, place, 4),
                      goal = cell_near(&current, &draft->random, place, 4);
        add_query(&draft->set, start, goal);
        add_edit_at(draft, &current, place);
        if (round % 4 == 3)
            add_edit_at(draft, &current, any_cell(draft, 0));
        add_query(&draft->set, start, goal);
        add_random_query(draft, 0, MB_MAX_SIDE);
    }
    mb_grid_destroy(&current);
}
