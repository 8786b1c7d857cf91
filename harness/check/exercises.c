#include "check/exercises.h"

#include "check/steps.h"
#include "system/memory.h"
#include "workload/ends.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

static int32_t below(exercise_draft *draft, int32_t bound) {
    return rng_below(&draft->random, bound);
}

/* Queries */

static mb_cell any_cell(exercise_draft *draft) {
    return cell_near(draft->set.maps, &draft->random, (mb_cell){0, 0}, MB_MAX_SIDE);
}

/* A counter of S and E moves mostly gets a goal that they can lead to. A field often gets several
 * goals, which may be walls or lie on each other. */
static void add_random_query(exercise_draft *draft, int32_t reach) {

    const mb_cell start = any_cell(draft);
    const mb_cell goal = cell_near(draft->set.maps, &draft->random, start, reach);
    const int32_t goals = kind_of(draft->choice->asked)->gives_field ? below(draft, 8) - 2 : 0;
    for (int32_t i = 0; i < goals; i++)
        add_goal(&draft->set,
                 cell_near(draft->set.maps, &draft->random, goal, i % 2 ? MB_MAX_SIDE : 2));
    if (kind_of(draft->choice->asked)->goes_south_east && below(draft, 4) > 0)
        add_query(&draft->set, (mb_cell){MIN(start.row, goal.row), MIN(start.col, goal.col)},
                  (mb_cell){MAX(start.row, goal.row), MAX(start.col, goal.col)});
    else
        add_query(&draft->set, start, goal);
}

/* Ends with the first query again, which must then cost the same work. */
static void add_queries(exercise_draft *draft, int far_queries) {
    query_set *set = &draft->set;
    const mb_cell last = last_cell(set->maps);
    add_random_query(draft, 20);
    add_corner_query(set);
    add_random_query(draft, 1);
    for (int i = 0; i < far_queries; i++)
        add_random_query(draft, MB_MAX_SIDE);
    const int32_t row = last.row * below(draft, 2), col = last.col * below(draft, 2);
    add_query(set, (mb_cell){row, col}, (mb_cell){last.row - row, last.col - col});
    const query_step first = *set->steps;
    add_query(set, first.start, first.goal);
}

static void cross_both_ways(exercise_draft *draft) {
    add_corner_query(&draft->set);
    add_query(&draft->set, last_cell(draft->set.maps), (mb_cell){0, 0});
}

/* Deals out the steps of a set's maps at random, keeping the order on each map. */
static void interleave(exercise_draft *draft) {
    query_set *set = &draft->set;
    OWNED query_step *dealt = allocate(set->count, sizeof *dealt);
    OWNED size_t *next = allocate(set->map_count, sizeof *next);
    for (size_t i = set->count; i-- > 0;)
        next[set->steps[i].map] = i;
    for (size_t count = 0; count < set->count;) {
        const size_t map =
            count < set->map_count ? count : (size_t)below(draft, (int32_t)set->map_count);
        if (next[map] < set->count && set->steps[next[map]].map == map)
            dealt[count++] = set->steps[next[map]++];
    }
    memcpy(set->steps, dealt, set->count * sizeof *dealt);
}

/* Moves the maps and steps of `part` to the end of the exercise, and its random numbers on. */
static void join(exercise_draft *draft, exercise_draft *part) {
    add_steps(&draft->set, &part->set, NULL);
    clear_query_set(&part->set);
    draft->random = part->random;
}

static exercise_draft new_part(const exercise_draft *draft) {
    return (exercise_draft){{.rule = draft->set.rule}, draft->random, draft->choice};
}

/* Maps */

static void scatter_walls(exercise_draft *draft, int32_t rows, int32_t cols) {
    static const int32_t percentages[] = {2, 10, 15, 20, 25, 30, 35, 40};
    const int32_t percent = percentages[below(draft, COUNT_OF(percentages))];
    mb_grid map = new_map(rows, cols, false);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            mb_set_free(&map, row, col, below(draft, 100) >= percent);
    add_map(&draft->set, map);
}

