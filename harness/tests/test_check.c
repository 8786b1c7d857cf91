#include "support/program.h"

#include "check/steps.h"
#include "execute/catalog.h"
#include "support/exercises.h"
#include "system/memory.h"
#include "validate/kinds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Shrinking stops at about the timeout, so a long one gives the same outcome on a busy machine. */
#define PATIENT " --timeout 60 "
#define FAULTY "--plugin $PLUGINS/faulty.so --plugin $PLUGINS/faulty_wrappers.so"
#define CHECK "mazebench check " FAULTY PATIENT

typedef struct {
    const char *name, *verdict;
    int most_rows, most_cols;
} known_bug;

static const char *patience_for(const char *options) {
    return strstr(options, "--timeout") ? "" : PATIENT;
}

/* Checks what is reported, and that the printed command shows the same fault. */
static void assert_caught(const known_bug *bug, const char *options) {
    const outcome run = shell("mazebench check " FAULTY " --fail-fast --algorithms %s %s %s",
                              bug->name, options, patience_for(options));
    assert_int_equal(run.status, 1);
    assert_contains(run.out, bug->verdict);
    assert_contains(run.out, "  on a ");
    int rows = 0, cols = 0;
    assert_int_equal(sscanf(strstr(run.out, "  on a "), " on a %dx%d", &rows, &cols), 2);
    assert_in_range(rows, 1, bug->most_rows);
    assert_in_range(cols, 1, bug->most_cols);

    assert_contains(run.out, "\n  mazebench ");
    const char *command = format_text("%s", strstr(run.out, "\n  mazebench ") + 1);
    const outcome again =
        shell("exec 2>&1\n%.*s %s %s", (int)strcspn(command, "\n"), command, patience_for(command),
              strstr(command, "mazebench check") ? "--fail-fast" : "");
    assert_int_equal(again.status, 1);
    assert_contains(again.out, bug->verdict);
}

static void assert_all_caught(const known_bug *bugs, size_t count, const char *options) {
    for (const known_bug *bug = bugs; bug < bugs + count; bug++)
        assert_caught(bug, options);
}

static solver faulty(const char *name) {
    catalog all;
    assert_true(catalog_open(
        &all, (const char *[]){PLUGIN_DIR "/faulty.so", PLUGIN_DIR "/faulty_wrappers.so", NULL},
        NULL));
    return *catalog_find(&all, name);
}

/* Without the shrinking, which is slow on the large mazes that these need. */
static void assert_stage_catches(const char *stage_name, const char *name, const char *verdict) {
    const solver tested = faulty(name);
    const movement_rule rule = takes_rule(tested.algorithm, EIGHT_MOVES) ? EIGHT_MOVES : FOUR_MOVES;
    const worker_state found = put_stage(tested, rule, stage_name, SIZE_MAX);
    if (found.status == RAN_OK)
        fail_msg("%s was not caught", name);
    assert_contains(found.cause.text, verdict);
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
                                     {"lingers", "static variables", 1, 3},
                                     {"adds_up_expanded", "when first asked", 2, 2},
                                     {"alters_maze", "alters the maze", 1, 2},
                                     {"crashes", "signal 6", 1, 2},
                                     {"exits", "exited with status 0", 1, 2}};
    assert_all_caught(bugs, COUNT_OF(bugs), "");
    assert_caught(&(known_bug){"hangs", "gave no answer", 1, 2}, "--timeout 0.3");
    assert_stage_catches("runs of repeated queries", "stamps_8_bits", "finds no path");
    if (is_exhaustive())
        assert_caught(&(known_bug){"stamps_8_bits", "as query 256 of one state", 1, 2}, "");
}

