/* The paired comparison of searches: what it checks, and on which workloads. Where it times, the
 * threshold leaves the verdict far from any noise. */
#include "support/verdicts.h"

#include <stdio.h>
#include <string.h>

#define MAZES "\"$SOURCE/datasets/mazes\"/"
#define UNTIMED " --seconds 0 --check-seconds 0.01"
/* With so much time no exercise is left out, so the same fault is met first on any machine. */
#define UNTHINNED " --seconds 0 --check-seconds 86400"
#define WIDELY " --threshold 100 --seconds 300 --check-seconds 0.01"

static void compile(const char *path, const char *flags) {
    assert_int_equal(shell("cc -O1 -shared -fPIC -I\"$SOURCE/algorithms/include\" %s "
                           "\"$SOURCE/harness/tests/plugins/paired_search.c\" -o %s",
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

/* Each case's name and one of its fields, in the order of the names. */
static const char *list(const char *arguments, const char *field) {
    return shell("mazebench compare %s --json - | jq -j '.cases | sort_by(.case)[] | \"\\(.case): "
                 "\\(.%s); \"'",
                 arguments, field)
        .out;
}

static void the_new_build_must_pass_the_cases_of_check(void **state) {
    (void)state;
    static const char *const faults[] = {
        "if (start.row == goal.row && start.col == goal.col) return MB_NO_PATH",
        "if (!mb_is_free(grid, start.row, start.col)) return MB_OK"};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char flags[200];
        snprintf(flags, sizeof flags, "-DAFTER='%s'", faults[i]);
        compile("faulty.so", flags);
        const outcome run = shell(COMPARE "plain.so faulty.so --sizes 9" UNTHINNED);
        assert_verdicts(run, 1, [CASE_BROKEN] = 5);
        assert_contains(run.out, "grid of 'mazebench check'");
    }
    assert_contains(list("plain.so faulty.so" UNTHINNED, "failed"), "search rooms-257: new;");
    assert_contains(list("faulty.so faulty.so" UNTHINNED, "failed"), "search rooms-257: both;");
}

static void a_fault_is_told_once_with_its_command(void **state) {
    (void)state;
    compile("'my own.so'", "-DAFTER='if (start.row == goal.row) return MB_NO_PATH'");
    shell("mazebench compare plain.so 'my own.so' --sizes 9" UNTHINNED " >first; "
          "grep '^    mazebench' first | sh >second");
    assert_string_equal(shell("grep -c 'grid of' first").out, "1\n");
    assert_contains(read_text("first"), " --sizes 9 --algorithms search\n");
    assert_int_equal(shell("cmp first second").status, 0);
}

static void memory_must_stop_growing(void **state) {
    (void)state;
#define TINY " --families prim --sizes 9" UNTIMED
    compile("leaky.so", "-DAFTER='static void *volatile lost; lost = malloc(1024)'");
    compile("bounded.so", "-DAFTER='static void *volatile kept; static int count; "
                          "if (count++ < 3000) kept = malloc(1024)'");
    assert_contains(list("plain.so leaky.so" TINY, "verdict"), " memory: broken;");
    assert_verdicts(shell(COMPARE "plain.so bounded.so" TINY), 2, [CASE_UNDECIDED] = 2);
    if (is_exhaustive())
        assert_verdicts(shell(COMPARE "leaky.so leaky.so" TINY), 2, [CASE_UNDECIDED] = 2);
}

static void leaks_with_costs_or_edits_alone_are_found(void **state) {
    (void)state;
#define LOSE "static void *volatile lost; lost = malloc(1024);"
#define TAKES_BOTH "-DTRAITS=MB_COSTS -DMEMBERS='.update = update_so' "
    compile("both.so", TAKES_BOTH);
    compile("costs.so", TAKES_BOTH "-DAFTER='if (grid->costs) {" LOSE "}'");
    compile("edits.so", TAKES_BOTH "-DON_EDIT='" LOSE "'");
    assert_contains(list("both.so costs.so --sizes 9" UNTIMED, "verdict"),
                    "noise-17 unreachable memory: broken;");
    assert_contains(list("both.so edits.so --sizes 9" UNTIMED, "verdict"), "doors memory: broken;");
}

static void more_cells_are_remarked_on(void **state) {
    (void)state;
    compile("more.so", "-DAFTER='answer->expanded++'");
    assert_string_equal(
        list("plain.so more.so --families prim --sizes 17" UNTIMED, "new_expanded > .old_expanded"),
        "search prim-17: true; search prim-17 prepare: false; ");
}

static void a_search_with_costs_is_gated_on_terrain(void **state) {
    (void)state;
    compile("costs.so", "-DTRAITS=MB_COSTS");
    compile("slow.so", "-DTRAITS=MB_COSTS -DREPEATS='(grid->costs ? 10 : 1)'");
    const outcome run = shell(COMPARE "costs.so slow.so --sizes 33" WIDELY);
    assert_verdicts(run, 1, [CASE_SLOWER] = 1, [CASE_PASSED] = 5);
    assert_contains(run.out, "verdict\nsearch hills-33 ");
    compile("boastful.so", "-DTRAITS='MB_COSTS | MB_OPTIMAL'");
    assert_contains(list("costs.so boastful.so --sizes 33" UNTIMED, "verdict"),
                    "search hills-33: broken;");
    assert_reports(shell(COMPARE "costs.so plain.so" UNTIMED), 1, "no longer has");
}

static void unreachable_goals_and_edits_are_gated(void **state) {
    (void)state;
#define UPDATES "-DMEMBERS='.update = update_so' "
    compile("updates.so", UPDATES);
    compile("slow.so", UPDATES
            "-include unistd.h -DON_EDIT='if (((search *)state)->grid->cols == 25) usleep(100)' "
            "-DAFTER='if (status == MB_NO_PATH && grid->cols == 25) usleep(200)'");
    const char *verdicts = list("updates.so slow.so --sizes 25" WIDELY, "verdict");
    assert_contains(verdicts, "search random:0.1-25 unreachable: slower;");
    assert_contains(verdicts, "search random:0.2-25 robot: slower;");
    assert_contains(verdicts, "search rooms-25: passed;");
    assert_reports(shell(COMPARE "updates.so plain.so --moves 8"), 1, "no longer has");
}

static void a_solver_is_gated_under_its_own_rule(void **state) {
    (void)state;
#define ONE_RULE "-DTRAITS=MB_MOVES_8 -DMEMBERS='.corner_rules = 1 << MB_CORNERS_"
    compile("1.so", ONE_RULE "CUT'");
    compile("2.so", ONE_RULE "SQUEEZE'");
    const char *verdicts = list("1.so 2.so" TINY, "verdict");
    assert_contains(verdicts, "search: broken; search prim-9: undecided;");
    assert_contains(verdicts, "search/8-squeeze prim-9: ");
    assert_null(strstr(verdicts, "search/8 "));

    assert_refused(shell("mazebench compare 1.so 1.so --corners never"),
                   "none of these algorithms");
}

/* The plugin refuses to preprocess more than one map of this size in a process. It is slowed, so
 * that on no machine does a sample use up a map's queries. */
static void preprocessing_is_not_repeated_for_each_block(void **state) {
    (void)state;
    compile("index.so",
            "-DTRAITS=MB_PREPROCESSES -DREPEATS=8 -DBEFORE='static int count; "
            "if (grid->rows == 21 && grid->cols == 57 && count++) return MB_NO_MEMORY'");
    assert_contains(list("index.so index.so" UNTIMED, "verdict"), "search rooms-65: ");
    assert_contains(shell("cp index.so copy.so; mazebench compare index.so copy.so --families prim "
                          "--sizes 21x57" WIDELY " | grep -v prepare")
                        .out,
                    " passed\n");
}

static void a_users_files_and_suites_are_workloads(void **state) {
    (void)state;
    assert_string_equal(
        list("plain.so plain.so " MAZES "garden.txt " MAZES "yard.map.scen" WIDELY, "verdict"),
        "search garden.txt: passed; search yard.map.scen: passed; search yard.map.scen prepare: "
        "passed; ");
    write_text("suite.json", "{\"families\": [\"prim\"], \"sizes\": [9], \"files\": [\"own.txt\"], "
                             "\"algorithms\": [\"bfs\"]}");
    write_text("own.txt", "S.#\n..G\n");
    assert_string_equal(
        list("plain.so plain.so suite.json" UNTIMED, "failed"),
        "search own.txt: neither; search own.txt prepare: neither; search prim-9: neither; ");
    assert_refused(shell("mazebench compare plain.so plain.so absent.map"), "absent.map");
    assert_refused(shell("mazebench compare plain.so plain.so own.txt --json own.txt"),
                   "would replace");
    assert_refused(shell("mazebench compare plain.so plain.so --moves 8"),
                   "none of these algorithms");
}

static void two_solvers_are_compared(void **state) {
    (void)state;
#define SOLVERS                                                                                    \
    COMPARE "--solver 'python3 old.py' --solver 'python3 new.py' --families prim "                 \
            "--sizes 17"
    shell("cp \"$SOURCE/algorithms/examples/solver.py\" old.py; cp old.py new.py");
    if (is_exhaustive())
        assert_verdicts(shell(SOLVERS WIDELY), 0, [CASE_PASSED] = 2);
    else
        assert_verdicts(shell(SOLVERS UNTIMED), 2, [CASE_UNDECIDED] = 2);
    write_text("new.py", "import sys\nprint(input.__name__)\n");
    assert_int_equal(shell(SOLVERS).status, 2);
    assert_refused(shell("mazebench compare --solver 'python3 old.py'"), "--solver twice");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_new_build_must_pass_the_cases_of_check),
        cmocka_unit_test(a_fault_is_told_once_with_its_command),
        cmocka_unit_test(memory_must_stop_growing),
        cmocka_unit_test(leaks_with_costs_or_edits_alone_are_found),
        cmocka_unit_test(more_cells_are_remarked_on),
        cmocka_unit_test(a_solver_is_gated_under_its_own_rule),
        cmocka_unit_test(unreachable_goals_and_edits_are_gated),
        cmocka_unit_test(a_search_with_costs_is_gated_on_terrain),
        cmocka_unit_test(preprocessing_is_not_repeated_for_each_block),
        cmocka_unit_test(a_users_files_and_suites_are_workloads),
        cmocka_unit_test(two_solvers_are_compared)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
