/* Exercises that pass the limits which solvers build in. */
#include "check/makers.h"

#include "system/memory.h"
#include "workload/ends.h"

/* Coordinates, costs and depths that pass 15, 16 and 17 bits. */
static const struct {
    const char *family;
    mb_cell size;
} long_mazes[LONG_MAZES] = {{"open", {1, MB_MAX_SIDE}}, {"open", {MB_MAX_SIDE, 1}},
                            {"random", {3, 33000}},     {"random", {33000, 3}},
                            {"braid", {9, 5000}},       {"rooms", {5000, 9}},
                            {"spiral", {515, 515}}};

void long_maze(exercise_draft *draft, size_t index) {
    add_generated(draft, mb_find_family(long_mazes[index].family), long_mazes[index].size);
    ask_both_ways(draft, (mb_cell){0, 0}, last_cell(draft->set.maps));
}

/* A state that stamps cells with a query's number meets its old stamps when that number wraps. So
 * a long query recurs after 2^k - 1 or 2^k queries, the others of which stay in one corner. */
void wrapping_stamps(exercise_draft *draft, size_t index) {
    add_map(&draft->set, open_square(5));
    const size_t period = ((size_t)4 << index / 2) - 1 + index % 2;
    for (size_t i = 0; i <= period; i++)
        add_query(&draft->set, (mb_cell){0, 0}, i % period ? (mb_cell){0, 1} : (mb_cell){4, 4});
}

/* Costs that add up past 31 and 32 bits. */
void costly_terrain(exercise_draft *draft, size_t index) {
    long_maze(draft, index ? COUNT_OF(long_mazes) - 1 : 0);
    draw_costs(draft, draft->set.maps, (cost_choice){65000, 1, 536});
}

/* Ends that are two cells apart, and joined only by way of the far end of the map. */
void long_u(exercise_draft *draft, size_t index) {
    const int32_t depth = index < 4 ? 1500 : MB_MAX_SIDE, near = index % 2 ? depth - 1 : 0;
    const bool is_upright = index / 2 % 2;
    mb_grid map = is_upright ? new_map(depth, 3, false) : new_map(3, depth, false);
    for (int32_t along = 0; along < depth; along++)
        for (int32_t across = 0; across < 3; across++)
            mb_set_free(&map, is_upright ? along : across, is_upright ? across : along,
                        across != 1 || along == depth - 1 - near);
    add_map(&draft->set, map);
    add_query(&draft->set, is_upright ? (mb_cell){near, 0} : (mb_cell){0, near},
              is_upright ? (mb_cell){near, 2} : (mb_cell){2, near});
}

/* Staircases between diagonal walls, joined at alternate ends. The path covers two thirds of the
 * map, where straight corridors allow only half. */
void staircases(exercise_draft *draft, size_t index) {
    const int32_t side = 12 << 2 * index;
    mb_grid map = new_map(side, side, false);
    for (int32_t row = 0; row < side; row++)
        for (int32_t col = 0; col < side; col++) {
            const bool is_gap =
                (row + col) / 3 % 2 ? row == 0 || col == side - 1 : col == 0 || row == side - 1;
            mb_set_free(&map, row, col, (row + col) % 3 != 2 || is_gap);
        }
    add_map(&draft->set, map);
    ask_both_ways(draft, (mb_cell){0, 0}, last_cell(&map));
}

/* A square of lanes, joined at alternate ends. */
static mb_grid winding_lanes(int32_t side, int32_t width, bool has_costs) {
    mb_grid map = open_map(side, side, has_costs);
    for (int32_t row = width, lane = 0; row < side - 1; row += width + 1, lane++)
        for (int32_t col = lane % 2; col < side - 1 + lane % 2; col++)
            set_cell_cost(&map, row, col, 0);
    return map;
}

/* No estimate helps here, so a search expands nearly every cell: 5 million in the fourth. */
void growing_maze(exercise_draft *draft, size_t index) {
    add_map(&draft->set, winding_lanes(290 << index, 15, false));
    add_corner_query(&draft->set);
}

/* All along a way that costs over 2^32, a costly gate is followed by a costly cell with a cheap way
 * round. So wherever a queue's keys wrap, the search takes a wrong turn.
 *
 *     1 C 1 C 1 C 1 C
 *     1 1 1 # 1 1 1 #
 *
 * In the second exercise the way round saves only 1, which keys rounded to a float cannot tell. */
void costly_forks(exercise_draft *draft, size_t index) {
    const uint16_t fork_cost = index ? 4 : MB_MAX_COST;
    mb_grid map = winding_lanes(index ? 303 : 903, 2, true);
    for (int32_t row = 0; row < map.rows - 1; row += 3)
        for (int32_t col = 1; col < map.cols; col += 2) {
            mb_set_cost(&map, row, col, col % 4 == 1 ? fork_cost : MB_MAX_COST);
            mb_set_cost(&map, row + 1, col, col % 4 == 1);
        }
    add_map(&draft->set, map);
    add_query(&draft->set, (mb_cell){0, 0}, (mb_cell){map.rows - 3, map.cols - 1});
}