static void faults_that_need_a_large_maze_are_caught(void **state) {
    (void)state;
    static const known_bug bugs[] = {{"costs_16_bits", "states a cost", 3, 65000},
                                     {"shallow_stack", "signal 6", 150, 65000},
                                     {"counts_32_bits", "paths where there are", 48, 48},
                                     {"counts_64_bits", "paths where there are", 48, 48}};
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_stage_catches(i < 2 ? "long mazes" : "open squares", bugs[i].name, bugs[i].verdict);
    if (is_exhaustive())
        assert_all_caught(bugs, COUNT_OF(bugs), "");
}

static void inexact_costs_are_caught_by_near_ties(void **state) {
    (void)state;
    static const char *const bugs[] = {"diagonal_1_4",   "diagonal_1_41", "diagonal_1_4142",
                                       "diagonal_1_415", "adds_floats",   "inflates_estimate"};
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_stage_catches("near ties", bugs[i], "but the shortest costs");
}

static void other_mistakes_of_real_solvers_are_caught(void **state) {
    (void)state;
    static const char *const bugs[][3] = {
        {"patterned grids", "squeezes_past", "cuts the corner"},
        {"grids up to 6x6", "wraps_rows", "off the grid"},
        {"grids up to 6x6", "swaps_moves", "walks into the wall"},
        {"long detours", "stays_near_ends", "finds "},
        {"grids at the edges of words", "small_open_list", "finds "},
        {"long mazes", "small_infinity", "finds no path"},
        {"long mazes", "keys_collide", ""},
        {"long mazes", "columns_16_bits", "finds no path"},
        {"long terrains", "sums_32_bits", "states a cost"}};
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_stage_catches(bugs[i][0], bugs[i][1], bugs[i][2]);
}

static void limits_that_are_built_in_are_passed(void **state) {
    (void)state;
    assert_stage_catches("large mazes", "caps_at_200_000", "finds no path");
    assert_stage_catches("long detours", "searches_a_window", "finds no path");
    assert_stage_catches("staircases", "half_a_path_buffer", "signal 6");
    assert_stage_catches("terrains of costly forks", "keys_32_bits", "but the shortest costs");
    assert_stage_catches("terrains of costly forks", "rounds_keys", "but the shortest costs");
    if (is_exhaustive())
        assert_caught(&(known_bug){"caps_at_4_million", "finds no path", 2320, 2320}, "");
}

static void state_that_leaks_between_maps_is_shown_on_two_mazes(void **state) {
    (void)state;
    assert_caught(&(known_bug){"global_grid", "on 2 mazes", 2, 2}, "");
    assert_stage_catches("sets of mazes held at once", "global_width", "finds ");
    assert_caught(&(known_bug){"first_least_cost", "on 2 mazes", 6, 6}, "--costs");
}

static void a_sweeps_script_shows_a_fault_that_needs_other_maps(void **state) {
    (void)state;
    assert_int_equal(shell("mazebench sweep --plugin $PLUGINS/faulty.so --algorithms stale_static "
                           "--families prim --sizes 9 --out leak" PATIENT)
                         .status,
                     1);
    assert_reports(shell("mv leak/failures moved && sh moved/*.sh"), 1, "on 2 mazes");
}

static void a_program_that_ignores_the_mazes_id_is_shown_to_be_wrong(void **state) {
    (void)state;
    if (!is_exhaustive()) /* shrinking starts Python many times */
        skip();
    shell("sed -e 's/= line.split()/&; number = str()/' -e 's/del grids.number./pass/' "
          "\"$SOURCE/algorithms/examples/solver.py\" >one.py");
    write_text("open.txt", "..\n");
    write_text("shut.txt", ".#\n");
    assert_reports(shell("mazebench check --solver 'python3 one.py' --fail-fast open.txt shut.txt "
                         "--query 2/0,0:0,0 --query 1/0,0:0,1 --query 2/0,0:0,1"),
                   1, "on 2 mazes");
}

typedef struct {
    void *inner;
    uint64_t updates;
} counting_state;

