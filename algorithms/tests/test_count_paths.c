/* The path counters against a plain table of GMP integers, at every instruction-set level. */
#include "families/rng.h"

#include <mazebench/count.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const mb_kind kinds[] = {MB_COUNT_CATALAN, MB_COUNT_MONOTONE, MB_COUNT_SHORTEST};
static const uint64_t moduli[] = {1, 2, 360360, 1000000007, MB_MAX_MODULUS - 1, MB_MAX_MODULUS};

static bool allows(mb_kind kind, mb_cell start, mb_cell goal, mb_move move, mb_cell to) {
    const bool is_above = (to.col - start.col) * (goal.row - start.row) >
                          (to.row - start.row) * (goal.col - start.col);
    return kind == MB_COUNT_SHORTEST ||
           ((move == MB_S || move == MB_E) && !(kind == MB_COUNT_CATALAN && is_above));
}

/* A breadth-first search in which every cell passes its ways on to the next level. */
static void count_plainly(mpz_t count, const mb_grid *grid, mb_kind kind, mb_cell start,
                          mb_cell goal) {
    const size_t cells = (size_t)grid->rows * (size_t)grid->cols;
    struct visit {
        int32_t level; /* from 1 */
        mpz_t ways;
    } *visits = calloc(cells, sizeof *visits);
    mb_cell *queue = calloc(cells, sizeof *queue);
    size_t queued = 0;
    mpz_set_ui(count, 0);
    if (mb_is_free(grid, start.row, start.col)) {
        queue[queued++] = start;
        visits[start.row * grid->cols + start.col].level = 1;
        mpz_init_set_ui(visits[start.row * grid->cols + start.col].ways, 1);
    }
    for (size_t i = 0; i < queued; i++) {
        struct visit *here = &visits[queue[i].row * grid->cols + queue[i].col];
        for (mb_move move = MB_N; move <= MB_E; move++) {
            const mb_cell to = mb_step(queue[i], move);
            if (!mb_is_free(grid, to.row, to.col) || !allows(kind, start, goal, move, to))
                continue;
            struct visit *there = &visits[to.row * grid->cols + to.col];
            if (!there->level) {
                there->level = here->level + 1;
                mpz_init(there->ways);
                queue[queued++] = to;
            }
            if (there->level == here->level + 1)
                mpz_add(there->ways, there->ways, here->ways);
        }
        if (queue[i].row == goal.row && queue[i].col == goal.col)
            mpz_set(count, here->ways);
        mpz_clear(here->ways);
    }
    free(queue);
    free(visits);
}

static mb_grid scattered(int32_t rows, int32_t cols, uint32_t percent, mb_rng *rng) {
    mb_grid grid;
    assert_int_equal(mb_grid_create(rows, cols, &grid), MB_OK);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            mb_set_free(&grid, row, col, mb_random_below(rng, 100) >= percent);
    return grid;
}

static mb_cell far_corner(const mb_grid *grid) {
    return (mb_cell){grid->rows - 1, grid->cols - 1};
}

static mb_cell any_cell(const mb_grid *grid, mb_rng *rng) {
    const int32_t row = (int32_t)mb_random_below(rng, (uint32_t)grid->rows);
    return (mb_cell){row, (int32_t)mb_random_below(rng, (uint32_t)grid->cols)};
}

static void assert_count(const mpz_t expected, const mb_grid *grid, mb_kind kind, mb_cell start,
                         mb_cell goal, mb_count_options options) {
    mpz_t count, wanted;
    mpz_init_set_ui(count, 12345);
    mpz_init_set(wanted, expected);
    if (options.modulus)
        mpz_mod_ui(wanted, wanted, options.modulus);
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++) {
        setenv("MAZEBENCH_ISA", mb_isa_name(isa), 1);
        assert_int_equal(mb_count_paths(count, grid, kind, start, goal, &options), MB_OK);
        if (mpz_cmp(count, wanted) != 0)
            fail_msg("kind %d on %dx%d from %d,%d to %d,%d modulo %lu at %s", kind, grid->rows,
                     grid->cols, start.row, start.col, goal.row, goal.col, options.modulus,
                     mb_isa_name(isa));
    }
    mpz_clears(count, wanted, NULL);
}

/* Returns how many of the three counts are above 0. */
static int check_every_kind(const mb_grid *grid, mb_cell start, mb_cell goal, uint64_t modulus) {
    int positive = 0;
    mpz_t expected;
    mpz_init(expected);
    for (size_t i = 0; i < 3; i++) {
        count_plainly(expected, grid, kinds[i], start, goal);
        assert_count(expected, grid, kinds[i], start, goal, (mb_count_options){0, true});
        assert_count(expected, grid, kinds[i], start, goal, (mb_count_options){modulus, true});
        positive += mpz_sgn(expected);
    }
    mpz_clear(expected);
    return positive;
}

