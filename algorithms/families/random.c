/* Every cell is a wall by its own throw, except for the 2x2 blocks at the two ends, where one
 * throw would often decide the whole query. A grid that is solvable stays as it fell. In any other,
 * single walls are dug out, each at the point nearest the goal that could be reached. */
#include "families/chance.h"
#include "families/rectangle.h"

#include <sys/param.h>

/* Compares 64 random fractions with `density` / 2^63 at once, bit by bit from the top, until each
 * has differed from it: about eight random words. */
static uint64_t throw_walls(uint64_t density, mb_chance *chance) {
    uint64_t walls = -(density >> 63), undecided = UINT64_MAX;
    for (uint64_t rest = density << 1; undecided && rest; rest <<= 1) {
        const uint64_t differing = undecided & mb_random_word(chance);
        walls |= differing & -(rest >> 63);
        undecided ^= differing;
    }
    return walls;
}

static int32_t progress(mb_cell cell) {
    return cell.row + cell.col;
}

/* Walks round the region of `from` with the right hand on the wall, taking all cells of less
 * progress for walls. The goal is a corner, so if it is in the region it is on this walk. */
static mb_cell furthest_reachable(const mb_grid *grid, mb_cell from) {
    static const mb_move anticlockwise[] = {MB_S, MB_E, MB_N, MB_W};
    const int32_t goal = progress(mb_last_cell(grid));
    mb_cell at = from, furthest = from;
    unsigned facing = 0;
    do {
        const mb_cell ahead = mb_step(at, anticlockwise[facing]);
        const bool is_open =
            mb_is_free(grid, ahead.row, ahead.col) && progress(ahead) >= progress(from);
        at = is_open ? ahead : at;
        facing = (facing + (is_open ? 3 : 1)) % 4;
        if (progress(at) > progress(furthest))
            furthest = at;
    } while (progress(furthest) < goal &&
             (at.row != from.row || at.col != from.col || facing != 0));
    return furthest;
}

/* Each walk begins past the reach of the last, so all of them together are linear in the grid. */
static void dig_through(mb_grid *grid, mb_chance *chance) {
    const mb_cell goal = mb_last_cell(grid);
    mb_cell at = furthest_reachable(grid, (mb_cell){0, 0});
    while (progress(at) < progress(goal)) {
        const uint32_t steps_left = (uint32_t)(progress(goal) - progress(at));
        const bool goes_south = mb_random_below(chance, steps_left) < (uint32_t)(goal.row - at.row);
        at = mb_step(at, goes_south ? MB_S : MB_E);
        mb_set_free(grid, at.row, at.col, true);
        at = furthest_reachable(grid, at);
    }
}

static mb_status carve(mb_grid *grid, const mb_recipe *recipe) {
    mb_chance chance = mb_chance_from(recipe->seed);
    const uint64_t density = (uint64_t)(recipe->density * 0x1p63);
    for (int32_t row = 0; row < grid->rows; row++) {
        uint64_t *words = grid->bits + (size_t)row * grid->stride;
        for (size_t i = 0; i < grid->stride; i++)
            words[i] = ~throw_walls(density, &chance);
        words[grid->stride - 1] &= mb_last_word_mask(grid);
    }
    const mb_cell goal = mb_last_cell(grid), inward = {MIN(goal.row, 1), MIN(goal.col, 1)};
    mb_free_rectangle(grid, (mb_cell){0, 0}, inward);
    mb_free_rectangle(grid, goal, (mb_cell){goal.row - inward.row, goal.col - inward.col});
    dig_through(grid, &chance);
    return MB_OK;
}

const mb_family mb_family_random = {.name = "random",
                                    .summary = "scattered walls; random:0.3 sets their share",
                                    .default_density = 0.15,
                                    .carve = carve};
