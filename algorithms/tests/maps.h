/* Seeded maps, rules and edits for the tests of searches and fields. */
#pragma once

#include <mazebench/mazebench.h>

#include "families/rng.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static inline const mb_algorithm *find_at(mb_isa isa, const char *name) {
    const mb_algorithm *const *each = mb_algorithms(isa);
    while (strcmp((*each)->name, name) != 0)
        each++;
    return *each;
}

static inline bool is_legal(const mb_grid *grid, mb_cell from, mb_move move) {
    const mb_cell to = mb_step(from, move);
    const int free_sides = mb_is_free(grid, from.row, to.col) + mb_is_free(grid, to.row, from.col);
    static const int needed[] = {
        [MB_CORNERS_NEVER] = 2, [MB_CORNERS_CUT] = 1, [MB_CORNERS_SQUEEZE] = 0};
    return mb_is_free(grid, to.row, to.col) && free_sides >= needed[grid->corners];
}

static inline double diagonal_length(const mb_grid *grid) {
    const mb_diagonal length = grid->diagonal;
    return length.denominator ? (double)length.numerator / length.denominator : MB_SQRT2;
}

static inline int32_t below(mb_rng *rng, int32_t bound) {
    return (int32_t)mb_random_below(rng, (uint32_t)bound);
}

static inline mb_cell any_cell(const mb_grid *grid, mb_rng *rng) {
    const int32_t row = below(rng, grid->rows);
    return (mb_cell){row, below(rng, grid->cols)};
}

static inline mb_grid generated(const char *family, int32_t rows, int32_t cols, mb_rng *rng) {
    mb_recipe recipe = {.rows = rows, .cols = cols, .seed = mb_random_word(rng)};
    recipe.density = below(rng, 5) / 10.0;
    mb_grid grid;
    assert_int_equal(mb_generate(mb_find_family(family), &recipe, &grid), MB_OK);
    return grid;
}

/* Gives each free cell a cost in the range, or else one of its two ends. */
static inline void draw_costs(mb_grid *grid, int32_t least, int32_t most, bool only_ends,
                              mb_rng *rng) {
    assert_int_equal(mb_grid_add_costs(grid), MB_OK);
    for (size_t i = 0; i < (size_t)grid->rows * (size_t)grid->cols; i++) {
        const int32_t extra =
            only_ends ? below(rng, 2) * (most - least) : below(rng, most - least + 1);
        grid->costs[i] = grid->costs[i] ? (uint16_t)(least + extra) : 0;
    }
}

/* Half of the diagonals are √2. */
static inline void draw_rule(mb_grid *grid, mb_rng *rng) {
    static const mb_diagonal lengths[] = {{1, 1}, {2, 1}, {3, 2}, {141, 100}, {1999999, 1000000}};
    grid->corners = (mb_corners)below(rng, MB_CORNERS_SQUEEZE + 1);
    if (below(rng, 2))
        grid->diagonal = lengths[below(rng, sizeof lengths / sizeof *lengths)];
}

/* Any family under any rule, often with other costs, and with cells flipped so that corridors meet
 * open ground and some goals are cut off. */
static inline mb_grid any_map(int32_t most_side, mb_rng *rng) {
    static const char *const families[] = {"open",  "random", "random", "backtracker", "prim",
                                           "braid", "rooms",  "spiral", "hills",       "patches"};
    static const int32_t ranges[][2] = {
        {1, 2},     {1, 9},           {5, 7},
        {1, 255},   {300, 400},       {1, 3000},
        {1, 45000}, {1, MB_MAX_COST}, {MB_MAX_COST - 1, MB_MAX_COST}};
    const int32_t rows = 1 + below(rng, most_side), cols = 1 + below(rng, most_side);
    mb_grid grid =
        generated(families[below(rng, sizeof families / sizeof *families)], rows, cols, rng);
    for (int32_t flips = grid.costs ? 0 : below(rng, 3) * rows * cols / 150; flips > 0; flips--) {
        const mb_cell at = any_cell(&grid, rng);
        mb_set_free(&grid, at.row, at.col, !mb_is_free(&grid, at.row, at.col));
    }
    if (below(rng, 4) > 0) {
        const int32_t *range = ranges[below(rng, sizeof ranges / sizeof *ranges)];
        draw_costs(&grid, range[0], range[1], below(rng, 2), rng);
    }
    draw_rule(&grid, rng);
    return grid;
}

/* Half of the rows and columns are ones that two blocks share. */
static inline mb_cell cell_near_sides(const mb_grid *grid, mb_rng *rng) {
    mb_cell cell = any_cell(grid, rng);
    cell.row -= below(rng, 2) * (cell.row % 15);
    cell.col -= below(rng, 2) * (cell.col % 15);
    return cell;
}
