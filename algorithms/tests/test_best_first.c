/* What is particular to the best-first searches: exact costs, ties, and the limits of a jump. */
#include "families/rng.h"
#include "search/best_first/jumps.h"
#include "search/costs.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    const mb_algorithm *algorithm;
    void *state;
} solver;

static solver prepared(const char *name, const mb_grid *grid, int moves) {
    solver made = {mb_find_algorithm(name), NULL};
    assert_int_equal(made.algorithm->prepare(grid, moves, &made.state), MB_OK);
    return made;
}

static mb_answer path_between(solver search, mb_cell start, mb_cell goal) {
    mb_answer answer = {0};
    assert_int_equal(search.algorithm->query(search.state, start, goal, &answer), MB_OK);
    return answer;
}

static size_t diagonals_in(mb_answer answer) {
    size_t count = 0;
    for (size_t i = 0; i < answer.length; i++)
        count += answer.moves[i] >= MB_NW;
    return count;
}

static mb_grid generated(const char *family, int32_t rows, int32_t cols) {
    mb_grid grid;
    assert_int_equal(
        mb_generate(mb_find_family(family),
                    &(mb_recipe){.rows = rows, .cols = cols, .seed = 1, .density = 0.25}, &grid),
        MB_OK);
    return grid;
}

static void assert_ordered_exactly(uint64_t straight, uint64_t diagonal) {
    const bool truly_less = straight * straight < 2 * diagonal * diagonal;
    assert_int_equal(straight * STRAIGHT < diagonal * DIAGONAL, truly_less);
    assert_int_equal(straight * STRAIGHT > diagonal * DIAGONAL, !truly_less);
}

/* The convergents of sqrt(2), and the fractions between them, are the closest calls there are. */
static void costs_order_the_closest_calls_exactly(void **state) {
    (void)state;
    for (uint64_t p = 1, q = 1; p <= MB_MAX_CELLS / 3; p += 2 * q, q = p - q) {
        assert_ordered_exactly(p, q);
        assert_ordered_exactly(2 * q, p);
    }
}

/* Over the top, 2q diagonal moves and 2 straight ones; round the bottom, 2p + 2 straight ones. */
static mb_grid two_routes(int32_t p, int32_t q) {
    const int32_t middle = q + 1, bottom = middle + p - q, last = 2 * middle;
    mb_grid grid;
    assert_int_equal(mb_grid_create(bottom + 1, last + 1, &grid), MB_OK);
    for (int32_t col = 0; col <= last; col++) {
        const int32_t ridge = abs(col - middle);
        for (int32_t row = ridge ? ridge - 1 : 0; row <= ridge + 1; row++)
            mb_set_free(&grid, row, col, true);
        mb_set_free(&grid, bottom, col, true);
    }
    for (int32_t row = middle; row < bottom; row++) {
        mb_set_free(&grid, row, 0, true);
        mb_set_free(&grid, row, last, true);
    }
    return grid;
}

static void the_shorter_of_two_nearly_equal_routes_wins(void **state) {
    (void)state;
    static const char *const names[] = {"astar", "dijkstra", "jps"};
    for (int32_t p = 17, q = 12; q < 1000; p += 2 * q, q = p - q) {
        mb_grid grid = two_routes(p, q);
        const bool top_wins = 2 * q * q < p * p;
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            const solver search = prepared(names[i], &grid, 8);
            const mb_answer path =
                path_between(search, (mb_cell){q + 1, 0}, (mb_cell){q + 1, grid.cols - 1});
            assert_int_equal(diagonals_in(path), top_wins ? 2 * q : 0);
            assert_int_equal(path.length, top_wins ? 2 * q + 2 : 2 * p + 2);
            search.algorithm->release(search.state);
        }
        mb_grid_destroy(&grid);
    }
}

static void assert_direct(solver search, int moves, mb_cell start, mb_cell goal) {
    const mb_answer path = path_between(search, start, goal);
    assert_int_equal(path.length, open_distance(start, goal, 1, moves == 8 ? 1 : 2));
    assert_int_equal(path.length + diagonals_in(path), open_distance(start, goal, 1, 2));
    for (size_t i = 0; i < path.length; i++)
        start = mb_step(start, (mb_move)path.moves[i]);
    assert_int_equal(pack_cell(start), pack_cell(goal));
}