static void generate(exercise_draft *draft, const mb_family *family, int32_t rows, int32_t cols) {
    const mb_recipe recipe = {.rows = rows,
                              .cols = cols,
                              .seed = rng_next(&draft->random),
                              .density = family->default_density};
    mb_grid map;
    if (mb_generate(family, &recipe, &map) != MB_OK)
        out_of_memory();
    add_map(&draft->set, map);
}

/* Each free cell costs `least`, and a multiple of `step` below `steps` more. */
typedef struct {
    int32_t least, step, steps;
} cost_range;

static void add_costs(exercise_draft *draft, cost_range range) {
    mb_grid *map = draft->set.maps;
    if (mb_grid_add_costs(map) != MB_OK)
        out_of_memory();
    for (size_t i = 0; i < cell_count(map); i++)
        if (map->costs[i])
            map->costs[i] = (uint16_t)(range.least + range.step * below(draft, range.steps));
}

static void add_any_costs(exercise_draft *draft) {
    static const cost_range ranges[] = {{1, 1, 9},    {1, 1, 2},     {1, 65534, 2}, {1, 1, 65535},
                                        {250, 1, 12}, {65530, 1, 6}, {1, 1, 1},     {3, 20, 3}};
    add_costs(draft, ranges[below(draft, COUNT_OF(ranges))]);
}

/* Stages */

/* An exercise's number is the bit pattern of its walls, so a shape has 2^cells exercises. */
static const mb_cell tiny_shapes[] = {{1, 1}, {1, 2}, {2, 1}, {1, 3}, {3, 1}, {1, 4},
                                      {4, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2},
                                      {3, 3}, {3, 4}, {4, 3}, {4, 4}};
enum {
    TINIEST_GRIDS = 2 + 2 * 4 + 2 * 8 + 3 * 16 + 2 * 64,
    TINY_GRIDS = 2 * 256 + 512 + 2 * 4096 + 65536
};

static void tiniest_grid(exercise_draft *draft, size_t index) {
    const mb_cell *shape = tiny_shapes;
    for (; index >> shape->row * shape->col; shape++)
        index -= (size_t)1 << shape->row * shape->col;
    const int32_t cols = shape->col, cells = shape->row * cols;
    add_map(&draft->set, new_map(shape->row, cols, false));
    for (int32_t cell = 0; cell < cells; cell++)
        mb_set_free(draft->set.maps, cell / cols, cell % cols, !(index >> cell & 1));
    const bool asks_all = cells <= 9 || draft->choice->thorough;
    for (int i = 0; !asks_all && i < 3; i++)
        add_random_query(draft, MB_MAX_SIDE);
    for (int32_t start = 0;
         asks_all && start < (kind_of(draft->choice->asked)->gives_field ? 1 : cells); start++)
        for (int32_t goal = 0; goal < cells; goal++)
            add_query(&draft->set, (mb_cell){start / cols, start % cols},
                      (mb_cell){goal / cols, goal % cols});
}

static void tiny_grid(exercise_draft *draft, size_t index) {
    tiniest_grid(draft, TINIEST_GRIDS + index);
}

/* At most 6x6, where a rare fault is quick to find and easy to see. */
static void small_grid(exercise_draft *draft, size_t index) {
    (void)index;
    const int32_t rows = 4 + below(draft, 3), cols = 4 + below(draft, 3);
    scatter_walls(draft, rows, cols);
    add_queries(draft, 8);
}

static void middling_grid(exercise_draft *draft, size_t index) {
    const int32_t longest = index % 8 ? 16 : 48;
    const int32_t rows = 1 + below(draft, longest), cols = 1 + below(draft, longest);
    scatter_walls(draft, rows, cols);
    add_queries(draft, 6);
}

