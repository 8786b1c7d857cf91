#include "check/exercises.h"

#include "system/memory.h"
#include "workload/ends.h"

#include <sys/param.h>

static int32_t below(exercise_draft *draft, int32_t bound) {
    return rng_below(&draft->random, bound);
}

/* Queries */

static mb_cell any_cell(exercise_draft *draft) {
    return cell_near(draft->set.maps, &draft->random, (mb_cell){0, 0}, MB_MAX_SIDE);
}

/* A counter of S and E moves mostly gets a goal that they can lead to. */
static void add_random_query(exercise_draft *draft, int32_t reach) {

    const mb_cell start = any_cell(draft);
    const mb_cell goal = cell_near(draft->set.maps, &draft->random, start, reach);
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

void add_assorted_queries(const exercise_choice *choice, query_set *set) {
    exercise_draft draft = {*set, new_rng(choice->seed, 0), choice};
    add_queries(&draft, choice->thorough ? 1000 : 100);
    *set = draft.set;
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
    for (int32_t start = 0; asks_all && start < cells; start++)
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

const stage stages[] = {
    {"grids of up to 6 cells", tiniest_grid, TINIEST_GRIDS, TINIEST_GRIDS, false},
    {"grids up to 4x4", tiny_grid, TINY_GRIDS, TINY_GRIDS, false},
    {"grids up to 6x6", small_grid, 4000, 40000, false},
    {"grids up to 48x48", middling_grid, 1000, 10000, false},
    {"open squares", square_without_walls, 80, 120, false},
    {"mazes of the families", family_maze, 200, 2000, false},
    {"near ties", near_tie, NEAR_TIES, NEAR_TIES, false},
    {"runs of repeated queries", wrapping_stamps, 30, 30, false},
    {"grids at the edges of words", straddling_grid, 100, 1000, false},
    {"long mazes", long_maze, COUNT_OF(long_mazes), COUNT_OF(long_mazes), false},
    {"small terrains", small_terrain, 3000, 30000, true},
    {"near ties on terrain", terrain_near_tie, TERRAIN_NEAR_TIES, TERRAIN_NEAR_TIES, true},
    {"terrains of the families", family_terrain, 120, 1200, true},
    {"terrains at the edges of blocks", straddling_terrain, 100, 1000, true},
    {"long terrains", costly_terrain, 2, 2, true},
    {0}};

query_set make_exercise(const exercise_choice *choice, const stage *part, size_t index) {
    exercise_draft draft = {{.rule = choice->asked.rule},
                            new_rng(choice->seed, (uint64_t)(part - stages + 1) << 32 | index),
                            choice};
    part->make(&draft, index);
    return draft.set;
}
