/* `compare` on runs, and the forms of its output. */
#include "support/verdicts.h"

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
    return shell("sed '%s' old.csv >new.csv && " COMPARE "old.csv new.csv %s", sed_script, options);
}

static void exact_changes_are_regressions(void **state) {
    (void)state;
    assert_verdicts(compare_edited("", ""), 0, [CASE_PASSED] = 3);
    assert_reports(compare_edited("s/,128,128,/,127,128,/", ""), 1, "broken: cost 127, was 128");
    assert_reports(compare_edited("s/,1430,/,1431,/", ""), 1, "broken: count 1431, was 1430");
    const compared_case busier = assert_verdicts(compare_edited("s/,640,/,641,/", ""),
                                                 1, [CASE_BROKEN] = 1, [CASE_PASSED] = 2);
    assert_true(busier.old_expanded == 640 && busier.new_expanded == 641);
    assert_reports(compare_edited("2s/,ok,/,timeout,/", ""), 1, "broken: status timeout, was ok");
    assert_reports(compare_edited("3d", ""), 1, "broken: vanished");
    assert_verdicts(compare_edited("4d", ""), 1, [CASE_BROKEN] = 1, [CASE_PASSED] = 2);
}

static void improvements_are_not(void **state) {
    (void)state;
    assert_reports(compare_edited("s/,640,/,639,/", ""), 0, "passed: 639 cells expanded, was 640");
    assert_verdicts(compare_edited("2{p;s/bfs/dfs/}", ""), 0, [CASE_PASSED] = 3, [CASE_NEW] = 1);
    assert_verdicts(compare_edited("2{p;s/open-9/&-random-ends/}", ""),
                    0, [CASE_PASSED] = 3, [CASE_NEW] = 1);
    compare_edited("2s/,ok,/,wrong,/", "");
    assert_reports(shell(COMPARE "new.csv old.csv"), 0, "new: status ok, was wrong");
}

static void times_are_judged_widely_and_only_on_one_cpu(void **state) {
    (void)state;
#define TRIPLED "s/1000,990,1010/3000,2970,3030/"
    assert_verdicts(compare_edited("s/1000,990,1010/1300,1290,1310/", ""), 0, [CASE_PASSED] = 3);
    assert_verdicts(compare_edited("s/1000,990,1010/1500,1490,1510/", "--threshold 20"),
                    1, [CASE_SLOWER] = 1, [CASE_PASSED] = 2);
    assert_reports(compare_edited(TRIPLED, ""), 1, "+200.0%  +160.4% to +245.6%  slower");
    assert_verdicts(compare_edited("s/1000,990,1010/3000,1000,5000/", ""),
                    2, [CASE_UNDECIDED] = 1, [CASE_PASSED] = 2);
    assert_verdicts(compare_edited("s/,1000,/,3000,/", ""),
                    1, [CASE_SLOWER] = 1, [CASE_PASSED] = 2);
    assert_reports(compare_edited(TRIPLED ";s/,505,/,2500,/", ""), 2,
                   "own timings differ by as much");
    assert_verdicts(compare_edited(TRIPLED, "--exact"), 0, [CASE_PASSED] = 3);
    assert_verdicts(compare_edited(TRIPLED ";s/Z80/6502/", ""), 0, [CASE_PASSED] = 3);
    assert_verdicts(compare_edited(TRIPLED ";s/avx2/portable/", ""), 0, [CASE_PASSED] = 3);
}

static void an_algorithm_overall_has_a_narrower_threshold(void **state) {
    (void)state;
    shell("{ sed 1q old.csv; for n in 1 2 3 4 5 6 7 8; do sed -n 2s/^/$n/p old.csv; done; } "
          ">eight.csv");
#define HALF_AGAIN "s/1000,990,1010/1500,1490,1510/' eight.csv >x.csv; " COMPARE "eight.csv x.csv"
    assert_verdicts(shell("sed '" HALF_AGAIN), 1, [CASE_SLOWER] = 1, [CASE_PASSED] = 8);
    assert_verdicts(shell("sed '2" HALF_AGAIN), 0, [CASE_PASSED] = 9);
}

static void other_seeds_and_suites_are_refused(void **state) {
    (void)state;
    assert_refused(compare_edited("s/,7,Z80/,8,Z80/", ""), "their seeds are 7 and 8");
    assert_refused(compare_edited("s/prim/wilson/g", ""), "only the new one has wilson-9");
    assert_refused(compare_edited("s/,9,4,/,9,8,/", ""), "with 8 moves");
    assert_refused(compare_edited("s/,1430,/,1.4E+3,/", ""), "a spreadsheet rounded");
    assert_refused(compare_edited("2,$d", ""), "new.csv");
    assert_refused(compare_edited("", "--seconds 5"), "--seconds is for builds");
}