/* From every row, so that sweeps reach their limit before, on and past the grid's edges. */
static void jumps_go_on_past_their_limits(void **state) {
    (void)state;
    mb_grid grid = generated("open", 2 * LONGEST_OUTER + 3, 2 * LONGEST_SCAN + 9);
    mb_rng rng = mb_rng_from(1);
    for (int moves = 4; moves <= 8; moves += 4) {
        const solver search = prepared("jps", &grid, moves);
        for (int32_t i = 0; i < 20 * grid.rows; i++) {
            const mb_cell start = {i % grid.rows, i % grid.cols};
            const mb_cell goal = {(int32_t)mb_random_below(&rng, (uint32_t)grid.rows),
                                  (int32_t)mb_random_below(&rng, (uint32_t)grid.cols)};
            assert_direct(search, moves, start, goal);
        }
        search.algorithm->release(search.state);
    }
    mb_grid_destroy(&grid);
}

static void the_longest_sides_fit(void **state) {
    (void)state;
    static const char *const names[] = {"astar", "dijkstra", "greedy", "jps"};
    for (int tall = 0; tall <= 1; tall++) {
        mb_grid grid = generated("open", tall ? MB_MAX_SIDE : 3, tall ? 3 : MB_MAX_SIDE);
        const mb_cell first = {0, 0}, last = {grid.rows - 1, grid.cols - 1};
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            const solver search = prepared(names[i], &grid, 8);
            assert_direct(search, 8, first, last);
            assert_direct(search, 8, last, first);
            search.algorithm->release(search.state);
        }
        mb_grid_destroy(&grid);
    }
}

/* Every cell of the parallelogram between the ends has the same f. */
static void astar_runs_through_ties(void **state) {
    (void)state;
    mb_grid grid = generated("open", 300, 900);
    mb_set_free(&grid, 1, 1, false);
    const solver search = prepared("astar", &grid, 8);
    const mb_answer path = path_between(search, (mb_cell){0, 0}, (mb_cell){299, 899});
    assert_in_range(path.expanded, path.length, 20 * path.length);
    search.algorithm->release(search.state);
    mb_grid_destroy(&grid);
}

static mb_grid pillars(int32_t side) {
    mb_grid grid = generated("open", side, side);
    for (int32_t row = 1; row < side; row += 2)
        for (int32_t col = 1; col < side; col += 2)
            mb_set_free(&grid, row, col, false);
    return grid;
}

/* Every other column is a turn, and a whole quadrant has the same f. */
static void jps_runs_through_a_field_of_pillars(void **state) {
    (void)state;
    enum { SIDE = 401 };
    mb_grid grid = pillars(SIDE);
    const solver search = prepared("jps", &grid, 4);
    const mb_answer path = path_between(search, (mb_cell){SIDE - 1, 0}, (mb_cell){0, SIDE - 1});
    assert_in_range(path.expanded, 1, path.length / 2);
    search.algorithm->release(search.state);
    mb_grid_destroy(&grid);
}

static void ignore_cell(void *context, mb_cell cell) {
    (void)context, (void)cell;
}

static void count_entry(void *count, mb_cell cell, mb_move move) {
    (void)cell, (void)move;
    ++*(size_t *)count;
}

/* The goal is behind a wall, so the search covers the field. Each leg would improve the labels that
 * the one before gave. */
static void jps_seldom_enters_a_cell_again_among_pillars(void **state) {
    (void)state;
    enum { SIDE = 401, LAST = SIDE - 1 };
    mb_grid grid = pillars(SIDE);
    for (int32_t col = 1; col < SIDE; col++)
        mb_set_free(&grid, LAST - 1, col, false);
    const solver search = prepared("jps", &grid, 4);
    size_t entries = 0;
    mb_answer path = {0};
    assert_int_equal(search.algorithm->watch(search.state, (mb_cell){0, 2}, (mb_cell){LAST, LAST},
                                             &(mb_observer){ignore_cell, count_entry, &entries},
                                             &path),
                     MB_OK);
    assert_int_equal(path.length, 2 + 2 * LAST);
    assert_in_range(entries, 1, 20 * SIDE * SIDE);
    search.algorithm->release(search.state);
    mb_grid_destroy(&grid);
}

/* Every fourth diagonal is open, and each of its cells leads to turns. No path is as short as the
 * estimate, so the ties are not with the first f. */
static void jps_runs_through_staggered_pillars(void **state) {
    (void)state;
    enum { SIDE = 1025 };
    mb_grid grid = generated("open", SIDE, SIDE);
    for (int32_t row = 0; row < SIDE; row += 2)
        for (int32_t col = row & 2; col < SIDE; col += 4)
            mb_set_free(&grid, row, col, false);
    const solver search = prepared("jps", &grid, 8);
    size_t entries = 0;
    mb_answer path = {0};
    assert_int_equal(search.algorithm->watch(search.state, (mb_cell){314, 999}, (mb_cell){555, 141},
                                             &(mb_observer){ignore_cell, count_entry, &entries},
                                             &path),
                     MB_OK);
    assert_in_range(path.expanded, 1, 2 * path.length);
    assert_in_range(entries, 1, 100 * path.length);
    search.algorithm->release(search.state);
    mb_grid_destroy(&grid);
}