static void every_3x3_grid(void **state) {
    (void)state;
    uint64_t bits[3];
    const mb_grid grid = {3, 3, 1, .bits = bits};
    for (uint64_t walls = 0; walls < 512; walls++) {
        for (int row = 0; row < 3; row++)
            bits[row] = walls >> 3 * row & 7;
        for (int32_t end = 0; end < 9; end++) {
            check_every_kind(&grid, (mb_cell){0, 0}, (mb_cell){end / 3, end % 3}, 2);
            check_every_kind(&grid, (mb_cell){end / 3, end % 3}, (mb_cell){2, 1}, 3);
        }
    }
}

static void sides_around_bands_strips_and_words(void **state) {
    (void)state;
    static const int32_t sides[] = {1, 2, 7, 8, 9, 47, 48, 49, 63, 64, 65, 97, 127, 128, 129};
    mb_rng rng = mb_rng_from(1);
    int positive = 0;
    for (size_t i = 0; i < 15 * 15UL; i++) {
        mb_grid grid = scattered(sides[i / 15], sides[i % 15], (uint32_t)(i % 4 * 7), &rng);
        positive += check_every_kind(&grid, (mb_cell){0, 0}, far_corner(&grid), moduli[i % 6]);
        const mb_cell start = any_cell(&grid, &rng);
        positive += check_every_kind(&grid, start, any_cell(&grid, &rng), moduli[i % 6]);
        mb_grid_destroy(&grid);
    }
    assert_in_range(positive, 500, 1200);
}

/* Numbers of several vectors, which shrink again behind a wall with one door. */
static void long_numbers_behind_doors(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(2);
    mb_grid grid = scattered(610, 590, 3, &rng);
    for (int32_t i = 0; i < 590; i++) {
        mb_set_free(&grid, 400, i, i == 300 || i < 2);
        mb_set_free(&grid, i, 0, true);
        mb_set_free(&grid, 609, i, true);
    }
    assert_int_equal(check_every_kind(&grid, (mb_cell){0, 0}, far_corner(&grid), moduli[5]), 3);
    assert_int_equal(check_every_kind(&grid, (mb_cell){609, 500}, (mb_cell){3, 0}, moduli[4]), 1);
    mb_set_free(&grid, 0, 589, true);
    assert_int_equal(check_every_kind(&grid, far_corner(&grid), (mb_cell){0, 589}, moduli[3]), 1);
    mb_grid_destroy(&grid);
}

/* Open grids have the longest numbers. One word serves up to 66 moves, and a second thread starts
 * at 500,000 cells. */
static void open_rectangles_give_binomials(void **state) {
    (void)state;
    static const mb_cell corners[] = {{707, 707}, {708, 707},  {1500, 1500}, {64999, 2},
                                      {3, 64999}, {100, 6000}, {2400, 300},  {440, 441},
                                      {33, 33},   {33, 34},    {34, 34}};
    mb_rng rng = mb_rng_from(3);
    mpz_t expected;
    mpz_init(expected);
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        const mb_cell goal = corners[i];
        mb_grid grid = scattered(goal.row + 1, goal.col + 1, 0, &rng);
        const unsigned long moves = (unsigned long)goal.row + (unsigned long)goal.col;
        mpz_bin_uiui(expected, moves, (unsigned long)goal.row);
        assert_count(expected, &grid, MB_COUNT_MONOTONE, (mb_cell){0, 0}, goal,
                     (mb_count_options){0, true});
        assert_count(expected, &grid, MB_COUNT_SHORTEST, goal, (mb_cell){0, 0},
                     (mb_count_options){0});
        if (goal.row == goal.col) {
            mpz_divexact_ui(expected, expected, moves / 2 + 1);
            assert_count(expected, &grid, MB_COUNT_CATALAN, (mb_cell){0, 0}, goal,
                         (mb_count_options){0, true});
        }
        mb_grid_destroy(&grid);
    }
    mpz_clear(expected);
}

/* Each pillar doubles the count, which passes the length at which it is set aside as a factor. */
static void a_chain_of_pillars_gives_a_power_of_two(void **state) {
    (void)state;
    mb_rng rng = mb_rng_from(4);
    mpz_t expected;
    mpz_init(expected);
    static const int32_t pillar_counts[] = {61, 62, 63, 64, 957, 958, 959, 960, 3000};
    for (size_t i = 0; i < sizeof pillar_counts / sizeof *pillar_counts; i++) {
        mb_grid grid = scattered(3, 4 * pillar_counts[i] + 1, 0, &rng);
        for (int32_t col = 0; col < grid.cols; col += 2)
            for (int32_t row = 0; row < 3; row++)
                mb_set_free(&grid, row, col, (row == 1) == (col % 4 == 0));
        mpz_ui_pow_ui(expected, 2, (unsigned long)pillar_counts[i]);
        assert_count(expected, &grid, MB_COUNT_SHORTEST, (mb_cell){1, 0},
                     (mb_cell){1, grid.cols - 1}, (mb_count_options){0});
        mb_grid_destroy(&grid);
    }
    mpz_clear(expected);
}