static void square_without_walls(exercise_draft *draft, size_t index) {
    const int32_t side = (int32_t)(index < 72 ? index + 1 : 73 + 11 * (index - 72));
    add_map(&draft->set, open_square(side));
    add_corner_query(&draft->set);
    add_corner_query(&draft->set);
}

static void maze_of_nth_family(exercise_draft *draft, size_t n, bool has_costs) {
    const mb_family *const *family = mb_families();
    while ((*family)->has_costs != has_costs || n-- > 0)
        family = family[1] ? family + 1 : mb_families();
    const int32_t longest = below(draft, 4) ? 40 : 150;
    const int32_t rows = 1 + below(draft, longest), cols = 1 + below(draft, longest);
    generate(draft, *family, rows, cols);
    add_queries(draft, 4);
}

static void family_maze(exercise_draft *draft, size_t index) {
    maze_of_nth_family(draft, index, false);
}

/* Sides that straddle the edges of bytes, words and tiles, with one goal walled in. */
static void straddling_grid(exercise_draft *draft, size_t index) {
    static const int32_t sides[10] = {1, 7, 8, 9, 63, 64, 65, 511, 512, 513};
    scatter_walls(draft, sides[index / 10 % 10], sides[index % 10]);
    add_queries(draft, 1);
    const mb_cell sealed = any_cell(draft);
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const mb_cell beside = mb_step(sealed, move);
        if (mb_is_free(draft->set.maps, beside.row, beside.col))
            mb_set_free(draft->set.maps, beside.row, beside.col, false);
    }
    add_query(&draft->set, draft->set.steps->start, sealed);
}

/* Coordinates, costs and depths that pass 15, 16 and 17 bits. */
static const struct {
    const char *family;
    int32_t rows, cols;
} long_mazes[] = {{"open", 1, MB_MAX_SIDE}, {"open", MB_MAX_SIDE, 1}, {"random", 3, 33000},
                  {"random", 33000, 3},     {"braid", 9, 5000},       {"rooms", 5000, 9},
                  {"spiral", 515, 515}};

static void long_maze(exercise_draft *draft, size_t index) {
    generate(draft, mb_find_family(long_mazes[index].family), long_mazes[index].rows,
             long_mazes[index].cols);
    cross_both_ways(draft);
}

/* A state that stamps cells with a query's number meets its old stamps when that number wraps. So
 * a long query recurs after 2^k - 1 or 2^k queries, the others of which stay in one corner. */
static void wrapping_stamps(exercise_draft *draft, size_t index) {
    generate(draft, mb_find_family("open"), 5, 5);
    const size_t period = ((size_t)4 << index / 2) - 1 + index % 2;
    for (size_t i = 0; i <= period; i++)
        add_query(&draft->set, (mb_cell){0, 0}, i % period ? (mb_cell){0, 1} : (mb_cell){4, 4});
}

enum { NEAR_TIES = 7 * 3, TERRAIN_NEAR_TIES = 8 * 3 };

static void carve(mb_grid *map, mb_cell from, mb_cell to) {
    for (int32_t row = from.row; row <= to.row; row++)
        for (int32_t col = from.col; col <= to.col; col++)
            mb_set_free(map, row, col, true);
}

static void ask_both_ways(query_set *set, mb_cell one, mb_cell other) {
    add_query(set, one, other);
    add_query(set, other, one);
}

/* After a common prefix, the upper route has one diagonal in each 2x2 block, and the lower one two
 * more straight moves in each bump:
 *
 *     ###....#......#
 *     ###.#.....#....
 *     S...##########G
 *     ###.#...######.
 *     ###...#........
 *
 * Two routes between the same cells differ by an even number of straight moves, so 29 diagonals
 * against 41 appear twice over. The cheaper side alternates from one pair to the next. */
