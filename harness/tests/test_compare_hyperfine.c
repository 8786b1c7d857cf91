/* `compare` on hyperfine's files. */
#include "support/verdicts.h"

#define OLD_TIMES "[1, 2, 1, 3, 2, 1, 2, 1]"
#define GO(times) "{command: \"go\", times: " times "}"

/* Ten runs each of commands that differ only in a parameter. The first takes `factor` seconds. */
#define JOBS(count, factor)                                                                        \
    "range(" count ") as $n | {command: \"job\", parameters: {n: \"\\($n)\"}, "                    \
    "times: [range(10) | (if $n == 0 then " factor " else 1 end) + . / 1000]}"

/* Each side's results are written in jq. */
static outcome compare(const char *old_results, const char *new_results) {
    return shell(
        "jq -n '{results: [%s]}' >old.json && jq -n '{results: [%s]}' >new.json && " COMPARE
        "old.json new.json",
        old_results, new_results);
}

static outcome compare_with_old(const char *new_results) {
    return compare(GO(OLD_TIMES), new_results);
}

static void times_are_paired_in_order(void **state) {
    (void)state;
    assert_verdicts(compare_with_old(GO("[1.01, 1.99, 1, 3.02, 2, 0.99, 2, 1]")),
                    0, [CASE_PASSED] = 1);
    assert_reports(compare_with_old(GO(OLD_TIMES " | map(. * 1.5)")), 1, "+50.0%");
    assert_verdicts(compare_with_old(GO("[2, 1, 3, 1, 1, 2, 1, 2]")), 2, [CASE_UNDECIDED] = 1);
    assert_reports(compare_with_old(GO("[1, 0, 1]")), 2, "use hyperfine -N");
}

static void too_few_runs_are_counted(void **state) {
    (void)state;
    assert_reports(compare_with_old(GO(OLD_TIMES "[:6]")), 2,
                   "needs 2 more runs; use hyperfine --runs 8");
    assert_reports(compare_with_old(GO(OLD_TIMES "[:7] | map(. * 9)")), 2, "needs 1 more run;");
}

static void a_slow_tail_counts(void **state) {
    (void)state;
#define TAIL(runs, is_slow) GO("[range(" runs ") | if " is_slow " then 10 else 1 end]")
    assert_reports(compare(TAIL("40", "false"), TAIL("40", ". % 4 == 0")), 1, "+225.0%");
    assert_verdicts(compare(TAIL("40", "false"), TAIL("40", ". == 7")), 2, [CASE_UNDECIDED] = 1);
    assert_reports(compare(TAIL("10", "false"), TAIL("40", ". > 29")), 2, "+225.0%");
}

static void parameters_tell_commands_apart(void **state) {
    (void)state;
    const outcome run = compare(JOBS("8", "1"), "[" JOBS("8", "3") "] | reverse[]");
    assert_verdicts(run, 1, [CASE_SLOWER] = 1, [CASE_PASSED] = 7);
    assert_contains(run.out, "verdict\njob (n=0) ");
    assert_refused(compare_with_old(GO("[1]") "," GO("[2]")),
                   "new.json: result 2 is a second 'go'");
}

static void a_command_that_fails_is_broken(void **state) {
    (void)state;
    assert_verdicts(compare_with_old(GO("[1, 2], exit_codes: [0, 2]")), 1, [CASE_BROKEN] = 1);
    assert_verdicts(compare_with_old(GO("[1, 2], exit_codes: [null, 0]")), 1, [CASE_BROKEN] = 1);
    assert_verdicts(shell(COMPARE "new.json new.json"), 1, [CASE_BROKEN] = 1);
}

static void names_stay_text_in_the_chart(void **state) {
    (void)state;
#define NAMED "(\"walls-30%.txt\", \"my%20map.txt\") | {command: ., times: " OLD_TIMES "}"
    compare(NAMED, NAMED);
    assert_int_equal(shell("mazebench compare old.json new.json --chart chart.svg").status, 0);
    assert_contains(read_text("chart.svg"), ">walls-30%.txt<");
    assert_contains(read_text("chart.svg"), ">my%20map.txt<");
}

static void a_failed_write_keeps_its_cause(void **state) {
    (void)state;
    compare(JOBS("200", "1"), JOBS("200", "1"));
    assert_refused(
        shell("ulimit -f 1; mazebench compare old.json new.json --json long.json >/dev/null"),
        "cannot write long.json: File too large");
}

static void bad_input_is_refused(void **state) {
    (void)state;
    assert_refused(compare_with_old("{command: \"stop\", times: [1]}"), "--command-name");
    assert_refused(compare_with_old(GO("[\"1\"]")), "new.json: result 1 needs");
    assert_refused(compare_with_old(""), "has no \"results\"");
    assert_refused(shell("echo { >new.json; mazebench compare old.json new.json"), "new.json:2:");
    assert_refused(shell("touch x.csv; mazebench compare x.csv old.json"), "give two of a kind");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(times_are_paired_in_order),
                                       cmocka_unit_test(too_few_runs_are_counted),
                                       cmocka_unit_test(a_slow_tail_counts),
                                       cmocka_unit_test(parameters_tell_commands_apart),
                                       cmocka_unit_test(a_command_that_fails_is_broken),
                                       cmocka_unit_test(names_stay_text_in_the_chart),
                                       cmocka_unit_test(a_failed_write_keeps_its_cause),
                                       cmocka_unit_test(bad_input_is_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
