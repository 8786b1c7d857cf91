/* The best-first searches on seeded maps, plain and with costs, under every rule. Each must agree
 * with a Dijkstra that shares no code with the library, with itself at every instruction-set level,
 * and with what it shows an observer. */
#include "tests/maps.h"

#include <math.h>

enum { MOST_SIDE = 150, MAPS = 192, QUERIES = 6, LEVELS = MB_ISA_AVX512 + 1 };

static char names[][16] = {"astar", "dijkstra", "greedy", "jps"};
enum { NAMES = sizeof names / sizeof *names };

typedef enum { PLAIN, ONES, DIGITS, EXTREMES, ANY_COST, ANY_SCALE, ALL_HIGH, BANDED, KINDS } ground;

static uint32_t cost_on(ground kind, mb_cell cell, mb_rng *rng) {
    switch (kind) {
    case DIGITS:
        return 1 + mb_random_below(rng, 9);
    case EXTREMES:
        return mb_random_below(rng, 2) ? 1 : MB_MAX_COST;
    case ANY_COST:
        return 1 + mb_random_below(rng, MB_MAX_COST);
    case ANY_SCALE:
        return 1 + mb_random_below(rng, MB_MAX_COST >> mb_random_below(rng, 16));
    case ALL_HIGH:
        return MB_MAX_COST - mb_random_below(rng, 3);
    case BANDED:
        return 3U << (cell.row / 9 + cell.col / 14) % 4 * 3;
    default:
        return 1;
    }
}

/* From no walls to so many that most goals are out of reach. */
static mb_grid random_map(ground kind, size_t number, mb_rng *rng) {
    static const uint32_t walls_in_1000[] = {0, 3, 30, 150, 300, 420};
    const uint32_t side = number % 4 ? MOST_SIDE / 3 : MOST_SIDE;
    const uint32_t walls = walls_in_1000[mb_random_below(rng, 6)];
    const int32_t rows = 1 + (int32_t)mb_random_below(rng, side);
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, 1 + (int32_t)mb_random_below(rng, side), &grid), MB_OK);
    if (kind != PLAIN)
        assert_int_equal(mb_grid_add_costs(&grid), MB_OK);
    for (int32_t row = 0; row < grid.rows; row++)
        for (int32_t col = 0; col < grid.cols; col++) {
            if (mb_random_below(rng, 1000) < walls)
                continue;
            mb_set_free(&grid, row, col, true);
            if (kind != PLAIN)
                mb_set_cost(&grid, row, col, (uint16_t)cost_on(kind, (mb_cell){row, col}, rng));
        }
    draw_rule(&grid, rng);
    return grid;
}

typedef struct {
    long double cost;
    mb_cell cell;
} offer;

static void push(offer *heap, size_t count, offer added) {
    for (; count > 0 && added.cost < heap[(count - 1) / 2].cost; count = (count - 1) / 2)
        heap[count] = heap[(count - 1) / 2];
    heap[count] = added;
}

/* The hole at the top sinks to a leaf, and the last offer is pushed from there. */
static offer pop(offer *heap, size_t count) {
    const offer best = heap[0];
    size_t hole = 0;
    for (size_t child = 1; child + 1 < count; hole = child, child = 2 * hole + 1) {
        child += heap[child + 1].cost < heap[child].cost;
        heap[hole] = heap[child];
    }
    push(heap, hole, heap[count - 1]);
    return best;
}

/* Infinite if there is no path. */
static double least_cost(const mb_grid *grid, int moves, mb_cell start, mb_cell goal) {
    static offer heap[8 * MOST_SIDE * MOST_SIDE];
    bool is_done[MOST_SIDE][MOST_SIDE] = {{false}};
    heap[0] = (offer){0, start};
    for (size_t count = mb_is_free(grid, start.row, start.col); count > 0;) {
        const offer best = pop(heap, count--);
        if (best.cell.row == goal.row && best.cell.col == goal.col)
            return (double)best.cost;
        if (is_done[best.cell.row][best.cell.col])
            continue;
        is_done[best.cell.row][best.cell.col] = true;
        for (mb_move move = MB_N; (int)move < moves; move++) {
            const mb_cell to = mb_step(best.cell, move);
            if (!is_legal(grid, best.cell, move) || is_done[to.row][to.col])
                continue;
            const long double length = move < MB_NW ? 1 : diagonal_length(grid);
            push(heap, count++,
                 (offer){best.cost + length * mb_cell_cost(grid, to.row, to.col), to});
        }
    }
    return INFINITY;
}

typedef struct {
    const mb_grid *grid;
    int moves;
    mb_cell start, goal;
    bool reached[MOST_SIDE][MOST_SIDE];
    uint64_t expanded;
} recorder;

static void record_expanded(void *context, mb_cell cell) {
    recorder *seen = context;
    assert_true(seen->reached[cell.row][cell.col]);
    seen->expanded++;
}

static void record_entered(void *context, mb_cell cell, mb_move move) {
    recorder *seen = context;
    const mb_cell step = mb_step((mb_cell){0, 0}, move);
    const mb_cell from = {cell.row - step.row, cell.col - step.col};
    assert_true((int)move < seen->moves && is_legal(seen->grid, from, move) &&
                seen->reached[from.row][from.col]);
    seen->reached[cell.row][cell.col] = true;
}

