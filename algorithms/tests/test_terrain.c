/* The oracle on terrain against arithmetic of its own, and block-astar against the oracle. */
#include "tests/maps.h"

#include <math.h>

enum { LEVELS = MB_ISA_AVX512 + 1 };

/* The sums of the cells entered by straight moves and by diagonal ones. */
typedef struct {
    int64_t straight, diagonal;
} path_cost;

static path_cost after_move(const mb_grid *grid, path_cost cost, mb_cell from, mb_move move) {
    const mb_cell to = mb_step(from, move);
    *(move < MB_NW ? &cost.straight : &cost.diagonal) += mb_cell_cost(grid, to.row, to.col);
    return cost;
}

static path_cost walk(const mb_grid *grid, int moves, mb_cell at, mb_cell goal,
                      const mb_answer *answer) {
    path_cost cost = {0, 0};
    for (size_t i = 0; i < answer->length; i++) {
        const mb_move move = (mb_move)answer->moves[i];
        assert_true((int)move < moves && is_legal(grid, at, move));
        cost = after_move(grid, cost, at, move);
        at = mb_step(at, move);
    }
    assert_memory_equal(&at, &goal, sizeof at);
    assert_true(fabs((double)cost.straight + (double)cost.diagonal * diagonal_length(grid) -
                     answer->cost) <= 1e-15 * answer->cost);
    return cost;
}

static mb_grid walls_with_costs(int32_t rows, int32_t cols) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, cols, &grid), MB_OK);
    assert_int_equal(mb_grid_add_costs(&grid), MB_OK);
    return grid;
}

/* As x·|x| keeps order, s + d·√2 has the sign of s·|s| + 2·d·|d|. */
static bool is_less(const mb_grid *grid, path_cost a, path_cost b) {
    const int64_t straight = a.straight - b.straight, diagonal = a.diagonal - b.diagonal;
    if (grid->diagonal.denominator)
        return straight * grid->diagonal.denominator + diagonal * grid->diagonal.numerator < 0;
    return straight * llabs(straight) + 2 * diagonal * llabs(diagonal) < 0;
}

enum { SMALL_SIDE = 12, FAR = 1 << 30 };

static path_cost bellman_ford(const mb_grid *grid, int moves, mb_cell start, mb_cell goal) {
    path_cost costs[SMALL_SIDE][SMALL_SIDE];
    for (int32_t i = 0; i < SMALL_SIDE * SMALL_SIDE; i++)
        costs[i / SMALL_SIDE][i % SMALL_SIDE] = (path_cost){FAR, 0};
    if (mb_is_free(grid, start.row, start.col))
        costs[start.row][start.col].straight = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = 0; i < grid->rows * grid->cols * moves; i++) {
            const mb_cell from = {i / moves / grid->cols, i / moves % grid->cols};
            const mb_move move = (mb_move)(i % moves);
            if (!is_legal(grid, from, move))
                continue;
            const mb_cell to = mb_step(from, move);
            const path_cost through = after_move(grid, costs[from.row][from.col], from, move);
            if (is_less(grid, through, costs[to.row][to.col])) {
                costs[to.row][to.col] = through;
                has_changed = true;
            }
        }
    }
    return costs[goal.row][goal.col];
}

static void the_textbook_forms_agree_with_bellman_ford(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(1);
    for (int i = 0; i < 1200; i++) {
        const mb_algorithm *search =
            mb_find_algorithm(i % 2 ? "astar-textbook" : "dijkstra-textbook");
        const int moves = i % 4 < 2 ? 4 : 8;
        mb_grid grid = any_map(SMALL_SIDE, &rng);
        void *state;
        assert_int_equal(search->prepare(&grid, moves, &state), MB_OK);
        for (int query = 0; query < 3; query++) {
            const mb_cell start = any_cell(&grid, &rng), goal = any_cell(&grid, &rng);
            const path_cost best = bellman_ford(&grid, moves, start, goal);
            mb_answer answer = {0};
            assert_int_equal(search->query(state, start, goal, &answer),
                             best.straight == FAR ? MB_NO_PATH : MB_OK);
            if (best.straight == FAR)
                continue;
            const path_cost found = walk(&grid, moves, start, goal, &answer);
            assert_false(is_less(&grid, best, found));
            assert_true(mb_path_cost(&grid, start, answer.moves, answer.length) == answer.cost);
        }
        search->release(state);
        mb_grid_destroy(&grid);
    }
}

/* The oracle, and block-astar at every level, on one map. */
typedef struct {
    const mb_grid *grid;
    int moves;
    void *oracle, *levels[LEVELS];
} solvers;