static void near_tie(exercise_draft *draft, size_t index) {
    static const struct {
        int32_t diagonals, straights;
    } ties[] = {{17, 24}, {41, 58}, {58, 82}, {239, 338}, {99, 140}, {1393, 1970}, {577, 816}};
    static const int32_t prefixes[] = {0, 5000, 40000};
    const int32_t diagonals = ties[index % COUNT_OF(ties)].diagonals, last_row = diagonals % 2;
    const int32_t bumps = (ties[index % COUNT_OF(ties)].straights - diagonals - last_row) / 2;
    const int32_t fork = prefixes[index / COUNT_OF(ties)], end = fork + 3 * diagonals + 2;
    mb_grid map = new_map(5, end + 1, false);
    carve(&map, (mb_cell){2, 0}, (mb_cell){2, fork});
    carve(&map, (mb_cell){0, fork}, (mb_cell){4, fork});
    carve(&map, (mb_cell){4, fork}, (mb_cell){4, end});
    carve(&map, (mb_cell){last_row, end}, (mb_cell){4, end});
    for (int32_t i = 0, col = fork + 1; i <= diagonals; i++, col += 3) {
        mb_set_free(&map, i % 2, col, true);
        if (i < diagonals)
            carve(&map, (mb_cell){0, col + 1}, (mb_cell){1, col + 2});
    }
    for (int32_t i = 0, col = fork + 2; i < bumps; i++, col += 4) {
        carve(&map, (mb_cell){3, col}, (mb_cell){3, col + 2});
        mb_set_free(&map, 4, col + 1, false);
    }
    add_map(&draft->set, map);
    ask_both_ways(&draft->set, (mb_cell){2, 0}, (mb_cell){2, end});
}

/* After a costly prefix, a diagonal into a goal of cost c, or two straight moves by a cell of cost
 * a. These nearly tie when a and c are Pell numbers in a row. */
static void terrain_near_tie(exercise_draft *draft, size_t index) {
    static const uint16_t pell[] = {29, 70, 169, 408, 985, 2378, 5741, 13860, 33461};
    static const int32_t prefixes[] = {0, 30, 1000};
    const size_t pairs = COUNT_OF(pell) - 1;
    const int32_t fork = prefixes[index / pairs];
    mb_grid map = new_map(2, fork + 2, true);
    for (int32_t col = 0; col <= fork; col++)
        mb_set_cost(&map, 0, col, UINT16_MAX);
    mb_set_cost(&map, 1, fork, UINT16_MAX);
    mb_set_cost(&map, 0, fork + 1, pell[index % pairs]);
    mb_set_cost(&map, 1, fork + 1, pell[index % pairs + 1]);
    add_map(&draft->set, map);
    ask_both_ways(&draft->set, (mb_cell){0, 0}, last_cell(&map));
}

static void small_terrain(exercise_draft *draft, size_t index) {
    (index % 4 ? small_grid : middling_grid)(draft, index / 4);
    add_any_costs(draft);
}

static void family_terrain(exercise_draft *draft, size_t index) {
    maze_of_nth_family(draft, index / 2, index % 2);
    if (index % 2 == 0)
        add_any_costs(draft);
}

static void straddling_terrain(exercise_draft *draft, size_t index) {
    static const int32_t sides[10] = {1, 15, 16, 17, 31, 32, 33, 64, 65, 257};
    scatter_walls(draft, sides[index / 10 % 10], sides[index % 10]);
    add_queries(draft, 1);
    add_any_costs(draft);
}

/* Costs that add up past 31 and 32 bits. */
static void costly_terrain(exercise_draft *draft, size_t index) {
    long_maze(draft, index ? COUNT_OF(long_mazes) - 1 : 0);
    add_costs(draft, (cost_range){65000, 1, 536});
}

/* Maps held at once, of one size or of several. The first terrain has no cheap cell, so that what
 * is learnt from it overestimates on the others. */
