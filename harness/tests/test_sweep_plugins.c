/* A sweep beside solvers that are wrong or unruly. */
#include "support/program.h"

#include "run/results.h"
#include "system/memory.h"

#include <mazebench/plugin.h>

#include <math.h>
#include <string.h>

/* No PATH, and so no time spent on charts. */
#define SWEEP "PATH= " PROGRAM " sweep quick --plugin $PLUGINS/unruly.so --out run "

static results rows;

static outcome sweep(const char *family, const char *sizes, const char *algorithms) {
    const outcome run = shell("rm -rf run; " SWEEP "--families %s --sizes %s --algorithms %s",
                              family, sizes, algorithms);
    assert_true(read_results("run", &rows));
    return run;
}

static void each_check_catches_its_solver(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"open", "5", "stops_short", "ends at 4,3"},
        {"open", "5", "goes_diagonally", "not one of the 4 moves"},
        {"spiral", "9", "sound", "walks into the wall"},
        {"open", "5", "misstates", "states a cost of 9"},
        {"open", "5", "detours", "the shortest costs 8"},
        {"open", "5", "gives_up", "finds no path"},
        {"open", "5", "strays", "another path than its textbook form"},
        {"open", "50 --queries 2", "decays", "ends at"},
        {"spiral", "9", "catalan_one", "no path is as short as the Manhattan distance"},
        {"open", "5", "catalan_one", "closed form"},
        {"open", "5x7", "catalan_one", "modulo"},
        {"open", "5x7", "catalan_many,count-monotone", "more Catalan paths than"},
        {"open", "5", "monotone_none", "one is as short as the Manhattan distance"},
        {"open", "5", "monotone_one,count-shortest", "than there are shortest ones"},
        {"open", "5", "shortest_none", "the search finds one"},
        {"prim", "9", "shortest_two", "perfect maze"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const outcome run = sweep(cases[i][0], cases[i][1], cases[i][2]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, " sh run/failures/");
        assert_contains(rows.rows->note, cases[i][3]);
        assert_int_equal(rows.rows->status, RAN_WRONG);
        assert_true(isnan(rows.rows->time_ns));
        assert_true(rows.count == 1 || rows.rows[1].status == RAN_OK);
    }
}

static void the_saved_script_reproduces_a_wrong_answer_wherever_it_is_moved(void **state) {
    (void)state;
    sweep("open", "5", "detours");
    assert_int_equal(shell("grep -e \"$PWD\" -e \"$PLUGINS\" run/failures/*.sh").status, 1);
    const outcome again = shell("mv run/failures 'else where' && sh else*/*.sh");
    assert_int_equal(again.status, 1);
    assert_contains(again.err, "the shortest costs 8");
    sweep("open", "50 --queries 2", "crashes_later");
    assert_contains(shell("sh run/failures/*.sh").out, "crashes_later, 4 moves");
}

static void what_a_failing_solver_printed_is_kept(void **state) {
    (void)state;
    sweep("open", "5", "explains");
    assert_contains(rows.rows->note, "signal 6 (Aborted); it last printed: last words");
    assert_string_equal(shell("cat run/failures/*.log").out, "first\nlast words\n");
    assert_contains(shell("sh run/failures/*.sh").err, "first\nlast words\n");
}

static void a_short_overrun_is_a_timeout(void **state) {
    (void)state;
    assert_int_equal(sweep("open", "5", "takes_4_ms --timeout 0.001").status, 1);
    assert_int_equal(rows.rows->status, RAN_TIMEOUT);
}

static void a_search_that_preprocesses_is_a_class_of_its_own(void **state) {
    (void)state;
    sweep("open", "5,101", "preprocesses,sound --timeout 0.1");
    assert_int_equal(rows.rows->status, RAN_OK);
    assert_true(rows.rows->index_bytes == 1234 && rows.rows->prepare_ns > 3e6);
    assert_true(row_traits(rows.rows) & MB_PREPROCESSES && isnan(rows.rows[1].index_bytes));
    assert_int_equal(rows.rows[2].status, RAN_SKIPPED);
    assert_contains(rows.rows[2].note, "size limit");
    assert_string_equal(shell("ls -d $(dirname $(dirname $(head -1 preparations)))").out, "");
    assert_contains(sweep("open", "5", "preprocesses --prepare-timeout 0.01").err,
                    "raise --prepare-timeout");
}

static void a_counter_that_is_only_cross_checked_has_no_row(void **state) {
    (void)state;
    shell("rm -rf run; PATH= " PROGRAM " sweep quick --families prim --sizes 9 --out run");
    assert_null(strstr(read_text("run/results.csv"), ",catalan,"));
    assert_contains(read_text("run/results.csv"), ",count-shortest,");
    sweep("prim", "9", "catalan");
    assert_true(rows.rows->time_ns > 0);
}

