/* The paired comparison, on a clock that only the code under test moves. */
#include "support/fake_clock.h"
#include "support/program.h"

#include "compare/paired.h"
#include "system/failure.h"
#include "text/values.h"

#include <math.h>
#include <string.h>

static comparison result;

static void compile(const char *path, const char *flags) {
    assert_int_equal(shell("cc -shared -fPIC -include sched.h -I\"$SOURCE/algorithms/include\" %s "
                           "\"$SOURCE/harness/tests/plugins/paired.c\" -o %s",
                           flags, path)
                         .status,
                     0);
}

static int set_up(void **state) {
    if (enter_scratch(state) != 0)
        return 1;
    compile("plain.so", "");
    return 0;
}

/* The queries' case comes first, and then the preparation's. */
static const compared_case *judge(const char *old_path, const char *new_path) {
    family_choice family = {.name = "random:0.1"};
    assert_true(parse_family(family.name, &family.family, &family.recipe));
    paired_settings settings = {.workloads = {.families = &family,
                                              .family_count = 1,
                                              .sizes = &(mb_recipe){.rows = 9, .cols = 9},
                                              .size_count = 1},
                                .timeout = 60,
                                .seconds = 1e-3 * TICK_NS,
                                .check_seconds = 1e-9 * TICK_NS};
    result = (comparison){.threshold = NAN};
    if (!open_build(ORIGIN_PLUGIN, old_path, &settings.builds[OLD]) ||
        !open_build(ORIGIN_PLUGIN, new_path, &settings.builds[NEW]) ||
        !compare_builds(&settings, &result))
        fail_msg("%s", failure_message());
    assert_string_equal(result.cases[0].name, "counter random:0.1-9");
    return result.cases;
}

static const compared_case *judge_change(const char *flags) {
    compile("changed.so", flags);
    return judge("plain.so", "changed.so");
}

static void equal_builds_pass(void **state) {
    (void)state;
    const compared_case *judged = judge_change("");
    assert_int_equal(count_verdicts(&result, CASE_PASSED), 2);
    assert_float_equal(judged->ratio.value, 1, 1e-9);
    assert_float_equal(judged->old_ns, 100 * TICK_NS, TICK_NS);
}

static void more_work_is_slower_and_less_is_faster(void **state) {
    (void)state;
    const compared_case *judged = judge_change("-DTICKS=110");
    assert_int_equal(judged[0].verdict, CASE_SLOWER);
    assert_float_equal(judged[0].ratio.value, 1.10, 0.002);
    assert_int_equal(judged[1].verdict, CASE_PASSED);
    assert_int_equal(judge("changed.so", "plain.so")->verdict, CASE_FASTER);
}

static void three_percent_needs_many_placements(void **state) {
    (void)state;
    assert_int_equal(judge_change("-DTICKS=103")->verdict, CASE_PASSED);
    shell("mkdir a b; for n in $(seq 16); do cp plain.so a/$n.so; cp changed.so b/$n.so; done");
    assert_int_equal(judge("a", "b")->verdict, CASE_SLOWER);
    assert_contains(result.method, "16 rounds of fresh processes, at 16 code placements");
}

static void a_slowdown_in_few_queries_counts(void **state) {
    (void)state;
    assert_int_equal(judge_change("-DTICKS='queries % 10 ? 100 : 400'")->verdict, CASE_SLOWER);
}

static void a_stall_once_in_50_ms_counts(void **state) {
    (void)state;
    const compared_case *judged = judge_change("-DTICKS='queries % 500 ? 100 : 10100'");
    assert_int_equal(judged->verdict, CASE_SLOWER);
    assert_float_equal(judged->ratio.value, 1.2, 0.05);
}

/* Each round loads the next file. Short samples show the slowdown of the first eight, and miss the
 * stalls of those that must confirm it. */
static void a_stall_counts_in_the_rerun_too(void **state) {
    (void)state;
    compile("steady.so", "-DTICKS=120");
    compile("stalls.so", "-DTICKS='queries % 500 ? 100 : 10100'");
    shell("mkdir old new; for n in $(seq 10 49); do cp plain.so old/$n.so; "
          "if [ $n -lt 18 ]; then cp steady.so new/$n.so; else cp stalls.so new/$n.so; fi; done");
    assert_int_equal(judge("old", "new")->verdict, CASE_SLOWER);
}

static void a_slight_slowdown_does_not_hide_the_size_of_a_stall(void **state) {
    (void)state;
    const compared_case *judged = judge_change("-DTICKS='queries % 200 ? 110 : 18110'");
    assert_int_equal(judged->verdict, CASE_SLOWER);
    assert_float_equal(judged->ratio.value, 2, 0.3);
}

static void a_cache_of_answers_hides_no_slowdown(void **state) {
    (void)state;
    const compared_case *judged = judge_change("-DMEMOISES=1 -DTICKS=120");
    assert_int_equal(judged->verdict, CASE_SLOWER);
    assert_float_equal(judged->ratio.value, 1.2, 0.05); /* two mazes may share a hash */

    assert_int_equal(judge("changed.so", "plain.so")->verdict, CASE_FASTER);
}

