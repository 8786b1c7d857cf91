/* What a history makes of its comparisons, which are made up here. test_regress.c measures one. */
#include "support/program.h"

#include <string.h>

/* Commits a to e, oldest first, with every step passed. */
static int fill_cache(void **state) {
    (void)state;
    write_text("pair",
               "jq -n \"{cases: [{case: \\\"bfs\\\", verdict: \\\"$2\\\", failed: \\\"neither\\\", "
               "threshold: 0.015} + if $3 > 0 then {ratio: $3, ratio_low: ($3 - 0.005), "
               "ratio_high: ($3 + 0.005)} else {} end + {$4}]}\" >cache/$1.json\n");
    return shell("rm -rf cache && mkdir cache && for id in a b c d e; do "
                 "echo \"$id 2020-01-01 =Change $id\"; done >commits && "
                 "for pair in a-b b-c c-d d-e a-e; do sh pair $pair passed 1; done")
        .status;
}

static outcome sum_up(const char *changes) {
    return shell("%s; mazebench history commits 4 cache --out .", changes);
}

static const char *next_pair(const char *changes) {
    return shell("%s; mazebench history commits 4 cache", changes).out;
}

static void only_missing_pairs_are_asked_for(void **state) {
    (void)state;
    assert_string_equal(next_pair("true"), "");
    assert_string_equal(next_pair("rm cache/a-e.json"), "a e\n");
    assert_string_equal(next_pair("rm cache/c-d.json"), "c d\n");
    assert_refused(sum_up("true"), "d has not been compared with c");
    assert_refused(sum_up("echo { >cache/a-b.json"), "a-b.json is not as");
}

static void a_step_is_named_and_is_no_drift(void **state) {
    (void)state;
    assert_reports(sum_up("true"), 0, "No regression in 4 commits: 4 passed.");
    assert_reports(sum_up("sh pair b-c slower 1.2; sh pair a-e slower 1.205"), 1,
                   "Regression in 4 commits: 1 slower, 3 passed.");
    assert_contains(read_text("history.csv"),
                    "\nc,bfs,slower,1.2,1.195,1.205,1.2,,,b,2020-01-01,'=Change c,\n");
    assert_contains(read_text("history.csv"), "\ne,bfs,passed,1,0.995,1.005,1.2,");
    assert_null(strstr(read_text("history.csv"), "\na,"));
    assert_contains(read_text("history.md"), "| slower | bfs | +20.0%");
    assert_contains(read_text("history.svg"), ">slower<");
}

static void steps_that_each_pass_can_drift(void **state) {
    (void)state;
    assert_reports(sum_up("for pair in a-b b-c c-d d-e; do sh pair $pair passed 1.01; done; "
                          "sh pair a-e slower 1.04"),
                   1, "4 passed; 1 case drifted.");
    assert_reports(sum_up("sh pair b-c slower 1.2; sh pair a-e slower 1.24"), 1,
                   "1 slower, 3 passed; 1 case drifted.");
    assert_reports(sum_up("sh pair b-c passed 1; sh pair a-e undecided 1.02"), 2, "Undecided in 4");
}

static void an_undecided_step_is_not_charted_and_is_measured_again(void **state) {
    (void)state;
    assert_reports(sum_up("sh pair b-c undecided 1.2 'ratio_low: 0.6, ratio_high: 2.4'"), 2,
                   "1 undecided");
    assert_contains(read_text("history.csv"), "\ne,bfs,passed,1,0.995,1.005,1,");
    assert_string_equal(next_pair("true"), "b c\n");
    assert_reports(sum_up("sh pair b-c undecided 1.015"), 2, "1 undecided");
    assert_contains(read_text("history.csv"), "\ne,bfs,passed,1,0.995,1.005,1,");
    assert_string_equal(next_pair("true"), "b c\n");
}

static void more_cells_are_named(void **state) {
    (void)state;
    assert_reports(sum_up("sh pair c-d passed 1 'old_expanded: 9, new_expanded: 8'"), 0,
                   "4 passed");
    assert_reports(sum_up("sh pair c-d passed 1 'old_expanded: 9, new_expanded: 10'"), 1,
                   "1 with more cells");
    assert_contains(read_text("history.csv"), "\nd,bfs,broken,");
}

static void a_commit_that_does_not_build_is_bridged(void **state) {
    (void)state;
    assert_string_equal(next_pair("touch cache/c.log"), "b d\n");
    assert_reports(sum_up("sh pair b-d passed 1"), 0, "1 not built, 3 passed");
    assert_contains(read_text("history.csv"), "\nc,bfs,unbuilt,");
    assert_reports(sum_up("touch cache/e.log; sh pair a-d passed 1"), 2, "Undecided");
    assert_refused(sum_up("touch cache/a.log cache/b.log"), "fewer than two");
}

static void wrong_answers_are_named_once_and_bridged(void **state) {
    (void)state;
    assert_string_equal(next_pair("sh pair a-b broken 0 'failed: \"new\"'; "
                                  "sh pair b-c broken 0 'failed: \"both\"'; "
                                  "sh pair c-d new 0 'failed: \"old\"'"),
                        "a d\n");
    assert_reports(sum_up("sh pair a-d slower 1.5; sh pair a-e slower 1.5"), 1,
                   "1 broke answers, 1 slower, 1 still broken, 1 passed.");
    assert_contains(read_text("history.csv"), "\nc,bfs,failing,");
    assert_contains(read_text("history.csv"), "\nd,bfs,slower,1.5,1.495,1.505,1.5,,,a,");
    assert_reports(
        sum_up(
            "for pair in a-b b-c c-d d-e a-e; do sh pair $pair broken 0 'failed: \"both\"'; done"),
        1, "Regression in 4 commits: 4 still broken.");
}

static void notes_in_the_summary_are_kept(void **state) {
    (void)state;
    sum_up("rm -f history.md");
    sum_up("sed -i '1i Above' history.md; echo Below >>history.md; sh pair b-c slower 1.2");
    const char *headings = "grep -Eo '^(Above|Below|Within|### [A-Za-z]*)' history.md | xargs";
    assert_string_equal(shell("%s", headings).out, "Above ### Regression Below\n");
    sum_up("sed -i '/^###/a Within' history.md; sh pair b-c faster 0.5");
    sum_up("true");
    assert_string_equal(shell("%s", headings).out, "Above ### No ### Regression Within Below\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(only_missing_pairs_are_asked_for, fill_cache),
        cmocka_unit_test_setup(a_step_is_named_and_is_no_drift, fill_cache),
        cmocka_unit_test_setup(steps_that_each_pass_can_drift, fill_cache),
        cmocka_unit_test_setup(an_undecided_step_is_not_charted_and_is_measured_again, fill_cache),
        cmocka_unit_test_setup(more_cells_are_named, fill_cache),
        cmocka_unit_test_setup(notes_in_the_summary_are_kept, fill_cache),
        cmocka_unit_test_setup(a_commit_that_does_not_build_is_bridged, fill_cache),
        cmocka_unit_test_setup(wrong_answers_are_named_once_and_bridged, fill_cache)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
