/* mazebench-regress as it is installed, on a user's own repository. The one slowdown is tenfold and
 * the threshold wide, so no verdict is near the noise. */
#include "support/program.h"

#include <stdlib.h>
#include <unistd.h>

#define REGRESS                                                                                    \
    "PLACEMENTS=2 \"$SCRATCH/moved prefix/bin/mazebench-regress\" --families prim --sizes 33 "     \
    "--threshold 100 --seconds 300 --check-seconds 0.1 "
#define HISTORY "cd repo && " REGRESS "--plugin search.c --out ../history --history "
#define SNAPSHOT "find repo -type f -exec cksum {} + | sort"

static void commit(const char *subject, const char *choices) {
    write_text("repo/choices.h", choices);
    assert_int_equal(shell("cd repo && git add -A && git -c user.name=test -c "
                           "user.email=test@example.invalid commit -q --allow-empty -m '%s'",
                           subject)
                         .status,
                     0);
}

static int set_up(void **state) {
    char scratch[256];
    if (enter_scratch(state) || !getcwd(scratch, sizeof scratch) || setenv("SCRATCH", scratch, 1) ||
        shell("cmake --install \"$(dirname \"$(command -v mazebench)\")\" --prefix prefix && "
              "mv prefix 'moved prefix' && git init -qb main repo && "
              "cp \"$SOURCE/algorithms/examples/solver.py\" repo && "
              "printf '#include \"%%s\"\\n' choices.h "
              "\"$SOURCE/harness/tests/plugins/paired_search.c\" >repo/search.c")
            .status)
        return 1;
    write_text("repo/Makefile",
               "out/search.so: search.c\n\tmkdir -p out && cc -O1 -shared -fPIC search.c -o $@\n");
#define SLOW "#define REPEATS 10\n"
    commit("first", "");
    commit("harmless 1", "/* a comment */\n");
    commit("slowdown", SLOW);
    commit("wrong", SLOW "#define AFTER answer->cost++\n");
    commit("mended", SLOW);
    commit("unfinished", "#error unfinished\n");
    commit("harmless 2", SLOW);
    return 0;
}

static void the_history_names_exactly_the_right_commits(void **state) {
    (void)state;
    if (!is_exhaustive()) /* it builds and gates every commit */
        skip();
    shell(SNAPSHOT " >before");
    const outcome first = shell(HISTORY "6");
    assert_contains(first.out,
                    "Regression in 6 commits: 1 broke answers, 1 slower, 1 not built, 3 passed.");
    assert_int_equal(first.status, 1);
    assert_string_equal(shell("grep -F ',search prim-33,' history/history.csv | "
                              "sed -E 's/^[^,]*,[^,]*,([a-z]*),.*,[0-9-]{10},([^,]*),.*/\\2: \\1/'")
                            .out,
                        "harmless 1: passed\nslowdown: slower\nwrong: broken\nmended: passed\n"
                        "unfinished: unbuilt\nharmless 2: passed\n");
    assert_contains(read_text("history/history.md"), "| slowdown | slower | search prim-33 |");
    assert_contains(read_text("history/history.svg"), "search prim-33");
    assert_int_equal(shell(SNAPSHOT " | cmp before").status, 0);

    assert_string_equal(shell(HISTORY "6").err, "");
    commit("more cells", SLOW "#define AFTER answer->expanded++\n");
    const outcome later =
        shell(HISTORY "7 2>&1 | grep -c -e ' against .*: ' -e ' 1 with more cells'");
    assert_string_equal(later.out, "3\n"); /* the step, the drift and the conclusion */
}

static void a_plugin_can_have_its_own_build_command(void **state) {
    (void)state;
    write_text("repo/choices.h", SLOW);
    shell("mkdir repo/out && touch repo/out/search.so; " SNAPSHOT " >before");
    const outcome gated =
        shell("cd repo && " REGRESS
              "$(git rev-list --max-parents=0 HEAD) --build make --plugin out/search.so");
    assert_contains(gated.out, "Regression: 1 slower, 1 passed.");
    assert_int_equal(shell(SNAPSHOT " | cmp before").status, 0);
    assert_contains(shell("cd repo && " REGRESS "--build true --plugin out/search.so").err,
                    "made no out/search.so");
}

static void each_side_runs_its_own_solver(void **state) {
    (void)state;
    shell("sed -i 's/return path\\[::-1\\]/return None/' repo/solver.py");
    assert_int_equal(shell("cd repo && " REGRESS "--solver 'python3 solver.py'").status, 1);
    const outcome absolute =
        shell("cd repo && " REGRESS
              "--solver \"python3 $PWD/solver.py\" --json - | jq -r '.cases[0].failed'");
    assert_string_equal(absolute.out, "new\n");
}

static void no_output_replaces_the_users_files(void **state) {
    (void)state;
    shell("echo {} >repo/tuning.json && git -C repo add tuning.json");
    shell("mkdir notes && echo mine >notes/history.md; " SNAPSHOT " >before");
    assert_refused(shell("cd repo && " REGRESS "--plugin search.c --markdown ./search.c"),
                   "would replace an input");
    assert_refused(shell("cd repo && " REGRESS "--plugin search.c --junit choices.h"),
                   "would replace a file");
    assert_refused(shell("cd repo && " REGRESS "--solver 'python3 solver.py' --json solver.py"),
                   "would replace an input");
    assert_refused(shell("cd repo && " REGRESS "--solver 'python3 solver.py' --json tuning.json"),
                   "would replace a file");
    assert_refused(shell("cd repo && " REGRESS "--plugin search.c --history 1 --out ../notes"),
                   "history.md is not from");
    assert_int_equal(shell(SNAPSHOT " | cmp before").status, 0);
}

static void bad_input_is_refused(void **state) {
    (void)state;
    assert_refused(shell("cd repo && " REGRESS), "say what to gate");
    assert_refused(shell("cd repo && " REGRESS "--plugin solver.py"), "give --build COMMAND");
    assert_refused(shell("cd repo && " REGRESS "--build make"), "--build needs what it makes");
    assert_refused(shell("cd repo && " REGRESS "--plugin search.c --history 3"), "go together");
    assert_refused(shell(HISTORY "0"), "a number of commits");
    assert_refused(shell(HISTORY "3 --junit x.xml"), "leave out --junit");
    assert_refused(
        shell("git clone -q --depth 2 file://$PWD/repo clone/repo && cd clone && " HISTORY "3"),
        "lacks older commits");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_history_names_exactly_the_right_commits),
        cmocka_unit_test(a_plugin_can_have_its_own_build_command),
        cmocka_unit_test(each_side_runs_its_own_solver),
        cmocka_unit_test(no_output_replaces_the_users_files),
        cmocka_unit_test(bad_input_is_refused)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
