#include "support/program.h"

#include "execute/catalog.h"
#include "support/exercises.h"
#include "system/memory.h"
#include "validate/kinds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK "mazebench check --plugin $PLUGINS/faulty.so "

typedef struct {
    const char *name, *verdict;
    int most_rows, most_cols;
} known_bug;

/* Checks what is reported, and that the printed command shows the same fault. */
static void assert_caught(const known_bug *bug, const char *options) {
    const outcome run = shell(CHECK "--algorithms %s %s", bug->name, options);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, bug->verdict);
    assert_contains(run.out, "  on a ");
    int rows = 0, cols = 0;
    assert_int_equal(sscanf(strstr(run.out, "  on a "), " on a %dx%d", &rows, &cols), 2);
    assert_in_range(rows, 1, bug->most_rows);
    assert_in_range(cols, 1, bug->most_cols);

    assert_contains(run.out, "\n  mazebench ");
    const char *command = format_text("%s", strstr(run.out, "\n  mazebench ") + 1);
    const outcome again = shell("exec 2>&1\n%s", command);
    assert_int_equal(again.status, 1);
    assert_contains(again.out, bug->verdict);
}

static void assert_all_caught(const known_bug *bugs, size_t count, const char *options) {
    for (const known_bug *bug = bugs; bug < bugs + count; bug++)
        assert_caught(bug, options);
}

static void faults_that_a_small_maze_can_show_shrink_to_six_by_six(void **state) {
    (void)state;
    static const known_bug bugs[] = {{"cuts_corners", "cuts the corner", 2, 2},
                                     {"overestimates", "but the shortest costs", 6, 6},
                                     {"closes_on_push", "but the shortest costs", 6, 6},
                                     {"cheap_diagonals", "but the shortest costs", 6, 6},
                                     {"misses_forced_turns", "finds no path", 2, 2},
                                     {"wrong_stride", "finds no path", 2, 3},
                                     {"swaps_axes", "finds no path", 1, 2},
                                     {"skips_border", "finds no path", 2, 1},
                                     {"fails_equal_ends", "one of cost 0", 1, 1},
                                     {"leaves_walls", "a start that is a wall", 1, 1},
                                     {"enters_walls", "walks into the wall", 1, 2},
                                     {"always_finds", "not at the goal", 1, 2},
                                     {"stale_state", "finds no path", 1, 2},
                                     {"stale_static", "finds no path", 1, 1},
                                     {"lingers", "look for static variables", 1, 3},
                                     {"adds_up_expanded", "when first asked", 2, 2},
                                     {"stamps_8_bits", "as query 256 of one state", 1, 2},
                                     {"alters_maze", "alters the maze", 1, 2},
                                     {"crashes", "signal 6", 1, 2},
                                     {"exits", "exited with status 0", 1, 2}};
    assert_all_caught(bugs, COUNT_OF(bugs), "--timeout 60");
    assert_caught(&(known_bug){"hangs", "gave no answer", 1, 2}, "--timeout 0.3");
}

/* Without the shrinking, which is slow on the large mazes that these need. */
static void assert_exercises_catch(const char *name, const char *verdict) {
    catalog all;
    assert_true(catalog_open(&all, (const char *[]){PLUGIN_DIR "/faulty.so", NULL}, NULL));
    const solver tested = *catalog_find(&all, name);
    const worker_state found = put_some_exercises(
        tested, takes_rule(tested.algorithm, EIGHT_MOVES) ? EIGHT_MOVES : FOUR_MOVES, 100);
    if (found.status == RAN_OK)
        fail_msg("%s was not caught", name);
    assert_contains(found.cause.text, verdict);
}

static void faults_that_need_a_large_maze_are_caught(void **state) {
    (void)state;
    static const known_bug bugs[] = {{"costs_16_bits", "states a cost", 515, 515},
                                     {"shallow_stack", "signal 6", 150, 65000},
                                     {"counts_32_bits", "paths where there are", 48, 48},
                                     {"counts_64_bits", "paths where there are", 48, 48}};
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_exercises_catch(bugs[i].name, bugs[i].verdict);
    if (is_exhaustive())
        assert_all_caught(bugs, COUNT_OF(bugs), "--timeout 60");
}