/* The path must be legal, and cross only cells that were shown. */
static void assert_path_holds(const recorder *seen, mb_answer path) {
    mb_cell at = seen->start;
    for (size_t i = 0; i < path.length; i++) {
        assert_true(path.moves[i] < seen->moves);
        const mb_cell next = mb_step(at, (mb_move)path.moves[i]);
        assert_true(is_legal(seen->grid, at, (mb_move)path.moves[i]) &&
                    seen->reached[next.row][next.col]);
        at = next;
    }
    assert_true(at.row == seen->goal.row && at.col == seen->goal.col);
    assert_true(path.cost == mb_path_cost(seen->grid, seen->start, path.moves, path.length));
}

typedef struct {
    const mb_algorithm *algorithm;
    void *state;
} solver;

static solver prepared(const char *name, mb_isa isa, const mb_grid *grid, int moves) {
    solver made = {find_at(isa < mb_best_isa() ? isa : mb_best_isa(), name), NULL};
    assert_int_equal(made.algorithm->prepare(grid, moves, &made.state), MB_OK);
    return made;
}

static void check_query(solver shown, const solver timed[LEVELS], recorder *seen) {
    const double best = least_cost(seen->grid, seen->moves, seen->start, seen->goal);
    const mb_status status = isinf(best) ? MB_NO_PATH : MB_OK;
    mb_answer watched = {0};
    seen->reached[seen->start.row][seen->start.col] = true;
    const mb_observer observer = {record_expanded, record_entered, seen};
    assert_int_equal(
        shown.algorithm->watch(shown.state, seen->start, seen->goal, &observer, &watched), status);
    assert_int_equal(seen->expanded, watched.expanded);
    if (status == MB_OK) {
        assert_path_holds(seen, watched);
        assert_true(!(shown.algorithm->traits & MB_OPTIMAL) ||
                    fabs(watched.cost - best) <= 1e-14 * best);
    }
    /* The watched state alone has answered this query's reverse, and must have learnt nothing. */
    for (size_t level = 0; level < LEVELS; level++) {
        mb_answer same = {0};
        assert_int_equal(
            timed[level].algorithm->query(timed[level].state, seen->start, seen->goal, &same),
            status);
        assert_int_equal(same.expanded, watched.expanded);
        assert_int_equal(same.length, watched.length);
        assert_true(!same.length || memcmp(same.moves, watched.moves, same.length) == 0);
    }
}

static void check_map(const char *name, const mb_grid *grid, int moves, mb_rng *rng) {
    const solver shown = prepared(name, mb_best_isa(), grid, moves);
    solver timed[LEVELS];
    for (mb_isa level = MB_ISA_PORTABLE; level <= MB_ISA_AVX512; level++)
        timed[level] = prepared(name, level, grid, moves);
    for (size_t i = 0; i < QUERIES; i++) {
        recorder seen = {.grid = grid, .moves = moves, .start = any_cell(grid, rng)};
        seen.goal = any_cell(grid, rng);
        shown.algorithm->query(shown.state, seen.goal, seen.start, &(mb_answer){0});
        check_query(shown, timed, &seen);
    }
    for (size_t level = 0; level < LEVELS; level++)
        timed[level].algorithm->release(timed[level].state);
    shown.algorithm->release(shown.state);
}

static void holds_on_seeded_maps(void **state) {
    const char *const name = *state;
    const bool takes_costs = mb_find_algorithm(name)->traits & MB_COSTS;
    mb_rng rng = mb_rng_from(1);
    const size_t maps = getenv("MAZEBENCH_EXHAUSTIVE") ? 20 * MAPS : MAPS;
    for (size_t number = 0; number < maps; number++) {
        const ground kind = takes_costs && below(&rng, 3) ? (ground)below(&rng, KINDS) : PLAIN;
        mb_grid grid = random_map(kind, number, &rng);
        check_map(name, &grid, 4, &rng);
        check_map(name, &grid, 8, &rng);
        mb_grid_destroy(&grid);
    }
}

static void a_diagonal_out_of_range_is_refused(void **unused) {
    (void)unused;
    static const mb_diagonal wrong[] = {{1, 0}, {0, 1}, {9, 10}, {21, 10}, {4, 3}};
    mb_rng rng = mb_rng_from(1);
    mb_grid grid = generated("open", 5, 7, &rng);
    for (size_t i = 0; i < NAMES; i++) {
        const mb_algorithm *const search = mb_find_algorithm(names[i]);
        void *state;
        for (size_t j = 0; j < sizeof wrong / sizeof *wrong; j++) {
            grid.diagonal = wrong[j];
            assert_int_equal(search->prepare(&grid, 8, &state), MB_INVALID);
        }
    }
    mb_grid_destroy(&grid);
}

int main(void) {
    struct CMUnitTest tests[NAMES + 1] = {[NAMES] =
                                              cmocka_unit_test(a_diagonal_out_of_range_is_refused)};
    for (size_t i = 0; i < NAMES; i++)
        tests[i] = (struct CMUnitTest){names[i], holds_on_seeded_maps, NULL, NULL, names[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