static mb_status prepare_counting(const mb_grid *grid, int moves, void **state) {
    counting_state *self = *state = allocate(1, sizeof *self);
    return mb_find_algorithm("bfs-textbook")->prepare(grid, moves, &self->inner);
}

static mb_status count_update(void *state, mb_cell first, mb_cell last) {
    counting_state *self = state;
    self->updates++;
    return mb_find_algorithm("bfs-textbook")->update(self->inner, first, last);
}

static mb_status query_counting(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    const counting_state *self = state;
    const mb_status status =
        mb_find_algorithm("bfs-textbook")->query(self->inner, start, goal, answer);
    answer->expanded += self->updates;
    return status;
}

static void release_counting(void *state) {
    mb_find_algorithm("bfs-textbook")->release(((counting_state *)state)->inner);
    free(state);
}

static void an_updated_built_in_must_equal_one_prepared_anew(void **state) {
    (void)state;
    static const mb_algorithm counting = {.name = "counting",
                                          .traits = MB_MOVES_4,
                                          .prepare = prepare_counting,
                                          .query = query_counting,
                                          .release = release_counting,
                                          .update = count_update};
    const worker_state found =
        put_stage(built_in_solver(&counting), FOUR_MOVES, "mazes with edits", 1);
    assert_int_equal(found.status, RAN_WRONG);
    assert_contains(found.cause.text, "when prepared anew");
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void faults_after_edits_shrink_to_one_edit(void **state) {
    (void)state;
    static const known_bug bugs[] = {{"misses_openings", "after 1 edit\n", 3, 3},
                                     {"misses_closings", "after 1 edit", 2, 2},
                                     {"remembers_no_path", "after 1 edit, as query 2 ", 2, 2},
                                     {"updates_one_word", "after 1 edit\n", 3, 130}};
    assert_all_caught(bugs, is_exhaustive() ? COUNT_OF(bugs) : 0, "");
    assert_stage_catches("mazes with edits", "misses_openings", "finds ");
    assert_stage_catches("mazes with edits", "misses_closings", "wall");
    assert_stage_catches("mazes with edits", "updates_one_word", "");
    assert_stage_catches("mazes with edits", "remembers_no_path", "finds no path");
    assert_stage_catches("terrains with edits", "misses_new_costs", "states a cost");
    assert_int_equal(
        put_stage(faulty("sound_with_edits"), EIGHT_MOVES, "terrains with edits", 20).status,
        RAN_OK);
    write_text("door.txt", "..#..\n..#..\n..#..\n");
    assert_caught(&(known_bug){"remembers_no_path", "after 1 edit, as query 2 ", 1, 3},
                  "door.txt --query 0,0:2,0 --query 2,4=0 --query 0,0:0,4 --query 1,1=1,1:0,1 "
                  "--query 0,0:0,4");
}

static void every_rule_that_a_solver_takes_is_checked(void **state) {
    (void)state;
    write_text("pinch.txt", ".#.\n#..\n");
    const outcome run = shell(CHECK "--algorithms squeezes_for_cut pinch.txt");
    assert_reports(run, 1, "FAILED   squeezes_for_cut, 8 moves (corners cut): ");
    assert_contains(run.out, "ok       squeezes_for_cut, 8 moves (corners squeeze): ");
    assert_int_equal(occurrences(run.out, "FAILED"), 1);
}

static void the_rule_under_which_a_solver_would_pass_is_named(void **state) {
    (void)state;
    write_text("pinch.txt", ".#.\n#..\n");
    const outcome run = shell(CHECK "--algorithms has_another_rule pinch.txt --query 0,0:1,1");
    assert_reports(run, 1, "with --moves 8 --corners squeeze --diagonal 1.41\n");
}

static void near_ties_suit_each_rule(void **state) {
    (void)state;
    assert_stage_catches("near ties of the rule", "diagonal_1_4142", "but the shortest costs");
    assert_stage_catches("near ties of the rule", "diagonal_1_415", "but the shortest costs");
}

static void fields_get_several_goals(void **state) {
    (void)state;
    assert_caught(&(known_bug){"takes_one_goal", "but a goal has 0", 2, 2}, "");
    assert_stage_catches("grids up to 6x6", "takes_three_goals", "the cost");
}

static void a_fields_start_is_not_one_of_its_ends(void **state) {
    (void)state;
    query_set set = {.rule = FOUR_MOVES};
    add_map(&set, open_square(2));
    mb_set_free(set.maps, 0, 0, false);
    add_query(&set, (mb_cell){0, 0}, (mb_cell){1, 1});
    add_query(&set, (mb_cell){1, 1}, (mb_cell){1, 1});
    add_query(&set, (mb_cell){1, 1}, (mb_cell){0, 0});
    const ends_sort of_search[] = {ENDS_BLOCKED, ENDS_EQUAL, ENDS_BLOCKED},
                    of_field[] = {ENDS_ORDINARY, ENDS_ORDINARY, ENDS_BLOCKED};
    for (size_t i = 0; i < COUNT_OF(of_search); i++) {
        assert_int_equal(ends_of(mb_find_algorithm("bfs"), &set, i), of_search[i]);
        assert_int_equal(ends_of(mb_find_algorithm("field"), &set, i), of_field[i]);
    }
    clear_query_set(&set);
}

static void any_angle_faults_are_caught_and_shrunk(void **state) {
    (void)state;
    assert_caught(&(known_bug){"slips_between_walls", "between the two walls", 3, 3}, "");
    assert_int_equal(
        put_stage(faulty("theta_as_optimal"), ANY_ANGLE, "patterned grids", SIZE_MAX).status,
        RAN_WRONG);
}

static void each_distinct_fault_gets_one_counterexample(void **state) {
    (void)state;
    write_text("corner.txt", ".##.\n..##\n");
    const outcome run =
        shell(CHECK "--algorithms has_four_faults %s",
              is_exhaustive()
                  ? ""
                  : "corner.txt --query 0,1:0,0 --query 0,0:0,0 --query 0,0:0,3 --query 0,0:1,1");
    assert_reports(run, 1, "4 moves, blocked ends: ");
    assert_contains(run.out, "4 moves, equal ends: finds no path");
    assert_contains(run.out, "4 moves: was killed by signal 6");
    assert_contains(run.out, "8 moves: cuts the corner");
    assert_int_equal(occurrences(run.out, "FAILED"), 7);
    assert_int_equal(occurrences(run.out, "\n  mazebench "), 4);
}

static void a_fault_at_blocked_ends_hides_nothing(void **state) {
    (void)state;
    write_text("wall.txt", "#..\n");
    assert_reports(
        shell(CHECK "--algorithms leaves_walls wall.txt --query 0,0:0,1 --query 0,1:0,2"), 1,
        "4 moves, other ends: 2 queries");
}

static void mistakes_on_terrain_are_caught_and_shrunk(void **state) {
    (void)state;
    static const known_bug bugs[] = {{"stops_on_sight", "but the shortest costs", 3, 3},
                                     {"charges_cell_left", "but the shortest costs", 3, 3},
                                     {"compares_loosely", "but the shortest costs", 6, 6},
                                     {"costs_8_bits", "but the shortest costs", 6, 6}};
    assert_all_caught(bugs, COUNT_OF(bugs), "--costs");
    assert_int_equal(
        put_stage(faulty("sound_on_terrain"), EIGHT_MOVES, "terrains up to 6x6", 100).status,
        RAN_OK);
    if (is_exhaustive())
        assert_int_equal(shell(CHECK "--algorithms sound_on_terrain --costs").status, 0);
}

static void a_sound_solver_passes_and_leaves_nothing(void **state) {
    (void)state;
    write_text("room.txt", "...\n.#.\n");
    const outcome run = shell(CHECK "--algorithms sound --moves 8 --out none %s",
                              is_exhaustive() ? "" : "room.txt");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "ok       sound, 8 moves");
    assert_int_equal(shell("test -e none").status, 1);
}