/* Each lone wall starts scans over ground already covered, which must soon end. The long wall makes
 * every search cover much of the map. */
static void jps_stays_optimal_and_brief_among_specks(void **state) {
    (void)state;
    enum { SIDE = 1100, SPECKS = SIDE * SIDE / 1000 };
    mb_grid grid = generated("open", SIDE, SIDE);
    mb_rng rng = mb_rng_from(4);
    for (int32_t i = 0; i < SPECKS; i++) {
        const int32_t row = 1 + (int32_t)mb_random_below(&rng, SIDE - 2);
        mb_set_free(&grid, row, (int32_t)mb_random_below(&rng, SIDE), false);
    }
    for (int32_t col = 3; col < SIDE; col++)
        mb_set_free(&grid, SIDE - 50, col, false);
    for (int moves = 4; moves <= 8; moves += 4) {
        const solver search = prepared("jps", &grid, moves),
                     rival = prepared("astar", &grid, moves);
        for (int32_t col = 0; col < SIDE; col += 211) {
            const mb_cell start = {0, col}, goal = {SIDE - 1, SIDE - 1 - col / 2};
            const mb_answer path = path_between(search, start, goal);
            assert_true(path.cost == path_between(rival, start, goal).cost);
            assert_in_range(path.expanded, 1, 20 * SPECKS);
        }
        search.algorithm->release(search.state);
        rival.algorithm->release(rival.state);
    }
    mb_grid_destroy(&grid);
}

/* Shares `total` out over a route of `count` cells, whose first and last few cost the most. */
static uint16_t share_of(uint32_t total, int32_t count, int32_t cell) {
    enum { ENDS = 3 };
    if (cell < ENDS || cell >= count - ENDS)
        return MB_MAX_COST;
    return (uint16_t)((total - 2 * ENDS * MB_MAX_COST + (uint32_t)(cell - ENDS)) /
                      (uint32_t)(count - 2 * ENDS));
}

/* Down the diagonal the cells cost q in all; along the left and bottom edges, p. */
static mb_grid two_costly_routes(uint32_t p, uint32_t q, int32_t last) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(last + 1, last + 1, &grid), MB_OK);
    assert_int_equal(mb_grid_add_costs(&grid), MB_OK);
    mb_set_cost(&grid, 0, 0, 1);
    for (int32_t i = 1; i <= last; i++) {
        mb_set_cost(&grid, i - 1, i, MB_MAX_COST);
        mb_set_cost(&grid, i, i - 1, MB_MAX_COST);
        mb_set_cost(&grid, i, i, share_of(q, last, i - 1));
        mb_set_cost(&grid, i, 0, share_of(p, 2 * last, i - 1));
        mb_set_cost(&grid, last, i, share_of(p, 2 * last, last + i - 1));
    }
    return grid;
}

/* The last pair's costs are equal as doubles, and the labels wrap many times on the way. */
static void the_cheaper_of_two_nearly_equal_routes_wins(void **state) {
    (void)state;
    enum { LAST = 1500 };
    static const char *const names[] = {"astar", "dijkstra"};
    for (uint32_t p = 9369319, q = 6625109; q < LAST * MB_MAX_COST; p += 2 * q, q = p - q) {
        mb_grid grid = two_costly_routes(p, q, LAST);
        const bool diagonal_wins = 2 * (uint64_t)q * q < (uint64_t)p * p;
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            const solver search = prepared(names[i], &grid, 8);
            const mb_answer path = path_between(search, (mb_cell){0, 0}, (mb_cell){LAST, LAST});
            assert_int_equal(path.length, diagonal_wins ? LAST : 2 * LAST);
            assert_true(path.cost == (diagonal_wins ? q * MB_SQRT2 : p));
            search.algorithm->release(search.state);
        }
        mb_grid_destroy(&grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_order_the_closest_calls_exactly),
        cmocka_unit_test(the_shorter_of_two_nearly_equal_routes_wins),
        cmocka_unit_test(jumps_go_on_past_their_limits),
        cmocka_unit_test(the_longest_sides_fit),
        cmocka_unit_test(astar_runs_through_ties),
        cmocka_unit_test(jps_runs_through_a_field_of_pillars),
        cmocka_unit_test(jps_seldom_enters_a_cell_again_among_pillars),
        cmocka_unit_test(jps_runs_through_staggered_pillars),
        cmocka_unit_test(jps_stays_optimal_and_brief_among_specks),
        cmocka_unit_test(the_cheaper_of_two_nearly_equal_routes_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
