/* The rule for time, on a clock that only the solver under test moves. */
#include "support/fake_clock.h"
#include "support/program.h"

#include "system/digest.h"
#include "system/memory.h"
#include "timing/timer.h"
#include "workload/ends.h"
#include "workload/variants.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { SIDE = 40, QUERIES = 50, USUAL_NS = 200 * TICK_NS, MOST_SEEN = 1 << 16 };

/* What the solver under test does beside USUAL_NS of work. Each process has its own counters. */
static void (*deed)(mb_cell start, mb_cell goal);
static const mb_grid *grid;
static size_t queries_of_state, queries_of_process, preparations;

static mb_status prepare(const mb_grid *given, int moves, void **state) {
    (void)moves, (void)state;
    grid = given;
    queries_of_state = 0;
    preparations++;
    working_ns += INT64_C(7) * TICK_NS;
    return given->rows > SIDE + 3 ? MB_TOO_LARGE : MB_OK;
}

static mb_status find_nothing(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    (void)state, (void)answer;
    queries_of_state++, queries_of_process++;
    working_ns += USUAL_NS;
    deed(start, goal);
    return MB_NO_PATH;
}

static void release(void *state) {
    (void)state;
}

static mb_algorithm fake = {
    .name = "fake", .prepare = prepare, .query = find_nothing, .release = release};
static timer timed;

static void new_timer(void (*chosen)(mb_cell, mb_cell), unsigned traits) {
    fake.traits = traits;
    deed = chosen;
    close_timer(&timed);
    timed = (timer){.timed = built_in_solver(&fake), .options.most_queries = QUERIES};
}

/* The mean time a query, over USUAL_NS. */
static double time_with(void (*chosen)(mb_cell, mb_cell), unsigned traits, size_t later_passes) {
    query_set set = {.rule = FOUR_MOVES};
    rng random = new_rng(1, 0);
    add_map(&set, open_square(SIDE));
    if (traits & MB_OPEN_SQUARE)
        add_corner_query(&set);
    else
        add_random_queries(&set, &random, QUERIES, 0);
    new_timer(chosen, traits);
    give_set(&timed, &set, true);

    do
        run_pass(&timed);
    while (wants_pass(&timed, (pass_budget){later_passes, INFINITY}));
    assert_true(is_sound(&timed.process));
    double mean_ns = 0;
    for (size_t i = 0; i < set.count; i++)
        mean_ns += query_time_ns(&timed, i) / (double)set.count;
    clear_query_set(&set);
    return mean_ns / USUAL_NS;
}

/* A taller map than ever before costs page faults. The map for warming up, which has one wall, is
 * quick to answer, since slow queries are not warmed up again before each pass. */
static void touch_new_pages(mb_cell start, mb_cell goal) {
    (void)start, (void)goal;
    static int32_t most_rows;
    if (grid->rows > most_rows) {
        most_rows = grid->rows;
        working_ns += USUAL_NS;
    }
    if (!mb_is_free(grid, grid->rows - SIDE, SIDE / 2))
        working_ns -= USUAL_NS - TICK_NS;
}

#define DEED(name, ...)                                                                            \
    static void name(mb_cell start, mb_cell goal) {                                                \
        (void)start, (void)goal;                                                                   \
        __VA_ARGS__;                                                                               \
    }

static bool is_seen_before(mb_cell start, mb_cell goal) {
    static uint64_t seen[MOST_SEEN];
    const uint64_t key = digest_word(digest_word(digest_map(0, grid), cell_index(grid, start)),
                                     cell_index(grid, goal));
    const bool is_seen = seen[key % MOST_SEEN] == key;
    seen[key % MOST_SEEN] = key;
    return is_seen;
}

/* A counter that has one method for small squares and another for large, each slow at first. */
static void start_method(bool is_large) {
    static bool has_run[2];
    working_ns += has_run[is_large] ? 0 : USUAL_NS;
    has_run[is_large] = true;
}

/* The wider the map, the more time and memory. */
static void touch_a_megabyte_a_column(mb_cell start, mb_cell goal) {
    (void)start, (void)goal;
    static volatile char memory[SIDE << 20];
    for (int32_t i = 0; i < grid->cols << 20; i += 4096)
        memory[i] = memory[0];
    working_ns += (int64_t)grid->cols * USUAL_NS;
}

DEED(nothing, (void)0)
DEED(stall, if (queries_of_process % 25 == 0) working_ns += INT64_C(25) * USUAL_NS)
DEED(remember, if (is_seen_before(start, goal)) working_ns -= USUAL_NS)
DEED(index_lazily, if (queries_of_state == 1) working_ns += (int64_t)QUERIES * USUAL_NS)
DEED(start_cold, if (queries_of_process == 1) working_ns += INT64_C(1000) * USUAL_NS)
DEED(change_method_at_side, start_method(grid->rows >= SIDE))
DEED(change_method_past_side, start_method(grid->rows > SIDE))
DEED(sleep_as_long, nanosleep(&(struct timespec){0, USUAL_NS}, NULL))
DEED(give_way, sched_yield())
DEED(sleep_and_give_way, sleep_as_long(start, goal), sched_yield())
DEED(insist_on_one_map, if (preparations > 1) abort())

static void a_time_is_the_total_over_the_number_of_queries(void **state) {
    (void)state;
    assert_float_equal(time_with(nothing, 0, 2), 1, 1e-9);
    assert_int_equal(timed.pass_count, 3);
    assert_float_equal(preparation_ns(&timed, 1), 7 * TICK_NS, 1e-9);
    assert_float_equal(time_with(stall, 0, 2), 2, 1e-9);
}