static solvers prepare_all(const mb_grid *grid, int moves) {
    solvers all = {.grid = grid, .moves = moves};
    assert_int_equal(mb_find_algorithm("dijkstra-textbook")->prepare(grid, moves, &all.oracle),
                     MB_OK);
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++)
        assert_int_equal(find_at(isa, "block-astar")->prepare(grid, moves, &all.levels[isa]),
                         MB_OK);
    return all;
}

static void release_all(const solvers *all) {
    mb_find_algorithm("dijkstra-textbook")->release(all->oracle);
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++)
        find_at(isa, "block-astar")->release(all->levels[isa]);
}

/* Returns block-astar's answer. */
static mb_answer assert_agreement(const solvers *all, mb_cell start, mb_cell goal) {
    mb_answer right = {0}, first = {0};
    const mb_status status =
        mb_find_algorithm("dijkstra-textbook")->query(all->oracle, start, goal, &right);
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++) {
        mb_answer answer = {0};
        assert_int_equal(find_at(isa, "block-astar")->query(all->levels[isa], start, goal, &answer),
                         status);
        first = isa == MB_ISA_PORTABLE ? answer : first;
        assert_int_equal(answer.expanded, first.expanded);
        assert_int_equal(answer.length, first.length);
        assert_memory_equal(answer.moves, first.moves, first.length);
        assert_true(fabs(answer.cost - right.cost) <= 1e-15 * right.cost);
    }
    if (status == MB_OK) {
        const path_cost best = walk(all->grid, all->moves, start, goal, &right),
                        found = walk(all->grid, all->moves, start, goal, &first);
        assert_false(is_less(all->grid, best, found));
    }
    return first;
}

static void block_astar_agrees_with_the_oracle_at_every_level(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(2);
    for (int i = 0; i < 1000; i++) {
        mb_grid grid = any_map(i % 10 ? 64 : 150, &rng);
        const solvers all = prepare_all(&grid, below(&rng, 2) ? 4 : 8);
        for (int query = 0; query < 6; query++) {
            const mb_cell start = cell_near_sides(&grid, &rng);
            assert_agreement(&all, start, cell_near_sides(&grid, &rng));
        }
        release_all(&all);
        mb_grid_destroy(&grid);
    }
}

/* Two ways lead from (2, 0) to (2, steps). The north one zigzags between dear cells by diagonals
 * whose cells sum to `diagonal`; the south one goes straight over cells that sum to `straight`. */
static mb_grid two_ways(int64_t straight, int64_t diagonal) {
    const int32_t steps = 2 * (int32_t)(diagonal / 60000 + 1);
    mb_grid grid = walls_with_costs(4, steps + 1);
    for (int32_t col = 1; col <= steps; col++) {
        mb_set_cost(&grid, col % 2, col, MB_MAX_COST);
        mb_set_cost(&grid, 1 - col % 2, col, (uint16_t)((diagonal + col - 1) / steps));
        mb_set_cost(&grid, 3, col, (uint16_t)((straight + col - 1) / steps));
    }
    for (int32_t row = 0; row < 4; row++)
        mb_set_cost(&grid, row, 0, row ? 1 : MB_MAX_COST);
    mb_set_cost(&grid, 2, steps, 1);
    return grid;
}

/* Convergents of √2 are the nearest ties there are, on alternate sides. They run through both of
 * block-astar's widths and past them; doubles cannot order the last few. */
static void the_nearest_ties_are_decided_rightly(void **unused) {
    (void)unused;
    for (int64_t straight = 3, diagonal = 2; diagonal < 2000000000;) {
        mb_grid grid = two_ways(straight, diagonal);
        /* A cost above 45,000 would keep a map from the 32-bit search. */
        for (int32_t i = 0; diagonal < 40000 && i < 2 * grid.cols; i++)
            grid.costs[i] = grid.costs[i] == MB_MAX_COST ? 45000 : grid.costs[i];
        const solvers all = prepare_all(&grid, 8);
        const mb_answer answer =
            assert_agreement(&all, (mb_cell){2, 0}, (mb_cell){2, grid.cols - 1});
        assert_int_equal(answer.moves[0],
                         2 * diagonal * diagonal < straight * straight ? MB_N : MB_S);
        release_all(&all);
        mb_grid_destroy(&grid);
        straight += 2 * diagonal;
        diagonal = straight - diagonal;
    }
}

