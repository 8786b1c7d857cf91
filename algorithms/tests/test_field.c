/* Fields against the equations that define them, and the paths that follow them. */
#include <mazebench/field.h>

#include "families/rectangle.h"
#include "tests/maps.h"

#include <math.h>

enum { MOST_GOALS = 40 };

typedef struct {
    const mb_grid *grid;
    int moves;
    const mb_cell *goals;
    size_t goal_count;
} problem;

static double value_at(const mb_grid *grid, const double *field, mb_cell cell) {
    return field[cell.row * grid->cols + cell.col];
}

static bool is_goal(const problem *asked, mb_cell cell) {
    for (size_t i = 0; i < asked->goal_count; i++)
        if (asked->goals[i].row == cell.row && asked->goals[i].col == cell.col)
            return true;
    return false;
}

static bool is_close(double found, double right) {
    return found == right || (right < INFINITY && fabs(found - right) <= 1e-12 * right);
}

/* As every move costs something, only the true field solves these equations. */
static double right_value(const problem *asked, const double *field, mb_cell cell) {
    const mb_grid *grid = asked->grid;
    if (!mb_is_free(grid, cell.row, cell.col))
        return INFINITY;
    double least = is_goal(asked, cell) ? 0 : INFINITY;
    for (mb_move move = MB_N; (int)move < asked->moves; move++) {
        const mb_cell to = mb_step(cell, move);
        if (is_legal(grid, cell, move))
            least = fmin(least, value_at(grid, field, to) +
                                    mb_cell_cost(grid, to.row, to.col) *
                                        (move < MB_NW ? 1 : diagonal_length(grid)));
    }
    return least;
}

static void assert_leads_to_a_goal(const problem *asked, const double *field, mb_cell start) {
    const mb_grid *grid = asked->grid;
    const size_t length = mb_field_path(grid, asked->moves, field, start, NULL, 0);
    if (value_at(grid, field, start) == INFINITY) {
        assert_int_equal(length, 0);
        return;
    }
    uint8_t *path = test_malloc(length); /* which notices a write past its end */
    assert_int_equal(mb_field_path(grid, asked->moves, field, start, path, length), length);
    mb_cell at = start;
    for (size_t i = 0; i < length; at = mb_step(at, path[i++]))
        assert_true(path[i] < asked->moves && is_legal(grid, at, path[i]));
    assert_true(is_goal(asked, at));
    assert_true(is_close(mb_path_cost(grid, start, path, length), value_at(grid, field, start)));
    test_free(path);
}

/* An earlier field from another goal must leave no trace. */
static mb_answer filled(const mb_algorithm *solver, const problem *asked, void **state) {
    mb_answer answer = {0};
    assert_int_equal(solver->prepare(asked->grid, asked->moves, state), MB_OK);
    assert_int_equal(solver->fill(*state, &(mb_cell){0, 0}, 1, &(mb_answer){0}), MB_OK);
    assert_int_equal(solver->fill(*state, asked->goals, asked->goal_count, &answer), MB_OK);
    return answer;
}

static void assert_solves(const problem *asked, const double *field, mb_rng *rng) {
    for (mb_cell cell = {0, 0}; cell.row < asked->grid->rows; cell.row++)
        for (cell.col = 0; cell.col < asked->grid->cols; cell.col++)
            assert_true(
                is_close(value_at(asked->grid, field, cell), right_value(asked, field, cell)));
    assert_leads_to_a_goal(asked, field, any_cell(asked->grid, rng));
}

static void assert_all_solve(const problem *asked, mb_rng *rng) {
    const mb_algorithm *textbook = mb_find_algorithm("field-textbook"),
                       *portable = find_at(MB_ISA_PORTABLE, "field");
    void *state, *portable_state;
    assert_solves(asked, filled(textbook, asked, &state).field, rng);
    textbook->release(state);
    const mb_answer first = filled(portable, asked, &portable_state);
    assert_solves(asked, first.field, rng);
    for (mb_isa isa = MB_ISA_AVX2; isa <= mb_best_isa(); isa++) {
        const mb_answer answer = filled(find_at(isa, "field"), asked, &state);
        assert_int_equal(answer.expanded, first.expanded);
        assert_memory_equal(answer.field, first.field,
                            (size_t)(asked->grid->rows * asked->grid->cols) * sizeof(double));
        find_at(isa, "field")->release(state);
    }
    portable->release(portable_state);
}