static void sweeps_compare_by_their_folders(void **state) {
    (void)state;
#define SWEEP "mazebench sweep --algorithms bfs-textbook --families prim --sizes"
    assert_int_equal(
        shell(SWEEP " 5,7 --out a && " SWEEP " 5,7 --out b && " SWEEP " 5 --out c").status, 0);
    assert_verdicts(shell(COMPARE "a b/results.csv --exact"), 0, [CASE_PASSED] = 2);
    assert_refused(shell("mazebench compare a/results.csv c/results.csv"), "in their sizes");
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
    assert_contains(read_text("j.xml"), "641 cells expanded, was 640</failure>");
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

static void a_failed_row_is_never_a_pass(void **state) {
    (void)state;
    static const char *const statuses[] = {"wrong", "crashed", "timeout"};
#define WITH_ITSELF "sed s/,ok,/,%s,/ old.csv >w.csv; " COMPARE "w.csv w.csv --exact"
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_verdicts(shell(WITH_ITSELF, statuses[i]), 1, [CASE_BROKEN] = 3);
    assert_verdicts(shell(WITH_ITSELF, "skipped"), 2, [CASE_SKIPPED] = 3);
    assert_reports(compare_edited("2s/,ok,/,skipped,/", ""), 1, "broken: status skipped, was ok");
    assert_verdicts(shell(COMPARE "new.csv new.csv"), 0, [CASE_PASSED] = 2, [CASE_SKIPPED] = 1);
    assert_reports(compare_edited("2{p;s/bfs,ok/dfs,wrong/}", ""), 1,
                   "broken: status wrong, was absent");
}

static void numbers_are_compared_as_numbers(void **state) {
    (void)state;
    assert_verdicts(compare_edited("s/,1430,/,1430.0,/", ""), 0, [CASE_PASSED] = 3);
#define COSTING(old, new)                                                                          \
    "sed s/,128,/," old ",/ old.csv >a.csv; sed s/,128,/," new ",/ old.csv >b.csv; " COMPARE       \
                                                               "a.csv b.csv"
    assert_verdicts(shell(COSTING("1234567890123.456789", "1234567890123.46")),
                    0, [CASE_PASSED] = 3);
    assert_reports(shell(COSTING("1234567890123.456789", "1234567890123.56")), 1, "broken: cost");
    assert_reports(shell(COSTING("900000000000000", "900000000000001")), 1, "broken: cost");
}

/* Writes v2.csv, which is old.csv in format 2, and new.csv, which is that edited. */
static outcome compare_format_2(const char *old_path, const char *sed_script) {
    return shell("sed '1s/$/,interval,query_digest/; 2,$s/$/,mazes,d1/' old.csv >v2.csv && "
                 "sed '%s' v2.csv >new.csv && " COMPARE "%s new.csv",
                 sed_script, old_path);
}

static void other_queries_are_neither_a_regression_nor_a_pass(void **state) {
    (void)state;
    const outcome run = compare_format_2("v2.csv", "4{s/,d1/,d2/; s/,300,/,999,/}");
    assert_reports(run, 2, "incomparable: asked other mazes or queries");
    assert_contains(run.out, "Undecided: 1 incomparable, 2 passed.");
    assert_contains(run.err, "to renew the baseline");
    assert_verdicts(compare_format_2("v2.csv", "4s/,d1/,d2/; s/,640,/,641,/"),
                    1, [CASE_BROKEN] = 1, [CASE_INCOMPARABLE] = 1, [CASE_PASSED] = 1);
    assert_reports(compare_format_2("v2.csv", "4{s/,d1/,d2/; s/,ok,/,wrong,/}"), 1, "status wrong");
    assert_reports(compare_edited("2s/,ok,8,/,ok,9,/", ""), 2,
                   "incomparable: asked 9 queries, was 8");
}

static void a_format_1_baseline_opens(void **state) {
    (void)state;
    assert_verdicts(compare_format_2("old.csv", ""), 0, [CASE_PASSED] = 3);
    assert_reports(compare_format_2("old.csv", "s/,640,/,641,/"), 1, "641 cells expanded");
    assert_verdicts(compare_format_2("old.csv", "4s/,ok,8,/,ok,30,/"),
                    2, [CASE_INCOMPARABLE] = 1, [CASE_PASSED] = 2);
    assert_verdicts(compare_format_2("old.csv", "s/,128,128,/,90,90,/"),
                    2, [CASE_INCOMPARABLE] = 1, [CASE_PASSED] = 2);
    assert_refused(
        compare_format_2("old.csv", "s/prim-9/prim-7/;s/prim,family,9,9/prim,family,7,7/"),
        "only the new one has prim-7");
    assert_reports(compare_format_2("old.csv", "3d"), 1, "vanished");
}

/* A run of one row, whose eight mazes take from 1 to 128 µs times `factors`. */
static void write_run(const char *folder, const char *factors) {
    assert_int_equal(
        shell("mkdir -p %s && cd %s && echo '{\"format\": 2}' >run.json && echo %s | awk '{"
              "print \"workload,algorithm,query,maze,seed,start_row,start_col,goal_row,goal_col,\" "
              "\"time_ns,timed,cost,optimal_cost,expanded\" >\"queries.csv\"; "
              "for (i = 0; i < 8; i++) { time = 1000 * 2 ^ i * $(i + 1); mean += time / 8; "
              "print \"open-9,bfs,\" i \",\" i \",1,0,0,8,8,\" time \",alone,16,16,80\" "
              ">\"queries.csv\" } "
              "print \"s/1000,990,1010/\" mean \",\" mean / 3 \",\" mean * 2 \"/; 2q\" }' | "
              "sed -f - ../v2.csv >results.csv",
              folder, folder, factors)
            .status,
        0);
}

static void times_are_paired_by_query(void **state) {
    (void)state;
    compare_format_2("old.csv", "");
    write_run("base", "1 1 1 1 1 1 1 1");
    write_run("slow", "3.1 2.9 3 3.2 3 2.9 3.1 3");
    write_run("upset", "1 1 1 1 1 30 1 1");
    assert_verdicts(shell(COMPARE "base/results.csv slow/results.csv"), 1, [CASE_SLOWER] = 1);
    assert_verdicts(shell(COMPARE "base/results.csv upset/results.csv"), 2, [CASE_UNDECIDED] = 1);
    assert_reports(shell("cp slow/results.csv alone.csv; " COMPARE "base/results.csv alone.csv"), 2,
                   "give the runs' folders");
}

static void another_way_of_timing_is_no_slowdown(void **state) {
    (void)state;
    compare_format_2("old.csv", "");
    write_run("earlier", "1 1 1 1 1 1 1 1");
    write_run("later", "3 3 3 3 3 3 3 3");
    shell("sed -i '1s/$/,pipe_ns/; 2s/$/,/' later/results.csv; sed -i s/2/3/ later/run.json");
    assert_verdicts(shell(COMPARE "earlier/results.csv later/results.csv"), 0, [CASE_PASSED] = 1);
}

static void a_baseline_can_be_saved(void **state) {
    (void)state;
    assert_int_equal(shell(COMPARE "old.csv old.csv --save-baseline saved.csv").status, 0);
    assert_null(strstr(read_text("saved.csv"), "Z80"));
    assert_null(strstr(read_text("saved.csv"), "time_ns"));
    compare_edited("s/,640,/,641,/", "");
    assert_string_equal(shell("mazebench compare saved.csv new.csv --json - | "
                              "jq -c '.cases[0] | [.case, .verdict, .new_expanded, .ratio]'")
                            .out,
                        "[\"bfs open-9\",\"broken\",641,null]\n");
}

static void rows_under_different_rules_are_not_compared(void **state) {
    (void)state;
    shell("for rule in cut squeeze; do mazebench sweep --families random --sizes 9 --mazes 1 "
          "--algorithms astar-textbook "
          "--corners $rule --out $rule; done");
    assert_verdicts(shell(COMPARE "cut cut --exact --save-baseline cut.csv"), 0, [CASE_PASSED] = 1);
    assert_verdicts(shell(COMPARE "cut.csv cut"), 0, [CASE_PASSED] = 1);
    assert_refused(shell("mazebench compare cut.csv squeeze"), "corners squeeze");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_changes_are_regressions),
        cmocka_unit_test(improvements_are_not),
        cmocka_unit_test(times_are_judged_widely_and_only_on_one_cpu),
        cmocka_unit_test(an_algorithm_overall_has_a_narrower_threshold),
        cmocka_unit_test(rows_under_different_rules_are_not_compared),
        cmocka_unit_test(other_seeds_and_suites_are_refused),
        cmocka_unit_test(sweeps_compare_by_their_folders),
        cmocka_unit_test(the_worst_comes_first),
        cmocka_unit_test(names_stay_text_in_every_form),
        cmocka_unit_test(a_form_can_replace_the_table),
        cmocka_unit_test(a_failed_row_is_never_a_pass),
        cmocka_unit_test(numbers_are_compared_as_numbers),
        cmocka_unit_test(other_queries_are_neither_a_regression_nor_a_pass),
        cmocka_unit_test(a_format_1_baseline_opens),
        cmocka_unit_test(times_are_paired_by_query),
        cmocka_unit_test(another_way_of_timing_is_no_slowdown),
        cmocka_unit_test(a_baseline_can_be_saved)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