static void inexact_costs_are_caught_by_near_ties(void **state) {
    (void)state;
    static const char *const bugs[] = {"diagonal_1_4",   "diagonal_1_41", "diagonal_1_4142",
                                       "diagonal_1_415", "adds_floats",   "inflates_estimate"};
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_exercises_catch(bugs[i], "but the shortest costs");
}

static void other_mistakes_of_real_solvers_are_caught(void **state) {
    (void)state;
    static const char *const bugs[][2] = {
        {"squeezes_past", "cuts the corner"},   {"wraps_rows", "off the grid"},
        {"swaps_moves", "walks into the wall"}, {"stays_near_ends", "finds "},
        {"limits_expansions", "finds no path"}, {"small_open_list", "finds "},
        {"small_infinity", "finds no path"},    {"keys_collide", ""},
        {"columns_16_bits", "finds no path"},   {"sums_32_bits", "states a cost"}};
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_exercises_catch(bugs[i][0], bugs[i][1]);
}

static void mistakes_on_terrain_are_caught_and_shrunk(void **state) {
    (void)state;
    static const known_bug bugs[] = {{"stops_on_sight", "but the shortest costs", 3, 3},
                                     {"charges_cell_left", "but the shortest costs", 3, 3},
                                     {"compares_loosely", "but the shortest costs", 6, 6},
                                     {"costs_8_bits", "but the shortest costs", 6, 6}};
    assert_all_caught(bugs, COUNT_OF(bugs), "--timeout 60 --costs");
    assert_int_equal(shell(CHECK "--algorithms sound_on_terrain --costs --timeout 60").status, 0);
}

static void a_sound_solver_passes_and_leaves_nothing(void **state) {
    (void)state;
    const outcome run = shell(CHECK "--algorithms sound --moves 8 --timeout 60 --out none");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "ok       sound, 8 moves");
    assert_int_equal(shell("test -e none").status, 1);
}

static void a_users_maze_is_checked_and_shrunk(void **state) {
    (void)state;
    assert_int_equal(shell("mazebench generate random:0.3 40x70 -o mine.map").status, 0);
    assert_int_equal(shell("mazebench check mine.map --timeout 60").status, 0);
    assert_caught(&(known_bug){"cuts_corners", "cuts the corner", 3, 3}, "mine.map --timeout 60");
    assert_caught(&(known_bug){"overestimates", "but the shortest costs", 6, 6},
                  "mine.map --timeout 60");
}

static void earlier_counterexamples_are_kept(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++)
        assert_contains(shell(CHECK "--algorithms enters_walls --out \"it's here\"").out,
                        "'it'\\''s here/enters-walls-");
    assert_string_equal(shell("cat it*/enters-walls-1.txt it*/enters-walls-2.txt").out, "#.\n#.\n");
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    write_text("small.txt", "..\n..\n");
    assert_refused(shell("mazebench check --algorithms nope"), "no algorithm 'nope'");
    assert_refused(shell("mazebench check --algorithms bfs-textbook --moves 8"), "takes 8 moves");
    assert_refused(shell("mazebench check --plugin absent.so"), "absent.so");
    assert_refused(shell("mazebench check --query 0,0:1,1"), "needs a MAZE");
    assert_refused(shell("mazebench check small.txt --query 0,0:2,1"), "within the 2x2 maze");
    assert_refused(shell("mazebench check small.txt --query 0,0"), "ROW,COL:ROW,COL");
    assert_int_equal(shell(CHECK "--algorithms swaps_axes --out small.txt/below").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_that_a_small_maze_can_show_shrink_to_six_by_six),
        cmocka_unit_test(faults_that_need_a_large_maze_are_caught),
        cmocka_unit_test(inexact_costs_are_caught_by_near_ties),
        cmocka_unit_test(other_mistakes_of_real_solvers_are_caught),
        cmocka_unit_test(mistakes_on_terrain_are_caught_and_shrunk),
        cmocka_unit_test(a_sound_solver_passes_and_leaves_nothing),
        cmocka_unit_test(a_users_maze_is_checked_and_shrunk),
        cmocka_unit_test(earlier_counterexamples_are_kept),
        cmocka_unit_test(bad_requests_are_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
