/* `compare` on runs and hyperfine files, and the forms of its output. */
#include "support/program.h"

#include <jansson.h>
#include <string.h>

static const char run_table[] =
    "workload,size,moves,algorithm,status,queries,time_ns,time_low_ns,time_high_ns,passes,"
    "prepare_ns,peak_bytes,cost,optimal_cost,expanded,count,family,source,rows,cols,kind,textbook,"
    "seed,cpu,isa,host,note\n"
    "open-9,9,4,bfs,ok,8,1000,990,1010,5,1,1,128,128,640,,open,family,9,9,search,,7,Z80,avx2,h,\n"
    "open-9,9,4,catalan,ok,8,500,495,505,5,1,1,,,45,1430,open,family,9,9,catalan,,7,Z80,avx2,h,\n"
    "prim-9,9,4,bfs,ok,8,2000,1980,2020,5,1,1,176,176,300,,prim,family,9,9,search,,7,Z80,avx2,h,\n";

static int set_up(void **state) {
    if (enter_scratch(state) != 0)
        return 1;
    write_text("old.csv", run_table);
    return 0;
}

static outcome compare_edited(const char *sed_script, const char *options) {
    return shell("sed '%s' old.csv >new.csv && mazebench compare old.csv new.csv %s", sed_script,
                 options);
}

static void expect(outcome run, int status, const char *part) {
    assert_contains(run.out, part);
    assert_int_equal(run.status, status);
}

static void exact_changes_are_regressions(void **state) {
    (void)state;
    expect(compare_edited("", ""), 0, "No regression: 3 passed.");
    expect(compare_edited("s/,128,128,/,127,128,/", ""), 1, "broken: cost 127, was 128");
    expect(compare_edited("s/,1430,/,1431,/", ""), 1, "broken: count 1431, was 1430");
    expect(compare_edited("s/,640,/,641,/", ""), 1, "broken: 641 cells expanded, was 640");
    expect(compare_edited("2s/,ok,/,timeout,/", ""), 1, "broken: status timeout, was ok");
    expect(compare_edited("3d", ""), 1, "broken: vanished");
    expect(compare_edited("4d", ""), 1, "Regression: 1 broken, 2 passed.");
}

static void improvements_are_not(void **state) {
    (void)state;
    expect(compare_edited("s/,640,/,639,/", ""), 0, "passed: 639 cells expanded, was 640");
    expect(compare_edited("2{p;s/bfs/dfs/}", ""), 0, "No regression: 3 passed, 1 new.");
    compare_edited("2s/,ok,/,wrong,/", "");
    expect(shell("mazebench compare new.csv old.csv"), 0, "new: status ok, was wrong");
}

static void times_are_judged_widely_and_only_on_one_cpu(void **state) {
    (void)state;
#define TRIPLED "s/1000,990,1010/3000,2970,3030/"
    expect(compare_edited("s/1000,990,1010/1300,1290,1310/", ""), 0, "by a wide threshold");
    expect(compare_edited("s/1000,990,1010/1300,1290,1310/", "--threshold 20"), 1, "slower");
    expect(compare_edited(TRIPLED, ""), 1, "+200.0%  +194.1% to +206.1%  slower");
    expect(compare_edited("s/1000,990,1010/3000,1000,5000/", ""), 2, "Undecided: 1 undecided");
    expect(compare_edited("s/,1000,/,3000,/", ""), 1, "slower");
    expect(compare_edited(TRIPLED ";s/,505,/,2500,/", ""), 2, "own passes differ by as much");
    expect(compare_edited(TRIPLED, "--exact"), 0, "Times are not judged.");
    expect(compare_edited(TRIPLED ";s/Z80/6502/", ""), 0, "Times are not judged: no row");
    expect(compare_edited(TRIPLED ";s/avx2/portable/", ""), 0, "Times are not judged: no row");
}

static void an_algorithm_overall_has_a_narrower_threshold(void **state) {
    (void)state;
    shell("{ sed 1q old.csv; for n in 1 2 3 4 5 6; do sed -n 2s/^/$n/p old.csv; done; } >six.csv");
#define HALF_AGAIN                                                                                 \
    "s/1000,990,1010/1500,1490,1510/' six.csv >x.csv; mazebench compare six.csv x.csv"
    expect(shell("sed '" HALF_AGAIN), 1, "Regression: 1 slower, 6 passed.");
    expect(shell("sed '2" HALF_AGAIN), 0, "No regression: 7 passed.");
}

static void other_seeds_and_suites_are_refused(void **state) {
    (void)state;
    assert_refused(compare_edited("s/,7,Z80/,8,Z80/", ""), "their seeds are 7 and 8");
    assert_refused(compare_edited("s/prim/wilson/g", ""), "only the new one has wilson-9");
    assert_refused(compare_edited("s/,9,4,/,9,8,/", ""), "with 8 moves");
    assert_refused(compare_edited("s/,ok,8,/,ok,9,/", ""), "other mazes or queries");
    assert_refused(compare_edited("s/,1430,/,1.4E+3,/", ""), "a spreadsheet rounded");
    assert_refused(compare_edited("2,$d", ""), "new.csv");
    assert_refused(compare_edited("", "--seconds 5"), "are for builds");
}

