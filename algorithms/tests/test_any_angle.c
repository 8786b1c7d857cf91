/* The any-angle searches against a brute force, which tries every segment between two points
 * against every wall and shares no code with them. */
#include "families/rng.h"

#include <mazebench/mazebench.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

extern const mb_algorithm mb_theta_textbook, mb_visibility_textbook, mb_visibility;
static const mb_algorithm *const searches[] = {&mb_visibility_textbook, &mb_visibility,
                                               &mb_theta_textbook};
enum { SEARCHES = sizeof searches / sizeof *searches, SIDE = 9, POINTS = (SIDE + 1) * (SIDE + 1) };

static int rounds(int usual) {
    return getenv("MAZEBENCH_EXHAUSTIVE") ? 30 * usual : usual;
}

static bool is_wall(const mb_grid *grid, int row, int col) {
    return !mb_is_free(grid, row, col);
}

static bool has_walls_touching(const mb_grid *grid, int row, int col) {
    const int falling = is_wall(grid, row - 1, col - 1) + is_wall(grid, row, col);
    const int rising = is_wall(grid, row, col - 1) + is_wall(grid, row - 1, col);
    return abs(falling - rising) == 2;
}

static int side_of(mb_cell a, mb_cell b, int row, int col) {
    const int area = (b.row - a.row) * (col - a.col) - (b.col - a.col) * (row - a.row);
    return (area > 0) - (area < 0);
}

static bool cuts_cell(mb_cell a, mb_cell b, int row, int col) {
    unsigned sides = 0;
    for (int i = 0; i < 4; i++)
        sides |= 1U << (1 + side_of(a, b, row + i / 2, col + i % 2));
    return (sides & 5) == 5;
}

static bool is_legal(const mb_grid *grid, mb_cell a, mb_cell b) {
    const int top = a.row < b.row ? a.row : b.row, bottom = a.row + b.row - top;
    const int left = a.col < b.col ? a.col : b.col, right = a.col + b.col - left;
    for (int row = top; row <= bottom; row++)
        for (int col = left; col <= right; col++) {
            const bool is_end = (row == a.row && col == a.col) || (row == b.row && col == b.col);
            const bool keeps_to_own_cell = is_end && row == top && col == left;
            if (side_of(a, b, row, col) == 0 && has_walls_touching(grid, row, col) &&
                !(keeps_to_own_cell && !is_wall(grid, row, col)))
                return false;
            if (is_wall(grid, row, col) &&
                ((row < bottom && col < right && cuts_cell(a, b, row, col)) ||
                 (top == bottom && col < right && is_wall(grid, row - 1, col)) ||
                 (left == right && row < bottom && is_wall(grid, row, col - 1))))
                return false;
        }
    return true;
}

static mb_cell point_numbered(const mb_grid *grid, int number) {
    return (mb_cell){number / (grid->cols + 1), number % (grid->cols + 1)};
}

static double distance(mb_cell a, mb_cell b) {
    return hypot(a.row - b.row, a.col - b.col);
}

/* Floyd and Warshall's algorithm, on all points. */
static void measure_all_pairs(const mb_grid *grid, int points, double lengths[POINTS][POINTS]) {
    for (int i = 0; i < points; i++)
        for (int j = 0; j < points; j++) {
            const mb_cell a = point_numbered(grid, i), b = point_numbered(grid, j);
            lengths[i][j] = i == j || is_legal(grid, a, b) ? distance(a, b) : INFINITY;
        }
    for (int via = 0; via < points; via++) {
        const mb_cell bend = point_numbered(grid, via);
        if (has_walls_touching(grid, bend.row, bend.col))
            continue;
        for (int i = 0; i < points; i++)
            for (int j = 0; j < points; j++)
                if (lengths[i][via] + lengths[via][j] < lengths[i][j])
                    lengths[i][j] = lengths[i][via] + lengths[via][j];
    }
}

/* Returns the length of the search's path, having checked it, or infinity for none. */
static double ask(const mb_algorithm *search, void *state, const mb_grid *grid, mb_cell start,
                  mb_cell goal) {
    mb_answer answer = {0};
    const mb_status status = search->query(state, start, goal, &answer);
    if (status == MB_NO_PATH)
        return INFINITY;
    assert_int_equal(status, MB_OK);
    const mb_cell *path = answer.waypoints;
    assert_memory_equal(&path[0], &start, sizeof start);
    assert_memory_equal(&path[answer.waypoint_count - 1], &goal, sizeof goal);
    double length = 0;
    for (size_t i = 1; i < answer.waypoint_count; i++) {
        assert_true(distance(path[i - 1], path[i]) > 0 && is_legal(grid, path[i - 1], path[i]));
        assert_false(i > 1 && has_walls_touching(grid, path[i - 1].row, path[i - 1].col));
        length += distance(path[i - 1], path[i]);
    }
    assert_true(fabs(answer.cost - length) <= 1e-12 * length);
    return length;
}