static void sleep_counts_but_a_neighbours_turn_does_not(void **state) {
    (void)state;
    const compared_case *judged = judge_change("-DALSO='nanosleep(&(struct timespec){0,20000},0)'");
    assert_int_equal(judged->verdict, CASE_SLOWER);
    assert_float_equal(judged->ratio.value, 1.2, 0.03);
    assert_int_equal(judge_change("-DALSO='sched_yield()'")->verdict, CASE_PASSED);
}

static void a_cpu_clock_that_ticks_every_10_ms_still_gates(void **state) {
    (void)state;
    cpu_tick_ns = 10000000;
    const compared_case *judged = judge_change("-DTICKS=110");
    assert_int_equal(judged->verdict, CASE_SLOWER);
    assert_float_equal(judged->ratio.value, 1.10, 0.002);

    judge_change("");
    cpu_tick_ns = 1;
    assert_int_equal(count_verdicts(&result, CASE_PASSED), 2);
}

static void work_moved_into_preparation_counts(void **state) {
    (void)state;
    const compared_case *judged = judge_change("-DTICKS=80 -DPREPARE_TICKS=30");
    assert_int_equal(judged[0].verdict, CASE_FASTER);
    assert_int_equal(judged[1].verdict, CASE_SLOWER);
}

static void faults_are_blamed_on_their_own_build(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"-DALSO='self->count++'", "count"},
        {"-DALSO='self->count += queries > 20'", "count"}, /* past the first check */
        {"-DALSO='abort()'", "signal 6"},
        {"-DALSO='if (queries > 20) exit(0)'", "exited"},
        {"-DALSO='if (queries > 20) return MB_NO_MEMORY'", "out of memory"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const compared_case *judged = judge_change(faults[i][0]);
        assert_int_equal(judged->verdict, CASE_BROKEN);
        assert_contains(judged->note, faults[i][1]);
        judged = judge("changed.so", "plain.so");
        assert_int_equal(judged->verdict, CASE_NEW);
        assert_contains(judged->note, "the old build");
    }
}

static void a_hang_is_a_regression(void **state) {
    (void)state;
    compile("hung.so", "-DALSO='for (;;) work(1)'");
    const outcome run = shell("mazebench compare plain.so hung.so --families open --sizes 9 "
                              "--timeout 0.1 --seconds 0 --check-seconds 0.01");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, " in 0.1 s");
}

static void running_out_of_time_is_no_pass(void **state) {
    (void)state;
    const outcome run =
        shell("mazebench compare plain.so plain.so --sizes 9 --seconds 0 --check-seconds 0.01");
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "Undecided: 3 undecided.");
    assert_contains(run.out, "undecided: not measured; raise --seconds");
    assert_null(strstr(run.out, "noisy"));
    assert_contains(run.err, "could not decide 3 of 3 cases");
}

static void bad_input_is_refused(void **state) {
    (void)state;
    compile("renamed.so", "-DNAME='\"other\"'");
    write_text("text.so", "no plugin");
    assert_refused(shell("mazebench compare plain.so renamed.so"), "matched by name");
    assert_refused(shell("mazebench compare plain.so text.so"), "cannot load the plugin");
    assert_refused(shell("mazebench compare plain.so absent.so"), "cannot read absent.so");
    assert_refused(shell("mazebench compare plain.so plain.so --algorithms bsf"), "'bsf'");
    assert_refused(shell("mazebench compare plain.so plain.so --families cave"), "no family");
    assert_refused(shell("mazebench compare plain.so plain.so --sizes 0"), "a size is");
    assert_refused(shell("mazebench compare plain.so plain.so --exact"), "--exact is for runs");
    assert_refused(shell("mazebench compare plain.so plain.so --junit no/x"), "cannot write no/x");
    assert_refused(shell("mazebench compare plain.so plain.so --chart x.gif"), "x.gif");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_builds_pass),
        cmocka_unit_test(more_work_is_slower_and_less_is_faster),
        cmocka_unit_test(three_percent_needs_many_placements),
        cmocka_unit_test(a_slowdown_in_few_queries_counts),
        cmocka_unit_test(a_stall_once_in_50_ms_counts),
        cmocka_unit_test(a_stall_counts_in_the_rerun_too),
        cmocka_unit_test(a_slight_slowdown_does_not_hide_the_size_of_a_stall),
        cmocka_unit_test(a_cache_of_answers_hides_no_slowdown),
        cmocka_unit_test(sleep_counts_but_a_neighbours_turn_does_not),
        cmocka_unit_test(a_cpu_clock_that_ticks_every_10_ms_still_gates),
        cmocka_unit_test(work_moved_into_preparation_counts),
        cmocka_unit_test(faults_are_blamed_on_their_own_build),
        cmocka_unit_test(a_hang_is_a_regression),
        cmocka_unit_test(running_out_of_time_is_no_pass),
        cmocka_unit_test(bad_input_is_refused)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