static void add_held_maps(exercise_draft *draft, size_t index, bool has_costs) {
    const int32_t longest = index % 8 < 6 ? 12 : 100;
    mb_cell size = {0};
    for (size_t i = 0; i < 2 + index % 3; i++) {
        exercise_draft part = new_part(draft);
        if (i == 0 || index % 2 == 0) {
            size.row = 3 + below(&part, longest);
            size.col = 3 + below(&part, longest);
        }
        scatter_walls(&part, size.row, size.col);
        add_queries(&part, 4);
        if (has_costs && i == 0)
            add_costs(&part, (cost_range){200, 1, 50});
        else if (has_costs)
            add_any_costs(&part);
        join(draft, &part);
    }
    interleave(draft);
}

static void held_mazes(exercise_draft *draft, size_t index) {
    add_held_maps(draft, index, false);
}

static void held_terrains(exercise_draft *draft, size_t index) {
    add_held_maps(draft, index, true);
}

/* Ends that are two cells apart, and joined only by way of the far end of the map. */
static void long_u(exercise_draft *draft, size_t index) {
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
static void staircases(exercise_draft *draft, size_t index) {
    const int32_t side = 12 << 2 * index;
    mb_grid map = new_map(side, side, false);
    for (int32_t row = 0; row < side; row++)
        for (int32_t col = 0; col < side; col++) {
            const bool is_gap =
                (row + col) / 3 % 2 ? row == 0 || col == side - 1 : col == 0 || row == side - 1;
            mb_set_free(&map, row, col, (row + col) % 3 != 2 || is_gap);
        }
    add_map(&draft->set, map);
    cross_both_ways(draft);
}

/* A square of lanes, joined at alternate ends. */
static mb_grid winding_lanes(int32_t side, int32_t width) {
    mb_grid map = open_square(side);
    for (int32_t row = width, lane = 0; row < side - 1; row += width + 1, lane++)
        for (int32_t col = lane % 2; col < side - 1 + lane % 2; col++)
            mb_set_free(&map, row, col, false);
    return map;
}

/* No estimate helps here, so a search expands nearly every cell: 5 million in the fourth. */
static void growing_maze(exercise_draft *draft, size_t index) {
    add_map(&draft->set, winding_lanes(290 << index, 15));
    add_corner_query(&draft->set);
}

/* All along a way that costs over 2^32, a costly gate is followed by a costly cell with a cheap way
 * round. So wherever a queue's keys wrap, the search takes a wrong turn.
 *
 *     1 C 1 C 1 C 1 C
 *     1 1 1 # 1 1 1 #
 */
static void costly_forks(exercise_draft *draft, size_t index) {
    (void)index;
    mb_grid map = winding_lanes(903, 2);
    if (mb_grid_add_costs(&map) != MB_OK)
        out_of_memory();
    for (int32_t row = 0; row < map.rows - 1; row += 3)
        for (int32_t col = 1; col < map.cols; col += 2) {
            mb_set_cost(&map, row, col, MB_MAX_COST);
            mb_set_cost(&map, row + 1, col, col % 4 == 1);
        }
    add_map(&draft->set, map);
    add_query(&draft->set, (mb_cell){0, 0}, (mb_cell){map.rows - 3, map.cols - 1});
}

/* Half the number of diagonals, up to `most`, whose length falls most narrowly on one `side` (1 or
 * -1) of an even number. */
static int32_t nearest_tie(double diagonal, int32_t most, int side) {
    int32_t best = most;
    double least_gap = 1;
    for (int32_t half = most; half > 0; half--) {
        const double length = side * half * diagonal, gap = length - floor(length);
        if (gap > 1e-9 && gap < least_gap - 1e-9) {
            least_gap = gap;
            best = half;
        }
    }
    return best;
}

/* A near tie for any rule, one map for each winner: along three sides of a rectangle, or down and
 * up a V of diagonals. A rule that cuts corners saves on the rectangle's two, which is allowed for.
 */
static void rule_near_tie(exercise_draft *draft, size_t index) {
    const double diagonal = diagonal_length(draft->set.rule.diagonal);
    const int32_t cuts = draft->set.rule.corners != MB_CORNERS_NEVER;
    for (int side = -1; side <= 1; side += 2) {
        const int32_t half = nearest_tie(diagonal, 512 >> 2 * index, side);
        const int32_t depth = half + 1 + cuts,
                      height = MAX((int32_t)lround(half * diagonal) - half + cuts, 3);
        mb_grid map = new_map(height + depth + 2, 2 * depth + 1, false);
        carve(&map, (mb_cell){0, 0}, (mb_cell){0, 2 * depth});
        for (int32_t col = 0; col <= 2 * depth; col++) {
            const int32_t row = height + MIN(col, 2 * depth - col);
            carve(&map, (mb_cell){row == height ? 0 : row - 1, col}, (mb_cell){row + 1, col});
        }
        add_map(&draft->set, map);
        ask_both_ways(&draft->set, (mb_cell){height, 0}, (mb_cell){height, 2 * depth});
    }
}

/* A few cells of a pattern are flipped, so that it has gaps and exceptions. */
static void add_patterned_map(exercise_draft *draft, size_t index,
                              bool (*is_wall)(int32_t row, int32_t col, int32_t period)) {
    const int32_t longest = index % 16 == 15 ? 140
                            : index % 4 == 3 ? 30
                                             : 9,
                  period = 2 + below(draft, 4);
    const int32_t rows = 2 + below(draft, MIN(longest, 70)), cols = 2 + below(draft, longest),
                  noise = 4 << below(draft, 5);
    const int32_t down = below(draft, period), across = below(draft, period);
    const bool is_mirrored = below(draft, 2);
    mb_grid map = new_map(rows, cols, false);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            mb_set_free(&map, row, is_mirrored ? cols - 1 - col : col,
                        is_wall(row + down, col + across, period) == (below(draft, noise) == 0));
    add_map(&draft->set, map);
    add_queries(draft, 8);
}

static bool is_on_diagonal(int32_t row, int32_t col, int32_t period) {
    return (row + col) % period == 0;
}

static bool is_off_diagonal(int32_t row, int32_t col, int32_t period) {
    return !is_on_diagonal(row, col, period) && !is_on_diagonal(row, (period - 1) * col, period);
}

static bool is_pillar(int32_t row, int32_t col, int32_t period) {
    return row % period == 0 && col % period < (period + 1) / 2;
}

/* Walls that touch only at their corners, and ways that do. Here the corner rules differ most. */
static void diagonal_walls(exercise_draft *draft, size_t index) {
    add_patterned_map(draft, index / 2, index % 2 ? is_off_diagonal : is_on_diagonal);
}

/* Rows of pillars, whose corners lie on common lines at many angles, so that segments graze them.
 * Or walls that touch at corners, many of which are ends. */
static void aligned_corners(exercise_draft *draft, size_t index) {
    add_patterned_map(draft, index / 2, index % 2 ? is_pillar : is_on_diagonal);
}

/* Mostly at the border, or beside a multiple of 8, 16, 32 or 64. */
static int32_t edge_place(exercise_draft *draft, int32_t side) {
    const int32_t place = below(draft, side + 8), unit = 8 << below(draft, 4);
    const int32_t edge = place / unit * unit - below(draft, 3);
    return side <= 8 || below(draft, 4) == 0 ? place % side : MAX(MIN(edge, side - 1), 0);
}

static int32_t edit_side(exercise_draft *draft, int32_t most) {
    const int32_t longest = below(draft, 8) ? 3 : 130;
    return 1 + below(draft, MIN(longest, most));
}

/* Closes a rectangle, opens it, or does some of each. New costs may be below or above all others.
 */
static void add_edit_at(exercise_draft *draft, mb_grid *current, mb_cell first) {
    static const uint32_t costs[] = {1, 2, 50, 255, 256, MB_MAX_COST};
    const int32_t rows = edit_side(draft, current->rows - first.row),
                  cols = edit_side(draft, current->cols - first.col);
    const int32_t open_halves = below(draft, 3);
    const uint32_t cost = costs[below(draft, COUNT_OF(costs))];
    mb_grid cells = new_map(rows, cols, current->costs);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            set_cell_cost(&cells, row, col, below(draft, 2) < open_halves ? cost : 0);
    paste_map(current, first, &cells);
    add_edit(&draft->set, first, cells);
}

/* A query across a place is asked before and after that is edited, which finds stale answers. A far
 * query in between finds what was not brought up to date. */
static void add_edited_map(exercise_draft *draft, size_t index, bool has_costs) {
    static const int32_t sides[] = {2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 63, 64, 65, 129, 130};
    const int32_t choices = index % 4 == 3 ? COUNT_OF(sides) : 10;
    const int32_t rows = sides[below(draft, choices)], cols = sides[below(draft, COUNT_OF(sides))];
    scatter_walls(draft, index % 64 == 62 ? 514 : rows, index % 64 == 61 ? 514 : cols);
    if (has_costs)
        add_costs(draft, (cost_range){50, 1, index % 2 ? 1 : 20});
    mb_grid current = copy_map(draft->set.maps);
    for (int round = 0; round < 8; round++) {
        const int32_t row = edge_place(draft, current.rows), col = edge_place(draft, current.cols);
        const mb_cell place = {row, col}, start = cell_near(&current, &draft->random, place, 4),
                      goal = cell_near(&current, &draft->random, place, 4);
        add_query(&draft->set, start, goal);
        add_edit_at(draft, &current, place);
        if (round % 4 == 3)
            add_edit_at(draft, &current, any_cell(draft));
        add_query(&draft->set, start, goal);
        add_random_query(draft, MB_MAX_SIDE);
    }
    mb_grid_destroy(&current);
}

static void edited_maze(exercise_draft *draft, size_t index) {
    add_edited_map(draft, index, false);
}

static void edited_terrain(exercise_draft *draft, size_t index) {
    add_edited_map(draft, index, true);
}

const stage stages[] = {
    {"grids of up to 6 cells", tiniest_grid, TINIEST_GRIDS, TINIEST_GRIDS, 0, ORDER_EVEN},
    {"grids up to 4x4", tiny_grid, TINY_GRIDS, TINY_GRIDS, 0, ORDER_EVEN},
    {"grids up to 6x6", small_grid, 4000, 40000, 0, ORDER_EVEN},
    {"grids up to 48x48", middling_grid, 1000, 10000, 0, ORDER_EVEN},
    {"sets of mazes held at once", held_mazes, 100, 1000, 0, ORDER_INTERLEAVED},
    {"grids of diagonal walls", diagonal_walls, 600, 6000, NEEDS_DIAGONALS, ORDER_EVEN},
    {"grids of aligned corners", aligned_corners, 1000, 10000, NEEDS_ANY_ANGLE, ORDER_EVEN},
    {"mazes with edits", edited_maze, 400, 4000, NEEDS_UPDATE, ORDER_EVEN},
    {"open squares", square_without_walls, 80, 120, 0, ORDER_EVEN},
    {"mazes of the families", family_maze, 200, 2000, 0, ORDER_EVEN},
    {"near ties", near_tie, NEAR_TIES, NEAR_TIES, 0, ORDER_EVEN},
    {"near ties of the rule", rule_near_tie, 4, 4, NEEDS_DIAGONALS, ORDER_EVEN},
    {"runs of repeated queries", wrapping_stamps, 30, 30, 0, ORDER_EVEN},
    {"long detours", long_u, 8, 8, NEEDS_SEARCH, ORDER_EVEN},
    {"staircases", staircases, 3, 4, NEEDS_SEARCH, ORDER_EVEN},
    {"grids at the edges of words", straddling_grid, 100, 1000, 0, ORDER_EVEN},
    {"long mazes", long_maze, COUNT_OF(long_mazes), COUNT_OF(long_mazes), 0, ORDER_EVEN},
    {"sets of terrains held at once", held_terrains, 100, 1000, NEEDS_COSTS, ORDER_INTERLEAVED},
    {"small terrains", small_terrain, 3000, 30000, NEEDS_COSTS, ORDER_EVEN},
    {"near ties on terrain", terrain_near_tie, TERRAIN_NEAR_TIES, TERRAIN_NEAR_TIES, NEEDS_COSTS,
     ORDER_EVEN},
    {"terrains with edits", edited_terrain, 400, 4000, NEEDS_COSTS | NEEDS_UPDATE, ORDER_EVEN},
    {"terrains of the families", family_terrain, 120, 1200, NEEDS_COSTS, ORDER_EVEN},
    {"terrains at the edges of blocks", straddling_terrain, 100, 1000, NEEDS_COSTS, ORDER_EVEN},
    {"long terrains", costly_terrain, 2, 2, NEEDS_COSTS, ORDER_EVEN},
    {"terrains of costly forks", costly_forks, 1, 1, NEEDS_COSTS, ORDER_EVEN},
    {"large mazes", growing_maze, 4, 5, NEEDS_SEARCH, ORDER_GROWING},
    {0}};

static void given_mazes(exercise_draft *draft, size_t index) {
    (void)index;
    const query_set *given = draft->choice->given;
    add_steps(&draft->set, given, NULL);
    if (given->count > 0)
        return;
    draft->random = new_rng(draft->choice->seed, 0);
    for (size_t i = 0; i < given->map_count; i++) {
        exercise_draft part = new_part(draft);
        add_map(&part.set, copy_map(&given->maps[i]));
        add_queries(&part, draft->choice->thorough ? 1000 : 100);
        join(draft, &part);
    }
    interleave(draft);
}

/* All is asked twice, since some faults show only in a process that has released a state. */
const stage given_stages[] = {{"given mazes", given_mazes, 2, 2, 0, ORDER_INTERLEAVED}, {0}};

bool suits(const stage *part, const solver *tested, movement_rule rule) {
    const problem_kind *kind = kind_for(tested->algorithm, rule);
    const unsigned has =
        (tested->algorithm->traits & MB_COSTS && kind->takes_terrain ? NEEDS_COSTS : 0) |
        (kind->gives_count ? 0 : NEEDS_SEARCH) | (tested->can_update ? NEEDS_UPDATE : 0) |
        (has_diagonals(rule) ? NEEDS_DIAGONALS : 0) | (is_any_angle(rule) ? NEEDS_ANY_ANGLE : 0);
    return (part->needs & ~has) == 0;
}

/* A field's start means nothing, and only a list of goals says so. */
static void list_all_goals(query_set *set) {
    query_set lists = {0};
    for (query_step *step = set->steps; step < set->steps + set->count; step++) {
        const uint32_t first = (uint32_t)lists.goal_count;
        if (step->goals.first == step->goals.end)
            add_goal(&lists, step->goal);
        for (uint32_t i = step->goals.first; i < step->goals.end; i++)
            add_goal(&lists, set->goals[i]);
        step->goals = (index_range){first, (uint32_t)lists.goal_count};
    }
    free(set->goals);
    set->goals = lists.goals;
    set->goal_count = lists.goal_count;
}

query_set make_exercise(const exercise_choice *choice, const stage *part, size_t index) {
    const uint64_t stream = digest_bytes(DIGEST_START, part->name, strlen(part->name)) + index;
    exercise_draft draft = {{.rule = choice->asked.rule}, new_rng(choice->seed, stream), choice};
    part->make(&draft, index);
    if (kind_of(choice->asked)->gives_field)
        list_all_goals(&draft.set);
    return draft.set;
}