static void no_timed_query_has_been_seen_before(void **state) {
    (void)state;
    assert_float_equal(time_with(remember, 0, 3), 1, 1e-9);
    assert_float_equal(time_with(remember, MB_PREPROCESSES, 3), 1, 1e-9);
    assert_float_equal(time_with(remember, MB_OPEN_SQUARE, 3), 1, 1e-9);
}

static void a_shifted_square_is_none_of_those_for_warming_up(void **state) {
    (void)state;
    const mb_algorithm counter = {.traits = MB_OPEN_SQUARE};
    for (int32_t side = 1; side <= 4; side++)
        for (int32_t shift = 0; shift <= 3; shift++) {
            query_set set = {.rule = FOUR_MOVES};
            add_map(&set, open_square(side));
            add_corner_query(&set);
            query_set all = with_warm_up(&set, &counter);
            shift_set(&set, &counter, shift);
            assert_int_equal(set.steps->goal.row, set.maps->rows - 1);
            assert_int_equal(set.steps->goal.col, set.maps->cols - 1);
            assert_true(all.map_count > 1);
            for (size_t i = 1; i < all.map_count; i++)
                assert_int_not_equal(all.maps[i].rows, set.maps->rows);
            clear_query_set(&all);
            clear_query_set(&set);
        }
}

static void warming_up_goes_no_further_than_the_timed_queries(void **state) {
    (void)state;
    for (int32_t reach = 0; reach < SIDE; reach += 3) {
        query_set set = {.rule = FOUR_MOVES};
        add_map(&set, open_square(SIDE));
        add_query(&set, (mb_cell){1, 0}, (mb_cell){1, 0});
        add_query(&set, (mb_cell){1, reach}, (mb_cell){1, 0});
        query_set all = with_warm_up(&set, &(mb_algorithm){0});
        int32_t furthest = 0;
        for (const query_step *step = all.steps + set.count; step < all.steps + all.count; step++) {
            assert_true(mb_is_free(&all.maps[step->map], step->goal.row, step->goal.col));
            furthest = MAX(furthest, abs(step->goal.row - step->start.row));
            furthest = MAX(furthest, abs(step->goal.col - step->start.col));
        }
        assert_in_range(furthest, reach * 3 / 4, reach);
        clear_query_set(&all);
        clear_query_set(&set);
    }
}

static void work_put_off_until_a_first_query_counts_unless_it_is_preprocessing(void **state) {
    (void)state;
    assert_float_equal(time_with(index_lazily, 0, 2), 2, 1e-9);
    assert_float_equal(time_with(index_lazily, MB_PREPROCESSES, 2), 1, 1e-9);
    assert_float_equal(time_with(insist_on_one_map, MB_PREPROCESSES, 0), 1, 1e-9);
}

static void a_cold_start_does_not_count(void **state) {
    (void)state;
    assert_float_equal(time_with(start_cold, 0, 0), 1, 1e-9);
    assert_float_equal(time_with(touch_new_pages, 0, 2), 1, 1e-9);
    assert_float_equal(time_with(change_method_at_side, MB_OPEN_SQUARE, 2), 1, 1e-9);
    assert_float_equal(time_with(change_method_past_side, MB_OPEN_SQUARE, 2), 1, 1e-9);
}

static void only_time_that_went_to_another_program_is_left_out(void **state) {
    (void)state;
    assert_float_equal(time_with(sleep_as_long, 0, 0), 2, 0.01);
    assert_float_equal(time_with(give_way, 0, 0), 1, 0.01);
    assert_float_equal(time_with(sleep_and_give_way, 0, 0), 2, 0.01);
}

static void a_shifted_map_that_is_refused_only_ends_the_passes(void **state) {
    (void)state;
    assert_float_equal(time_with(nothing, 0, 7), 1, 1e-9);
    assert_int_equal(timed.pass_count, 4);
    const int32_t almost_most = (int32_t)sqrt(MB_MAX_CELLS) - 1;
    const mb_grid huge = {.rows = almost_most, .cols = almost_most};
    assert_true(can_shift(&huge, &(mb_algorithm){0}, 1));
    assert_false(can_shift(&huge, &(mb_algorithm){.traits = MB_OPEN_SQUARE}, 1));
}

static void peak_memory_is_that_on_the_slowest_map_of_all_sets(void **state) {
    (void)state;
    static const int32_t sides[][3] = {{2, 10, 2}, {2, 2, 20}, {3, 3, 3}}, widest[] = {10, 20, 20};
    new_timer(touch_a_megabyte_a_column, 0);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        query_set set = {.rule = FOUR_MOVES};
        for (size_t map = 0; map < COUNT_OF(*sides); map++) {
            add_map(&set, open_square(sides[i][map]));
            add_corner_query(&set);
        }
        give_set(&timed, &set, false);
        run_pass(&timed);
        measure_memory(&timed);
        assert_in_range(timed.peak_bytes / (1 << 20), widest[i] - 1, widest[i] + 5);
        clear_query_set(&set);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_is_the_total_over_the_number_of_queries),
        cmocka_unit_test(no_timed_query_has_been_seen_before),
        cmocka_unit_test(a_shifted_square_is_none_of_those_for_warming_up),
        cmocka_unit_test(warming_up_goes_no_further_than_the_timed_queries),
        cmocka_unit_test(work_put_off_until_a_first_query_counts_unless_it_is_preprocessing),
        cmocka_unit_test(a_cold_start_does_not_count),
        cmocka_unit_test(peak_memory_is_that_on_the_slowest_map_of_all_sets),
        cmocka_unit_test(only_time_that_went_to_another_program_is_left_out),
        cmocka_unit_test(a_shifted_map_that_is_refused_only_ends_the_passes)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    close_timer(&timed);
    return failures;
}