static const mb_algorithm *entry_named(const char *name, mb_isa isa) {
    setenv("MAZEBENCH_ISA", mb_isa_name(isa), 1);
    const mb_algorithm *entry = mb_find_algorithm(name);
    assert_non_null(entry);
    return entry;
}

/* Asks one state a series of questions, and returns the cells that it expanded. */
static uint64_t ask_entry(const mb_algorithm *entry, const mb_grid *grid) {
    mb_rng rng = mb_rng_from(5);
    uint64_t expanded = 0;
    void *state;
    mpz_t expected, view;
    mpz_init(expected);
    assert_int_equal(entry->prepare(grid, 4, &state), MB_OK);
    for (int i = 0; i < 30; i++) {
        const bool corners = i % 10 == 0 || entry->traits & MB_OPEN_SQUARE;
        const mb_cell start = corners ? (mb_cell){0, 0} : any_cell(grid, &rng);
        const mb_cell goal = corners ? far_corner(grid) : any_cell(grid, &rng);
        mb_answer answer = {0};
        assert_int_equal(entry->query(state, start, goal, &answer), MB_OK);
        count_plainly(expected, grid, entry->kind, start, goal);
        assert_int_equal(answer.limb_count, mpz_size(expected));
        if (answer.limb_count)
            assert_true(mpz_cmp(expected, mpz_roinit_n(view, answer.limbs,
                                                       (mp_size_t)answer.limb_count)) == 0);
        expanded += answer.expanded;
    }
    entry->release(state);
    mpz_clear(expected);
    return expanded;
}

static void entries_reuse_their_state_and_expand_alike_at_every_level(void **state) {
    (void)state;
    static const char *const names[] = {"catalan", "catalan-textbook", "count-monotone",
                                        "count-shortest"};
    mb_rng rng = mb_rng_from(6);
    for (uint32_t percent = 0; percent <= 30; percent += 10) {
        mb_grid grid = scattered(70, 75, percent, &rng);
        for (size_t i = 0; i < 4; i++) {
            const uint64_t expanded = ask_entry(entry_named(names[i], MB_ISA_PORTABLE), &grid);
            assert_true(expanded > 0);
            for (mb_isa isa = MB_ISA_AVX2; isa <= mb_best_isa(); isa++)
                assert_int_equal(ask_entry(entry_named(names[i], isa), &grid), expanded);
        }
        mb_grid_destroy(&grid);
    }
}

static void closed_forms_answer_only_on_open_squares(void **unused) {
    (void)unused;
    mb_rng rng = mb_rng_from(7);
    for (int32_t side = 1; side < 80; side += 13)
        for (int i = 0; i < 2; i++) {
            const mb_algorithm *entry =
                mb_find_algorithm(i ? "catalan-formula" : "catalan-recurrence");
            mb_grid grid = scattered(side, side, 0, &rng);
            ask_entry(entry, &grid);
            void *state;
            mb_set_free(&grid, side / 2, 0, false);
            assert_int_equal(entry->prepare(&grid, 4, &state), MB_INVALID);
            mb_grid_destroy(&grid);
        }
}

static void arguments_out_of_range_are_refused(void **state) {
    (void)state;
    uint64_t bits[] = {3, 3};
    const mb_grid grid = {2, 2, 1, .bits = bits},
                  huge = {MB_MAX_SIDE, MB_MAX_SIDE, 1, .bits = bits};
    const mb_cell on = {0, 0}, off = {0, 2};
    const mb_count_options too_large = {.modulus = MB_MAX_MODULUS + 1};
    mpz_t count;
    mpz_init(count);
    assert_int_equal(mb_count_paths(count, &grid, MB_SEARCH, on, on, NULL), MB_INVALID);
    assert_int_equal(mb_count_paths(count, &grid, MB_COUNT_CATALAN, off, on, NULL), MB_INVALID);
    assert_int_equal(mb_count_paths(count, &grid, MB_COUNT_CATALAN, on, off, NULL), MB_INVALID);
    assert_int_equal(mb_count_paths(count, &huge, MB_COUNT_CATALAN, on, on, NULL), MB_INVALID);
    assert_int_equal(mb_count_paths(count, &grid, MB_COUNT_CATALAN, on, on, &too_large),
                     MB_INVALID);
    mpz_clear(count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_grid),
        cmocka_unit_test(sides_around_bands_strips_and_words),
        cmocka_unit_test(long_numbers_behind_doors),
        cmocka_unit_test(open_rectangles_give_binomials),
        cmocka_unit_test(a_chain_of_pillars_gives_a_power_of_two),
        cmocka_unit_test(entries_reuse_their_state_and_expand_alike_at_every_level),
        cmocka_unit_test(closed_forms_answer_only_on_open_squares),
        cmocka_unit_test(arguments_out_of_range_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
