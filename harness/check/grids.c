/* Small grids, random ones and the families. */
#include "check/makers.h"

#include "workload/ends.h"

#include <sys/param.h>

/* An exercise's number is the bit pattern of its walls, so a shape has 2^cells exercises. */
static const mb_cell tiny_shapes[] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {1, 4},
                                      {4, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2},
                                      {3, 3}, {3, 4}, {4, 3}, {4, 4}};

void tiniest_grid(exercise_draft *draft, size_t index) {
    const mb_cell *shape = tiny_shapes;
    for (; index >> shape->row * shape->col; shape++)
        index -= (size_t)1 << shape->row * shape->col;
    const int32_t cols = shape->col, cells = shape->row * cols;
    add_map(&draft->set, new_map(shape->row, cols, false));
    for (int32_t cell = 0; cell < cells; cell++)
        mb_set_free(draft->set.maps, cell / cols, cell % cols, !(index >> cell & 1));
    const bool asks_all = cells <= 9 || draft->choice->thorough;
    for (int i = 0; !asks_all && i < 3; i++)
        add_random_query(draft, 0, MB_MAX_SIDE);
    for (int32_t start = 0; asks_all && start < (draft->kind->gives_field ? 1 : cells); start++)
        for (int32_t goal = 0; goal < cells; goal++)
            add_query(&draft->set, (mb_cell){start / cols, start % cols},
                      (mb_cell){goal / cols, goal % cols});
}

/* A large prime scatters the numbers, so that the first few are already a fair sample. */
void tiny_grid(exercise_draft *draft, size_t index) {
    tiniest_grid(draft, TINIEST_GRIDS + index * 1000003 % TINY_GRIDS);
}

/* At most 6x6, where a rare fault is quick to find and easy to see. */
void small_grid(exercise_draft *draft, size_t index) {
    (void)index;
    scatter_walls(draft, draw_size(draft, 4, 6));
    add_queries(draft, 8);
}

void middling_grid(exercise_draft *draft, size_t index) {
    scatter_walls(draft, draw_size(draft, 1, index % 8 ? 16 : 48));
    add_queries(draft, 6);
}

void square_without_walls(exercise_draft *draft, size_t index) {
    const int32_t side = (int32_t)(index < 72 ? index + 1 : 73 + 11 * (index - 72));
    add_map(&draft->set, open_square(side));
    add_corner_query(&draft->set);
    add_corner_query(&draft->set);
}

/* The families take turns, but those of terrain only in a draft with costs. */
void family_maze(exercise_draft *draft, size_t index) {
    const mb_family *const *family = mb_families();
    while (((*family)->has_costs && !draft->has_costs) || index-- > 0)
        family = family[1] ? family + 1 : mb_families();
    add_generated(draft, *family, draw_size(draft, 1, draw_below(draft, 4) ? 40 : 150));
    add_queries(draft, 4);
}

/* Sides that straddle the edges of bytes, words and tiles, or on terrain those of blocks. One goal
 * is walled in. */
void straddling_grid(exercise_draft *draft, size_t index) {
    static const int32_t plain_sides[10] = {1, 7, 8, 9, 63, 64, 65, 511, 512, 513};
    static const int32_t terrain_sides[10] = {1, 15, 16, 17, 31, 32, 33, 64, 65, 257};
    const int32_t *sides = draft->has_costs ? terrain_sides : plain_sides;
    scatter_walls(draft, (mb_cell){sides[index / 10 % 10], sides[index % 10]});
    add_queries(draft, 1);
    const mb_cell sealed = any_cell(draft, 0);
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const mb_cell beside = mb_step(sealed, move);
        if (mb_is_free(draft->set.maps, beside.row, beside.col))
            set_cell_cost(draft->set.maps, beside.row, beside.col, 0);
    }
    add_query(&draft->set, draft->set.steps->start, sealed);
}

/* Where the rules differ most. Diagonal walls touch only at their corners, and so do the cells of
 * diagonal ways. The corners of pillars lie on common lines, so that any-angle paths graze them. */
typedef enum { DIAGONAL_WALLS, DIAGONAL_WAYS, PILLARS, PATTERN_COUNT } pattern;

static bool is_wall_in(pattern kind, int32_t period, int32_t row, int32_t col) {
    if (kind == PILLARS)
        return row % period == 0 && col % period < (period + 1) / 2;
    if (kind == DIAGONAL_WAYS)
        return (row + col) % period != 0 && (row - col) % period != 0;
    return (row + col) % period == 0;
}

/* A few cells are flipped, so that the pattern has gaps and exceptions. */
void patterned_grid(exercise_draft *draft, size_t index) {
    const int32_t longest = index % 4 == 3 ? 30 : 10;
    const mb_cell size = draw_size(draft, 2, index % 16 == 15 ? 140 : longest);
    const int32_t period = 2 + draw_below(draft, 4), noise = 4 << draw_below(draft, 5);
    const mb_cell offset = draw_size(draft, 0, period - 1);
    const bool is_mirrored = draw_below(draft, 2);
    mb_grid map = new_map(MIN(size.row, 70), size.col, false);
    for (int32_t row = 0; row < map.rows; row++)
        for (int32_t col = 0; col < map.cols; col++) {
            const bool is_wall =
                is_wall_in(index % PATTERN_COUNT, period, row + offset.row, col + offset.col);
            const bool is_flipped = draw_below(draft, noise) == 0;
            mb_set_free(&map, row, is_mirrored ? map.cols - 1 - col : col, is_wall == is_flipped);
        }
    add_map(&draft->set, map);
    add_queries(draft, 8);
}