static void assert_length(const mb_algorithm *search, void *state, const mb_grid *grid,
                          mb_cell start, mb_cell goal, double shortest) {
    const double length = ask(search, state, grid, start, goal);
    const double most = shortest * (search->traits & MB_OPTIMAL ? 1 + 1e-12 : MB_SQRT2 + 1e-12);
    if (length < shortest * (1 - 1e-12) || length > most)
        fail_msg("%s gives %.12g, not %.12g, from %d,%d to %d,%d", search->name, length, shortest,
                 start.row, start.col, goal.row, goal.col);
}

static void *prepared(const mb_algorithm *search, const mb_grid *grid) {
    void *state;
    assert_int_equal(search->prepare(grid, MB_ANY_ANGLE, &state), MB_OK);
    return state;
}

static void assert_all_pairs(const mb_grid *grid) {
    static double lengths[POINTS][POINTS];
    const int points = (grid->rows + 1) * (grid->cols + 1);
    measure_all_pairs(grid, points, lengths);
    for (int which = 0; which < SEARCHES; which++) {
        void *state = prepared(searches[which], grid);
        for (int i = 0; i < points * points; i++) {
            const mb_cell a = point_numbered(grid, i / points),
                          b = point_numbered(grid, i % points);
            const bool on_floor = !is_wall(grid, a.row, a.col) && !is_wall(grid, b.row, b.col);
            if (a.row < grid->rows && a.col < grid->cols && b.row < grid->rows &&
                b.col < grid->cols)
                assert_length(searches[which], state, grid, a, b,
                              on_floor ? lengths[i / points][i % points] : INFINITY);
        }
        searches[which]->release(state);
    }
}

/* Rows end with a slash. */
static mb_grid drawn(const char *text) {
    const int cols = (int)strcspn(text, "/"), rows = (int)strlen(text) / (cols + 1);
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, cols, &grid), MB_OK);
    for (int i = 0; i < rows * cols; i++)
        mb_set_free(&grid, i / cols, i % cols, text[i + i / cols] == '.');
    return grid;
}

static void hard_cases_have_the_lengths_worked_out_by_hand(void **state) {
    (void)state;
    const struct {
        const char *map;
        mb_cell start, goal;
        double length;
    } cases[] = {
        {".#/#./", {0, 0}, {1, 1}, INFINITY},           /* walls that touch at a corner */
        {"..../..#./.#../..../", {2, 2}, {1, 1}, 4},    /* an end there keeps to its own side */
        {".#./.#./.../", {0, 0}, {0, 2}, sqrt(5) + 3},  /* the map's edge is a wall */
        {".#./.#./.../", {1, 0}, {1, 2}, MB_SQRT2 + 2}, /* no way between two that share an edge */
        {".#../..#./..../..../", {0, 0}, {3, 3}, sqrt(18)}, /* grazing corners in a line */
        {".#.../...#./", {1, 0}, {1, 4}, 4},                /* along walls on either side */
        {"./", {0, 0}, {0, 0}, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        mb_grid grid = drawn(cases[i].map);
        void *oracle = prepared(searches[0], &grid);
        assert_length(searches[0], oracle, &grid, cases[i].start, cases[i].goal, cases[i].length);
        searches[0]->release(oracle);
        assert_all_pairs(&grid);
        mb_grid_destroy(&grid);
    }
}

static int below(mb_rng *dice, int limit) {
    return (int)mb_random_below(dice, (uint32_t)limit);
}

static mb_grid scattered(mb_rng *dice, int rows, int cols) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, cols, &grid), MB_OK);
    const int percent = 2 + below(dice, 40);
    for (int i = 0; i < rows * cols; i++)
        mb_set_free(&grid, i / cols, i % cols, below(dice, 100) >= percent);
    return grid;
}

static void every_pair_on_small_maps_agrees_with_the_brute_force(void **state) {
    (void)state;
    mb_rng dice = {1};
    for (int round = 0; round < rounds(60); round++) {
        const int rows = 1 + below(&dice, SIDE);
        mb_grid grid = scattered(&dice, rows, 1 + below(&dice, SIDE));
        assert_all_pairs(&grid);
        mb_grid_destroy(&grid);
    }
}