static void paths_may_cost_more_than_32_bits_hold(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(3);
    for (int i = 0; i < 8; i++) {
        mb_grid grid = walls_with_costs(601, 401);
        for (int32_t row = 0; row < grid.rows; row++)
            for (int32_t col = 0; col < grid.cols; col++)
                mb_set_cost(&grid, row, col, row % 3 == 0 || col == (row % 6 < 3 ? 400 : 0));
        const mb_cell goal = {600, 400};
        mb_set_cost(&grid, 1, 399, i & 1); /* room for a diagonal */
        mb_set_cost(&grid, 600, 399, i & 2);
        draw_costs(&grid, 60000, MB_MAX_COST, false, &rng);
        const solvers all = prepare_all(&grid, i & 4 ? 8 : 4);
        const mb_answer answer = assert_agreement(&all, (mb_cell){0, 0}, goal);
        assert_true(i & 2 ? answer.cost > 0x1p32 : answer.length == 0);
        release_all(&all);
        mb_grid_destroy(&grid);
    }
}

/* One cheap cell keeps the estimate low, so the search meets each width's limit on its way. */
static void a_search_that_outgrows_its_width_starts_again(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(6);
    mb_grid grid = generated("open", 2, 60000, &rng);
    draw_costs(&grid, 40000, 45000, false, &rng);
    mb_set_cost(&grid, 0, 0, 1);
    mb_set_cost(&grid, 0, 59990, 0);
    mb_set_cost(&grid, 1, 59990, 0);
    for (int moves = 4; moves <= 8; moves += 4) {
        const solvers all = prepare_all(&grid, moves);
        static const int32_t cols[] = {1, 2, 37000, 39000, 44000, 46000, 59999};
        for (size_t i = 0; i < sizeof cols / sizeof *cols; i++)
            assert_agreement(&all, (mb_cell){0, 0}, (mb_cell){1, cols[i]});
        release_all(&all);
    }
    mb_grid_destroy(&grid);
}

static void a_short_query_touches_a_few_blocks_whatever_came_before(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(4);
    mb_grid grid = generated("noise", 400, 400, &rng);
    const solvers all = prepare_all(&grid, 8);
    const mb_cell start = {200, 200}, goal = {205, 203};
    const uint64_t expanded = assert_agreement(&all, start, goal).expanded;
    assert_in_range(expanded, 256, 20 * 256);
    assert_agreement(&all, (mb_cell){0, 0}, (mb_cell){399, 399});
    assert_int_equal(assert_agreement(&all, start, goal).expanded, expanded);
    release_all(&all);
    mb_grid_destroy(&grid);
}

typedef struct {
    const mb_grid *grid;
    uint64_t expanded;
} recording;

static void record_expanded(void *context, mb_cell cell) {
    recording *seen = context;
    assert_true(mb_is_free(seen->grid, cell.row, cell.col));
    seen->expanded++;
}

static void check_entered(void *context, mb_cell cell, mb_move move) {
    const recording *seen = context;
    const mb_cell step = mb_step((mb_cell){0, 0}, move);
    assert_true(is_legal(seen->grid, (mb_cell){cell.row - step.row, cell.col - step.col}, move));
}

static void watching_shows_each_expanded_cell_and_changes_nothing(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(5);
    for (int i = 0; i < 300; i++) {
        mb_grid grid = any_map(60, &rng);
        const solvers all = prepare_all(&grid, i % 2 ? 4 : 8);
        const mb_cell start = any_cell(&grid, &rng), goal = any_cell(&grid, &rng);
        const mb_answer timed = assert_agreement(&all, start, goal);
        recording seen = {&grid, 0};
        const mb_observer observer = {record_expanded, check_entered, &seen};
        mb_answer watched = {0};
        find_at(mb_best_isa(), "block-astar")
            ->watch(all.levels[mb_best_isa()], start, goal, &observer, &watched);
        assert_int_equal(seen.expanded, timed.expanded);
        assert_int_equal(watched.expanded, timed.expanded);
        assert_int_equal(watched.length, timed.length);
        assert_memory_equal(watched.moves, timed.moves, timed.length);
        release_all(&all);
        mb_grid_destroy(&grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textbook_forms_agree_with_bellman_ford),
        cmocka_unit_test(block_astar_agrees_with_the_oracle_at_every_level),
        cmocka_unit_test(the_nearest_ties_are_decided_rightly),
        cmocka_unit_test(paths_may_cost_more_than_32_bits_hold),
        cmocka_unit_test(a_search_that_outgrows_its_width_starts_again),
        cmocka_unit_test(a_short_query_touches_a_few_blocks_whatever_came_before),
        cmocka_unit_test(watching_shows_each_expanded_cell_and_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