static void sweeps_compare_by_their_folders(void **state) {
    (void)state;
#define SWEEP "mazebench sweep --algorithms bfs-textbook --families prim --sizes"
    assert_int_equal(
        shell(SWEEP " 5,7 --out a && " SWEEP " 5,7 --out b && " SWEEP " 5 --out c").status, 0);
    expect(shell("mazebench compare a b/results.csv --exact"), 0, "No regression: 2 passed.");
    assert_refused(shell("mazebench compare a c"), "they differ in their sizes");
}

static void the_worst_comes_first(void **state) {
    (void)state;
    const outcome run = compare_edited(
        "s/1000,990,1010/3000,2970,3030/; s/2000,1980,2020/8000,7900,8100/; s/,45,/,46,/", "");
    assert_true(strstr(run.out, "catalan open-9") < strstr(run.out, "bfs prim-9"));
    assert_true(strstr(run.out, "bfs prim-9") < strstr(run.out, "bfs open-9"));
}

static void names_stay_text_in_every_form(void **state) {
    (void)state;
    shell("sed 's/,bfs,/,<b>`touch x`|\\&Ж,/' old.csv >a.csv; sed 's/,640,/,641,/' a.csv >b.csv");
    assert_int_equal(shell("mazebench compare a.csv b.csv --markdown m.md --junit j.xml "
                           "--benchmark-json b.json --chart c.svg")
                         .status,
                     1);
    assert_contains(read_text("m.md"), "### Regression: 1 broken, 2 passed.");
    assert_null(strstr(read_text("m.md"), " <b>"));
    assert_contains(read_text("j.xml"), "tests=\"3\" failures=\"1\" errors=\"0\"");
    assert_contains(read_text("j.xml"), "name=\"&lt;b&gt;`touch x`|&amp;Ж open-9\"><failure");
    assert_contains(read_text("c.svg"), "`touch x`|&amp;Ж open-9");
    assert_int_equal(shell("test -e x").status, 1);
    json_auto_t *exported = json_load_file("b.json", 0, NULL);
    json_auto_t *expected = json_pack("{s:s, s:s, s:f, s:s}", "name", "<b>`touch x`|&Ж open-9",
                                      "unit", "ns", "value", 1000.0, "range", "± 10.0");
    assert_int_equal(json_array_size(exported), 3);
    assert_true(json_equal(json_array_get(exported, 0), expected));
}

static void a_form_can_replace_the_table(void **state) {
    (void)state;
    json_auto_t *exported = json_loads(compare_edited("", "--benchmark-json -").out, 0, NULL);
    assert_int_equal(json_array_size(exported), 3);
    assert_int_equal(compare_edited("", "--exact --chart untimed.svg").status, 0);
    assert_contains(read_text("untimed.svg"), "No regression");
}

static outcome compare_commands(const char *new_results) {
    write_text("old.json", "{\"results\": [{\"command\": \"go\", \"times\": [1.0, 2.0, 1.0, 3.0]},"
                           "{\"command\": \"go\", \"times\": [2.0, 1.0]}]}");
    return shell("echo '{\"results\": [%s]}' >new.json; mazebench compare old.json new.json",
                 new_results);
}

static void hyperfine_times_are_paired_in_order(void **state) {
    (void)state;
#define GO "{\"command\": \"go\", \"times\": "
    expect(compare_commands(GO "[1.01, 1.99, 1, 3.02, 2, 0.99]}"), 0, "No regression: 1 passed.");
    expect(compare_commands(GO "[1.51, 2.99, 1.5]}," GO "[4.52, 3, 1.49]}"), 1, "+50.0%");
    expect(compare_commands(GO "[2, 1, 3, 1, 1, 2]}"), 2, "Undecided");
    expect(compare_commands(GO "[1]}"), 2, "Undecided");
    expect(compare_commands(GO "[1, 0, 1]}"), 2, "use hyperfine -N");
    expect(compare_commands(GO "[1, 2], \"exit_codes\": [0, 2]}"), 1, "the command fails");
    expect(compare_commands(GO "[1, 2], \"exit_codes\": [null, 0]}"), 1, "the command fails");
    assert_refused(compare_commands("{\"command\": \"stop\", \"times\": [1]}"), "--command-name");
    assert_refused(compare_commands(GO "[\"1\"]}"), "new.json: result 1 needs");
    assert_refused(compare_commands(GO), "new.json:1:");
    assert_refused(compare_commands(""), "has no \"results\"");
    assert_refused(shell("mazebench compare old.csv old.json"), "give two of a kind");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_changes_are_regressions),
        cmocka_unit_test(improvements_are_not),
        cmocka_unit_test(times_are_judged_widely_and_only_on_one_cpu),
        cmocka_unit_test(an_algorithm_overall_has_a_narrower_threshold),
        cmocka_unit_test(other_seeds_and_suites_are_refused),
        cmocka_unit_test(sweeps_compare_by_their_folders),
        cmocka_unit_test(the_worst_comes_first),
        cmocka_unit_test(names_stay_text_in_every_form),
        cmocka_unit_test(a_form_can_replace_the_table),
        cmocka_unit_test(hyperfine_times_are_paired_in_order)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