static mb_cell any_cell(mb_rng *dice, const mb_grid *grid) {
    const int cell = below(dice, grid->rows * grid->cols);
    return (mb_cell){cell / grid->cols, cell % grid->cols};
}

/* These are large enough for islands, deep pockets and long lines of corners. */
static void the_searches_agree_on_every_family(void **state) {
    (void)state;
    mb_rng dice = {2};
    for (int round = 0; round < rounds(2); round++)
        for (const mb_family *const *family = mb_families(); *family; family++) {
            const mb_recipe recipe = {41, 71, (uint64_t)round, .density = below(&dice, 40) / 100.0};
            mb_grid grid;
            assert_int_equal(mb_generate(*family, &recipe, &grid), MB_OK);
            void *states[SEARCHES];
            for (int i = 0; i < SEARCHES; i++)
                states[i] = prepared(searches[i], &grid);
            for (int query = 0; query < 30; query++) {
                const mb_cell start = any_cell(&dice, &grid), goal = any_cell(&dice, &grid);
                const double shortest = ask(searches[0], states[0], &grid, start, goal);
                for (int i = 1; i < SEARCHES; i++)
                    assert_length(searches[i], states[i], &grid, start, goal, shortest);
            }
            for (int i = 0; i < SEARCHES; i++)
                searches[i]->release(states[i]);
            mb_grid_destroy(&grid);
        }
}

static void an_updated_state_works_as_a_new_one(void **state) {
    (void)state;
    mb_rng dice = {3};
    mb_grid grid = scattered(&dice, 12, 12);
    for (int i = 0; i < SEARCHES; i++) {
        const mb_algorithm *search = searches[i];
        void *kept = prepared(search, &grid);
        for (int edit = 0; search->update && edit < 100; edit++) {
            const mb_cell cell = any_cell(&dice, &grid), goal = any_cell(&dice, &grid);
            mb_set_free(&grid, cell.row, cell.col, below(&dice, 4) > 0);
            assert_int_equal(search->update(kept, cell, cell), MB_OK);
            void *fresh = prepared(search, &grid);
            mb_answer old = {0}, new = {0};
            assert_int_equal(search->query(kept, cell, goal, &old),
                             search->query(fresh, cell, goal, &new));
            assert_true(old.cost == new.cost &&old.expanded == new.expanded);
            search->release(fresh);
        }
        search->release(kept);
    }
    mb_grid_destroy(&grid);
}

/* The longest ways need all of their 16 bits. */
static void the_longest_side_is_taken_and_one_more_refused(void **state) {
    (void)state;
    for (int is_tall = 0; is_tall < 2; is_tall++)
        for (int side = INT16_MAX; side <= INT16_MAX + 1; side++) {
            mb_grid grid;
            assert_int_equal(mb_grid_create(is_tall ? side : 3, is_tall ? 3 : side, &grid), MB_OK);
            for (int i = 0; i < 3 * side; i++)
                mb_set_free(&grid, is_tall ? i / 3 : i % 3, is_tall ? i % 3 : i / 3, i != 3);
            void *index;
            const mb_status status = mb_visibility.prepare(&grid, MB_ANY_ANGLE, &index);
            assert_int_equal(status, side > INT16_MAX ? MB_TOO_LARGE : MB_OK);
            if (status == MB_OK) {
                assert_length(&mb_visibility, index, &grid, (mb_cell){0, 0},
                              (mb_cell){grid.rows - 1, grid.cols - 1},
                              MB_SQRT2 + hypot(side - 2, 1));
                assert_in_range(mb_visibility.index_bytes(index), 3 * side, 100 * side);
                mb_visibility.release(index);
            }
            mb_grid_destroy(&grid);
        }
}

static void other_moves_are_refused(void **state) {
    (void)state;
    mb_grid grid = drawn("./");
    void *unused;
    for (int i = 0; i < SEARCHES; i++)
        assert_int_equal(searches[i]->prepare(&grid, 8, &unused), MB_INVALID);
    mb_grid_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_cases_have_the_lengths_worked_out_by_hand),
        cmocka_unit_test(every_pair_on_small_maps_agrees_with_the_brute_force),
        cmocka_unit_test(the_searches_agree_on_every_family),
        cmocka_unit_test(an_updated_state_works_as_a_new_one),
        cmocka_unit_test(the_longest_side_is_taken_and_one_more_refused),
        cmocka_unit_test(other_moves_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
