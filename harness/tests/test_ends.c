/* Random ends, against a flood fill. */
#include "support/program.h"

#include "workload/ends.h"

enum { ROWS = 4, COLS = 5, CELLS = ROWS * COLS, DRAWS_A_PAIR = 200 };

/* Gives each free cell the least number in its component, from 1. */
static void label_components(const mb_grid *map, int *labels) {
    for (int cell = 0; cell < CELLS; cell++)
        labels[cell] = mb_is_free(map, cell / COLS, cell % COLS) ? cell + 1 : 0;
    for (int step = 0; step < CELLS * CELLS; step++)
        for (mb_move move = MB_N; move <= MB_E; move++) {
            const int cell = step % CELLS;
            const mb_cell near = mb_step((mb_cell){cell / COLS, cell % COLS}, move);
            if (mb_is_free(map, near.row, near.col) &&
                labels[near.row * COLS + near.col] < labels[cell])
                labels[cell] = labels[near.row * COLS + near.col];
        }
}

static void every_connected_pair_is_equally_likely_and_no_other_is_drawn(void **state) {
    (void)state;
    rng random = new_rng(1, 0);
    for (int trial = 0; trial < 60; trial++) {
        query_set set = {0};
        add_map(&set, new_map(ROWS, COLS, false));
        for (int cell = 0; cell < CELLS; cell++)
            mb_set_free(set.maps, cell / COLS, cell % COLS, cell < 2 || rng_below(&random, 10) < 6);
        int labels[CELLS], drawn[CELLS][CELLS] = {{0}};
        bool is_pair[CELLS][CELLS];
        size_t pairs = 0;
        label_components(set.maps, labels);
        for (int a = 0; a < CELLS; a++)
            for (int b = 0; b < CELLS; b++)
                pairs += is_pair[a][b] = a != b && labels[a] && labels[a] == labels[b];
        for (size_t draw = 0; draw < pairs * (DRAWS_A_PAIR - 1) / 2; draw++)
            assert_true(add_random_queries(&set, &random, 2, 0));
        const size_t before = set.count;
        assert_true(add_random_queries(&set, &random, 2 * pairs, 0));
        assert_int_equal(set.count - before, pairs);
        for (size_t i = before; i < set.count; i++)
            for (size_t other = before; other < i; other++)
                assert_false(is_same_query(set.steps[i], set.steps[other]));
        for (const query_step *one = set.steps; one < set.steps + set.count; one++)
            drawn[one->start.row * COLS + one->start.col][one->goal.row * COLS + one->goal.col]++;
        for (int a = 0; a < CELLS; a++)
            for (int b = 0; b < CELLS; b++)
                assert_true(is_pair[a][b] ? drawn[a][b] > 130 && drawn[a][b] < 280
                                          : drawn[a][b] == 0);
        clear_query_set(&set);
    }
}

static void a_map_without_pairs_gets_a_single_cell_or_nothing(void **state) {
    (void)state;
    query_set set = {0};
    add_map(&set, new_map(ROWS, COLS, false));
    assert_false(add_random_queries(&set, &(rng){{1}}, 1, 0));
    mb_set_free(set.maps, 2, 3, true);
    assert_true(add_random_queries(&set, &(rng){{1}}, 1, 0));
    assert_true(set.count == 1 &&
                is_same_query(*set.steps, (query_step){.start = {2, 3}, .goal = {2, 3}}));
    clear_query_set(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_connected_pair_is_equally_likely_and_no_other_is_drawn),
        cmocka_unit_test(a_map_without_pairs_gets_a_single_cell_or_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
