/* Solvers that are programs of their own: --solver. */
#include "support/program.h"

#include "report/sections/wording.h"
#include "run/results.h"
#include "system/memory.h"

#include <math.h>
#include <string.h>

#define EXAMPLE "$SOURCE/algorithms/examples/solver.py"
#define SWEEP "rm -rf run; mazebench sweep one-pass.json --out run  "

static results rows;

static int set_up(void **state) {
    const int failure = enter_scratch(state);
    write_text("one-pass.json", "{\"passes\": 1}");
    return failure;
}

static void read_rows(void) {
    assert_true(read_results("run", &rows));
}

/* A solver in shell, which does `on_query` for each query. */
static void write_solver(const char *traits, const char *on_query) {
    const char *script =
        format_text("echo solver mine %s\n"
                    "while read -r kind number rows rest; do case $kind in\n"
                    "maze | terrain) for _ in $(seq $rows); do read -r row; done; echo ready ;;\n"
                    "query) %s ;;\n"
                    "esac; done\n",
                    traits, on_query);
    write_text("my solver.sh", script);
}
#define MINE "--solver 'sh \"my solver.sh\"' "

static void the_example_is_swept_like_any_search(void **state) {
    (void)state;
    assert_int_equal(
        shell(SWEEP
              "--families braid,open --sizes 17 --queries 3 --mazes 9 --algorithms py-bfs,bfs "
              "--solver \"python3 " EXAMPLE "\"")
            .status,
        0);
    read_rows();
    assert_true(rows.rows[0].cost == rows.rows[1].cost && rows.rows[0].queries == 27);
    assert_true(rows.rows->expanded > 0 && rows.rows->time_ns > 0 && rows.rows->prepare_ns > 0);
    assert_string_equal(rows.rows->origin, "solver");
    assert_contains(shell("mazebench list --solver \"python3 " EXAMPLE "\"").out, "py-bfs");
}

static void a_mistake_in_the_example_is_found_and_shrunk(void **state) {
    (void)state;
    const outcome run =
        shell("sed 's/popleft/pop/' " EXAMPLE
              " >stack.py; mazebench check --fail-fast --timeout 1 --solver 'python3 stack.py'");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "but the shortest costs");
    const char *command = format_text("%s", strstr(run.out, "  mazebench solve"));
    assert_contains(shell("%s", command).err, "but the shortest costs");
}

static void a_traceback_is_shown(void **state) {
    (void)state;
    shell("sed 's/grid.expanded += 1/1 \\/ 0/' " EXAMPLE " >broken.py; echo .. >two.txt");
    static const char *const commands[] = {
        "solve two.txt", "check two.txt --fail-fast --query 0,0:0,1", "sweep two.txt --out broken"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const outcome run = shell("mazebench %s --solver 'python3 broken.py'", commands[i]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "ZeroDivisionError");
    }
    assert_contains(shell("cat broken/failures/*.log").out, "Traceback");
}

static void a_path_is_moves_or_cells(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"4", "SE", "SE\n"},   {"4", "S  E", "SE\n"},    {"8", "SE", "SE\n"},
        {"8", "S E", "S E\n"}, {"8", "0,0 1,1", "SE\n"}, {"4", "0,0 0,1 1,1\\r", "ES\n"}};
    write_text("square.txt", "..\n..\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = format_text("printf 'path 0 %s\\n'", cases[i][1]);
        write_solver("moves-4 moves-8", reply);
        assert_string_equal(
            shell("mazebench solve square.txt --show path --moves %s " MINE, cases[i][0]).out,
            cases[i][2]);
    }
}

static void costs_reach_only_a_solver_that_takes_them(void **state) {
    (void)state;
    write_text("hill.csv", "1,2\n300,0\n");
    write_solver("moves-4 costs", "echo \"$row\" >&2; echo path 0 E");
    assert_contains(shell("mazebench solve hill.csv --costs --goal 0,1 " MINE).err, "300 0\n");
    write_solver("moves-4", "echo \"$row\" >&2; echo path 0 E");
    assert_contains(shell("mazebench solve hill.csv --costs --goal 0,1 --algorithm mine " MINE).err,
                    ".#\n");
}