/* There may be no goal, or goals that are walls, repeated, or on lines that blocks share. */
static void every_cell_has_its_cost_to_the_nearest_goal(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(1);
    for (int i = 0; i < (getenv("MAZEBENCH_EXHAUSTIVE") ? 6000 : 500); i++) {
        mb_grid grid = any_map(i % 20 ? 50 : 130, &rng);
        mb_cell goals[MOST_GOALS];
        const size_t count = (size_t)below(&rng, i % 8 ? 4 : MOST_GOALS);
        for (size_t k = 0; k < count; k++)
            goals[k] = cell_near_sides(&grid, &rng);
        assert_all_solve(&(problem){&grid, i % 3 ? 8 : 4, goals, count}, &rng);
        mb_grid_destroy(&grid);
    }
}

/* Among pillars, blocks are relaxed a cell at a time. Where corners may be cut, a path may have
 * only a diagonal to go on by from the cell that four blocks share. */
static void a_corner_of_four_blocks_leads_into_each(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(3);
    const mb_algorithm *solver = mb_find_algorithm("field");
    for (int i = 0; i < (getenv("MAZEBENCH_EXHAUSTIVE") ? 20000 : 3000); i++) {
        mb_grid grid = generated("open", 46, 46, &rng);
        for (int32_t row = 0; row < grid.rows; row++)
            for (int32_t col = 0; col < grid.cols; col++)
                mb_set_free(&grid, row, col,
                            ((row + i) % 2 || (col + i / 2) % 2) && below(&rng, 4));
        grid.corners = below(&rng, 2) ? MB_CORNERS_CUT : MB_CORNERS_SQUEEZE;
        mb_cell goals[3];
        for (size_t k = 0; k < 3; k++)
            goals[k] = any_cell(&grid, &rng);
        const problem asked = {&grid, 8, goals, 3};
        void *state;
        assert_solves(&asked, filled(solver, &asked, &state).field, &rng);
        solver->release(state);
        mb_grid_destroy(&grid);
    }
}

/* The shortest strip fits 32 bits, the next needs 64, and with 8 moves the last outgrows those. */
static void a_field_that_outgrows_its_width_starts_again(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(2);
    static const int32_t strips[][2] = {{150, 300}, {170, 300}, {45000, 44000}};
    for (int i = 0; i < 6; i++) {
        mb_grid grid = generated("open", 2, strips[i / 2][0], &rng);
        draw_costs(&grid, strips[i / 2][1], strips[i / 2][1] + 9, false, &rng);
        assert_all_solve(&(problem){&grid, i % 2 ? 8 : 4, &(mb_cell){1, 0}, 1}, &rng);
        mb_grid_destroy(&grid);
    }
}

/* Halls put the wave in tiles, and the passages between them take it out again. */
static void a_wave_keeps_its_levels_through_changes_of_form(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(4);
    for (int i = 0; i < 6; i++) {
        mb_grid grid = generated("backtracker", 41, 2001 + 2 * i, &rng);
        for (int32_t left = 0; left <= 1960; left += 280)
            mb_free_rectangle(&grid, (mb_cell){0, left}, (mb_cell){40, left + 40});
        assert_all_solve(&(problem){&grid, 4, &(mb_cell){i, 280 * i + i / 2}, 1}, &rng);
        mb_grid_destroy(&grid);
    }
    for (int i = 0; i < 40; i++) {
        const int32_t rows = 30 + below(&rng, 100);
        mb_grid grid = generated(i % 2 ? "random" : "rooms", rows, 30 + below(&rng, 100), &rng);
        const mb_cell goal = any_cell(&grid, &rng);
        assert_all_solve(&(problem){&grid, 4, &goal, 1}, &rng);
        mb_grid_destroy(&grid);
    }
}

static void an_impossible_rule_is_refused(void **unused) {
    (void)unused;
    static const char *const names[] = {"field", "field-textbook", "block-astar", "dfs",
                                        "dfs-textbook"};
    static const mb_diagonal lengths[] = {{1, 2}, {5, 2}, {4, 3}, {1, 0}};
    mb_rng rng = mb_rng_from(3);
    mb_grid grid = generated("open", 3, 3, &rng);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        for (size_t k = 0; k < sizeof lengths / sizeof *lengths; k++) {
            void *state;
            grid.diagonal = lengths[k];
            assert_int_equal(mb_find_algorithm(names[i])->prepare(&grid, 8, &state), MB_INVALID);
        }
    mb_grid_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_has_its_cost_to_the_nearest_goal),
        cmocka_unit_test(a_corner_of_four_blocks_leads_into_each),
        cmocka_unit_test(a_field_that_outgrows_its_width_starts_again),
        cmocka_unit_test(a_wave_keeps_its_levels_through_changes_of_form),
        cmocka_unit_test(an_impossible_rule_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