static void a_users_maze_is_checked_and_shrunk(void **state) {
    (void)state;
    assert_int_equal(shell("mazebench generate random:0.3 40x70 -o mine.map").status, 0);
    assert_int_equal(
        shell("mazebench check mine.map" PATIENT "%s", is_exhaustive() ? "" : "--moves 8").status,
        0);
    assert_caught(&(known_bug){"cuts_corners", "cuts the corner", 3, 3}, "mine.map");
    assert_caught(&(known_bug){"overestimates", "but the shortest costs", 6, 6}, "mine.map");
}

static void earlier_counterexamples_are_kept(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++)
        assert_contains(
            shell(CHECK "--fail-fast --algorithms enters_walls --out \"it's here\"").out,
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
    assert_refused(shell("mazebench check small.txt --query 2/0,0:1,1"), "from 1 to 1");
    assert_refused(shell("mazebench check small.txt --query 1,1=0,0 --query 0,0:1,1"),
                   "an edit must be");
    assert_refused(shell("mazebench check small.txt --query 0,0=1,1:1 --query 0,0:1,1"),
                   "an edit must be");
    assert_refused(shell("mazebench check small.txt --query 1,1=0"), "no query after it");
    assert_refused(
        shell(
            "mazebench check small.txt small.txt --query 2/0,0:1,1 --query 1,1=0 --query 0,0:0,1"),
        "earlier maze");
    assert_refused(shell("printf '0,0:1,1\\0' | mazebench check small.txt --queries -"), "line 1");
    assert_refused(shell("mazebench check small.txt --query 0,0:1,1+0,1"), "takes one goal");
    write_text("small.queries", "0,0:1,1\r\n\n0,0:1,2\n");
    assert_refused(shell("mazebench check small.txt --queries small.queries"),
                   "small.queries, line 3: ");
    assert_int_equal(shell(CHECK "--algorithms swaps_axes --out small.txt/below").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_that_a_small_maze_can_show_shrink_to_six_by_six),
        cmocka_unit_test(faults_that_need_a_large_maze_are_caught),
        cmocka_unit_test(inexact_costs_are_caught_by_near_ties),
        cmocka_unit_test(other_mistakes_of_real_solvers_are_caught),
        cmocka_unit_test(limits_that_are_built_in_are_passed),
        cmocka_unit_test(state_that_leaks_between_maps_is_shown_on_two_mazes),
        cmocka_unit_test(a_sweeps_script_shows_a_fault_that_needs_other_maps),
        cmocka_unit_test(each_distinct_fault_gets_one_counterexample),
        cmocka_unit_test(a_fault_at_blocked_ends_hides_nothing),
        cmocka_unit_test(faults_after_edits_shrink_to_one_edit),
        cmocka_unit_test(every_rule_that_a_solver_takes_is_checked),
        cmocka_unit_test(the_rule_under_which_a_solver_would_pass_is_named),
        cmocka_unit_test(near_ties_suit_each_rule),
        cmocka_unit_test(fields_get_several_goals),
        cmocka_unit_test(a_fields_start_is_not_one_of_its_ends),
        cmocka_unit_test(any_angle_faults_are_caught_and_shrunk),
        cmocka_unit_test(a_program_that_ignores_the_mazes_id_is_shown_to_be_wrong),
        cmocka_unit_test(an_updated_built_in_must_equal_one_prepared_anew),
        cmocka_unit_test(mistakes_on_terrain_are_caught_and_shrunk),
        cmocka_unit_test(a_sound_solver_passes_and_leaves_nothing),
        cmocka_unit_test(a_users_maze_is_checked_and_shrunk),
        cmocka_unit_test(earlier_counterexamples_are_kept),
        cmocka_unit_test(bad_requests_are_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
