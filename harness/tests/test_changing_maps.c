/* Maps that change: the competition's files, and the work that --edits makes. */
#include "support/program.h"

#include "formats/scenario.h"
#include "run/stored.h"
#include "system/failure.h"
#include "workload/sets.h"

#include <math.h>
#include <string.h>

#define SWEEP "rm -rf run; PATH= " PROGRAM " sweep --out run "
#define HEADER "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n"
#define PATCHES                                                                                    \
    "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\npatch 1\nheight 1\nwidth "      \
    "1\nmap\n.\n"

/* A wall with a way round, then one without, and then a gap in it. */
#define COMMANDS "P 0 0 1 0\nQ 0 0 0 2 0 6\nP 0 0 1 1\nQ 0 0 0 2 0 -1\nP 0 1 1 0\nQ 0 0 0 2 0 2\n"

static stored_run run;

static void sweep(const char *words) {
    assert_int_equal(shell(SWEEP "%s", words).status, 0);
    json_decref(run.record);
    assert_true(open_run("run", &run) && read_details(&run));
}

static void write_scenario(const char *commands, const char *patches) {
    write_text("a.scen", format_text(HEADER "%s", commands));
    write_text("a.patch", patches);
}

static void a_scenario_is_followed_and_its_lengths_are_checked(void **state) {
    (void)state;
    write_scenario(COMMANDS, PATCHES);
    sweep("a.scen --algorithms jps,hub-labels");
    for (const result_row *row = run.table.rows; row < run.table.rows + 2; row++) {
        const query_row *queries = row->query_rows;
        assert_true(row->cost == 8 && row->edits == 2 && isnan(queries[1].cost));
        assert_true(queries[0].edit_ns == 0 && queries[2].edit_ns > 0 &&
                    queries[2].edit_ns < queries[2].time_ns);
    }
    sweep("a.scen --algorithms astar --queries 2");
    assert_true(run.table.rows->cost == 8 && run.table.rows->edits == 2);
    assert_reports(shell("sed -i 's/-1/6/' a.scen; " SWEEP "a.scen --algorithms jps"), 1,
                   "line 10");
    write_text("mute.sh", "echo solver mute moves-8\n");
    assert_contains(
        shell("mazebench compare --solver 'sh mute.sh' --solver 'sh mute.sh' a.scen").err,
        "line 10");
}

static void assert_bad(const char *commands, const char *patches, const char *place) {
    scenario file;
    write_scenario(commands, patches);
    assert_false(read_scenario("a.scen", &(maze_hints){0}, &file));
    assert_contains(failure_message(), place);
}

static void a_bad_file_is_refused_at_its_line(void **state) {
    (void)state;
    assert_bad("P 0 2 0 0\n", PATCHES, "a.scen, line 7");
    assert_bad("\nP 0 0 0 2\n", PATCHES, "a.scen, line 8");
    assert_bad("Q 0 0 0 3 0 1\n", PATCHES, "a.scen, line 7");
    assert_bad("Q 0 0 0 1 0\n", PATCHES, "a.scen, line 7");
    assert_bad("P 0 0 0 0\n", PATCHES, "without a query");
    assert_bad(COMMANDS, "type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\n@\n@.\n",
               "a.patch, line 8");
    assert_bad(COMMANDS, "type patch\npatches 1\npatch 1\n", "a.patch, line 3");
    assert_bad(COMMANDS, "type patch\npatches 1\npatch 0\nheight 99999\n", "a.patch, line 4");
    assert_bad(COMMANDS, PATCHES "patch 2\n", "a.patch, line 14");
}

static query_set work_on(const char *family_name, edit_pattern edits, uint64_t seed) {
    const family_choice family = {.name = family_name, .family = mb_find_family(family_name)};
    const query_choice choice = {.rule = EIGHT_MOVES,
                                 .seed = seed,
                                 .queries = edits == EDITS_DOORS ? 40 : 2,
                                 .edits = edits};
    workload work;
    workload_cursor cursor = {0};
    query_set set = {0};
    assert_true(family_workload(&family, (mb_recipe){.rows = 65, .cols = 49}, 2, &choice, &work) &&
                next_query_set(&work, &cursor, &set));
    close_cursor(&cursor);
    return set;
}

static uint64_t digest_after(const query_set *set, size_t step) {
    mb_grid map = map_before(set, step);
    paste_edits(&map, set, set->steps[step].edits);
    const uint64_t digest = digest_map(DIGEST_START, &map);
    mb_grid_destroy(&map);
    return digest;
}

static void chosen_steps_meet_the_maps_that_they_would_have(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        query_set all = work_on(seed < 2 ? "rooms" : "hills", seed % 2 ? EDITS_DOORS : EDITS_ROBOT,
                                seed),
                  some = {0};
        const size_t second = end_of_map(&all, 0), offered = all.count - second;
        assert_true(all.edit_count > 4 &&
                    all.steps[second].edits.first == all.steps[second].edits.end);
        add_even_choice(&some, &all, second, 2);
        assert_true(some.count > 0);
        for (size_t i = 0; all.steps && some.steps && i < some.count; i++)
            assert_int_equal(digest_after(&some, i),
                             digest_after(&all, second + even_choice(i, some.count, offered)));
        clear_query_set(&all);
        clear_query_set(&some);
    }
}

/* The plugin has no `update`, and so is prepared again. */
static void every_solver_gets_the_same_work_and_a_path(void **state) {
    (void)state;
    for (int is_robot = 0; is_robot < 2; is_robot++) {
        sweep(format_text("quick --families rooms --sizes 33 --mazes 2 --algorithms bfs,jps,my-bfs "
                          "--plugin $PLUGINS/plugin.so --edits %s",
                          is_robot ? "robot" : "doors --queries 30"));
        const result_row *first = run.table.rows;
        assert_true(first->edits > 10 && first->cost == first[2].cost &&
                    first->cost == first[1].cost);
        for (size_t i = 0; i < first->queries; i++)
            assert_true(first->query_rows[i].cost >= 0);
    }
}

/* It is told of each edit but forgets them, and goes on walking east. */
static void a_program_that_ignores_an_edit_is_wrong(void **state) {
    (void)state;
    write_scenario("Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 6\n", PATCHES);
    write_text(
        "deaf.sh",
        "echo solver deaf moves-4 edits\nskip() { for _ in $(seq $1); do read -r _; done; echo "
        "ready; }\nwhile read -r kind _ a b c d; do case $kind in\nmaze) skip $a ;;\nedit) echo $a "
        "$b $c $d >>edits; skip $c ;;\nquery) echo path 1 EE ;;\nesac; done\n");
    assert_int_equal(
        shell("mazebench sweep a.scen --out deaf --algorithms deaf --solver 'sh deaf.sh'").status,
        1);
    assert_true(read_results("deaf", &run.table) && run.table.rows->status == RAN_WRONG);
    assert_contains(run.table.rows->note, "0,1");
    assert_contains(read_text("edits"), "0 1 2 1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_is_followed_and_its_lengths_are_checked),
        cmocka_unit_test(a_bad_file_is_refused_at_its_line),
        cmocka_unit_test(chosen_steps_meet_the_maps_that_they_would_have),
        cmocka_unit_test(every_solver_gets_the_same_work_and_a_path),
        cmocka_unit_test(a_program_that_ignores_an_edit_is_wrong)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