static void a_crash_costs_only_its_own_row(void **state) {
    (void)state;
    const outcome run =
        sweep("open", "5", "crashes,crashes_later,exits,starves,digs,prints,wanders,bfs");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "3 of 8 rows validated, 1 wrong, 4 crashed.");
    assert_null(strstr(run.out, "noise"));
    assert_null(strstr(run.err, "noise"));
    for (size_t i = 0; i < rows.count; i++)
        assert_int_equal(rows.rows[i].status, i < 4 ? RAN_CRASHED : i == 4 ? RAN_WRONG : RAN_OK);
    assert_contains(rows.rows[4].note, "alters the maze");
    assert_contains(rows.rows[0].note, "signal 6");
    assert_contains(rows.rows[2].note, "exited with status 0");
    assert_true(rows.rows[6].cost == 10 && rows.rows[6].optimal_cost == 8);
}

static void a_timeout_skips_the_larger_sizes_of_its_family(void **state) {
    (void)state;
    assert_int_equal(sweep("open,random:0", "17,9,5", "hangs_from_9 --timeout 1").status, 1);
    static const run_status expected[] = {RAN_OK, RAN_TIMEOUT, RAN_SKIPPED};
    assert_int_equal(rows.count, 6);
    for (size_t i = 0; i < rows.count; i++)
        assert_int_equal(rows.rows[i].status, expected[i % 3]);
}

static void peak_memory_is_the_pages_that_were_touched(void **state) {
    (void)state;
    sweep("open", "5", "borrows,sound,touches_sparsely");
    assert_in_range(rows.rows[0].peak_bytes, 60 << 20, 100 << 20);
    assert_in_range(rows.rows[1].peak_bytes, 0, 4 << 20);
    assert_in_range(rows.rows[2].peak_bytes, 32 << 12, 4 << 20);
}

static void no_process_outlives_a_killed_sweep(void **state) {
    (void)state;
    static const char *const signals[] = {"INT", "TERM", "KILL"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const outcome run =
            shell("rm -rf run pids; env --default-signal " SWEEP "--algorithms spawns &\n"
                  "until [ -e pids ]; do sleep 0.01; done; kill -%s $!; wait\n"
                  "for pid in $(cat pids); do for try in $(seq 500); do\n"
                  "  grep -qs '^State:.[^Z]' /proc/$pid/status || continue 2; sleep 0.01\n"
                  "done; kill -KILL $pid; echo left; done",
                  signals[i]);
        assert_string_equal(run.out, "");
    }
}

static void a_name_stays_text(void **state) {
    (void)state;
    assert_int_equal(sweep("open", "5", "'=\"a\", `b` <é>,bfs'").status, 0);
    assert_string_equal(rows.rows->algorithm, "=\"a\", `b` <é>");
    assert_contains(read_text("run/results.csv"), ",\"'=\"\"a\"\", `b` <é>\",ok,");
}

static void a_plugin_joins_the_default_set(void **state) {
    (void)state;
    write_text("suite.json",
               "{\"algorithms\": [\"bfs\"], \"families\": [\"prim\"], \"sizes\": [9]}");
    const outcome run = shell("mazebench sweep suite.json --plugin $PLUGINS/plugin.so --out both");
    assert_contains(run.out, "2 of 2 rows validated.");
    assert_contains(shell("mazebench list --plugin $PLUGINS/unruly.so").out, "hangs_from_9");
}

static void a_plugin_of_another_shape_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"int other;", "lacks the symbol mb_plugin_exports"},
        {"void _exit(int); __attribute__((constructor)) void early(void) { _exit(0); }",
         "exited with status 0 while being loaded"},
        {"const mb_plugin mb_plugin_exports = {99, 0};", "interface version 99"},
        {"const mb_algorithm a = {.name = \"a\"}; MB_PLUGIN(&a);", "lacks a function"},
        {"const mb_algorithm a = {0}; MB_PLUGIN(&a);", "name is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("odd.c", cases[i][0]);
        assert_refused(shell("cc -shared -fPIC -include $SOURCE/algorithms/include/mazebench/"
                             "plugin.h odd.c -o odd.so && mazebench list --plugin odd.so"),
                       cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_check_catches_its_solver),
        cmocka_unit_test(the_saved_script_reproduces_a_wrong_answer_wherever_it_is_moved),
        cmocka_unit_test(what_a_failing_solver_printed_is_kept),

        cmocka_unit_test(a_short_overrun_is_a_timeout),
        cmocka_unit_test(a_search_that_preprocesses_is_a_class_of_its_own),
        cmocka_unit_test(a_counter_that_is_only_cross_checked_has_no_row),
        cmocka_unit_test(a_crash_costs_only_its_own_row),
        cmocka_unit_test(a_timeout_skips_the_larger_sizes_of_its_family),
        cmocka_unit_test(peak_memory_is_the_pages_that_were_touched),
        cmocka_unit_test(no_process_outlives_a_killed_sweep),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(a_plugin_joins_the_default_set),
        cmocka_unit_test(a_plugin_of_another_shape_is_refused)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