static void a_solver_that_misbehaves_costs_only_its_row(void **state) {
    (void)state;
    static const struct {
        const char *deed, *note;
        run_status status;
    } cases[] = {
        {"printf 'oops\\n\\tat line 1\\n' >&2; exit 3",
         "exited with status 3; it last printed: oops", RAN_CRASHED},
        {"kill -SEGV $$", "signal 11", RAN_CRASHED},
        {"sleep 60", "gave no answer in 0.5 s", RAN_TIMEOUT},
        {"echo here I am; echo path 0 SE", "prints \"here I am\" where", RAN_WRONG},
        {"printf 'path 0 S'", "after the half line \"path 0 S\"", RAN_TIMEOUT},
        {"printf 'path 0 S'; exit", "status 0 after the half line \"path 0 S\"", RAN_CRASHED},
        {"printf 'path 0 '; yes S | tr -d '\\n'", "endless line, \"path 0 SSS", RAN_WRONG},
        {"yes >&2", "gave no answer", RAN_TIMEOUT},
        {"echo path SE", "prints \"path SE\"", RAN_WRONG},
        {"echo path 0 S down", "goes wrong at \"down\"", RAN_WRONG},
        {"echo path 0 1,0 1,1", "goes wrong at \"1,0 1,1\"", RAN_WRONG},
        {"echo none 0", "finds no path", RAN_WRONG},
        {"echo took 9000000000; echo path 0 SE", "says 'took 9000000000'", RAN_WRONG},
        {"echo took soon; echo path 0 SE", "prints \"took soon\"", RAN_WRONG}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_solver("moves-4", cases[i].deed);
        assert_int_equal(
            shell(SWEEP "--families open --sizes 2 --algorithms mine,bfs --timeout 0.5  " MINE)
                .status,
            1);
        read_rows();
        assert_contains(rows.rows->note, cases[i].note);
        assert_true(rows.rows->status == cases[i].status && rows.rows[1].status == RAN_OK);
    }
}

static void a_solver_may_report_its_own_time(void **state) {
    (void)state;
    write_solver("moves-4", "echo took 123; echo path 0 SE");
    shell(SWEEP "--families open --sizes 2 --algorithms mine " MINE);
    read_rows();
    assert_true(rows.rows->time_ns == 123 && isnan(rows.rows->pipe_ns));
    write_solver("moves-4", "echo path 0 SE");
    shell(SWEEP "--families open --sizes 2 --algorithms mine " MINE);
    read_rows();
    assert_true(rows.rows->pipe_ns > 0);
    rows.rows->pipe_ns = rows.rows->time_ns / 9;
    assert_contains(time_phrase(rows.rows), "of it the pipe");
}

static void no_child_outlives_the_command(void **state) {
    (void)state;
    write_solver("moves-4", "sleep 600 & echo $$ $! >pids; echo path 0 SE");
    assert_string_equal(
        shell("printf '..\\n..\\n' | mazebench solve - " MINE
              " >log && cat pids >/dev/null || echo failed\n"
              "for pid in $(cat pids); do for try in $(seq 500); do\n"
              "  grep -qs '^State:.[^Z]' /proc/$pid/status || continue 2; sleep 0.01\n"
              "done; kill -KILL $pid; echo left; done")
            .out,
        "");
}

static void a_command_that_is_no_solver_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"no-such-program", "cannot be started"},
                                           {"", "is empty"},
                                           {"true", "exited with status 0"},
                                           {"yes", "prints \"y\" where 'solver NAME"},
                                           {"echo solver a", "takes no moves"},
                                           {"echo solver a moves-6", "unknown trait \"moves-6\""},
                                           {"echo solver bfs moves-4", "the name bfs is taken"},
                                           {"echo $HOME; touch made", "\"$HOME; touch made\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(shell("mazebench list --solver '%s'", cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_is_swept_like_any_search),
        cmocka_unit_test(a_mistake_in_the_example_is_found_and_shrunk),
        cmocka_unit_test(a_traceback_is_shown),
        cmocka_unit_test(a_path_is_moves_or_cells),
        cmocka_unit_test(costs_reach_only_a_solver_that_takes_them),
        cmocka_unit_test(a_solver_that_misbehaves_costs_only_its_row),
        cmocka_unit_test(a_solver_may_report_its_own_time),
        cmocka_unit_test(no_child_outlives_the_command),
        cmocka_unit_test(a_command_that_is_no_solver_is_refused)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
