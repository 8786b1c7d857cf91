/* The gate's scripts, mostly on a plugin in a repository of its own. No result depends on a time:
 * with --seconds 0 only the answers are checked. */
#include "support/program.h"

#define REGRESS "PLACEMENTS=2 MAZEBENCH=$(command -v mazebench) \"$SOURCE/scripts/regress\" "
#define GATE                                                                                       \
    REGRESS "--plugin 'my repo/src/my counter.c' --sizes 9 --seconds 0 --check-seconds 0.01 "
#define GIT "git -C 'my repo' -c user.name=test -c user.email=test@example.invalid "
#define SNAPSHOT "find 'my repo' -type f -exec cksum {} + | sort"

static int set_up(void **state) {
    return enter_scratch(state) ||
           shell("mkdir -p 'my repo/src' && " GIT "init -qb main && "
                 "echo '#include \"faults.h\"' | cat - \"$SOURCE/harness/tests/plugins/paired.c\" "
                 ">'my repo/src/my counter.c' && touch 'my repo/src/faults.h' && " GIT
                 "add . && " GIT "commit -qm right && " GIT "checkout -qb topic && "
                 "echo '#define ALSO abort()' >'my repo/src/faults.h' && " GIT "commit -qam crash")
               .status;
}

static void the_working_tree_is_gated_and_left_alone(void **state) {
    (void)state;
    shell("echo '#define ALSO self->count++' >'my repo/src/faults.h'; " SNAPSHOT " >before");
    const outcome run = shell(GATE);
    assert_contains(run.out, "broken: counts");
    assert_contains(run.out, " --plugin 'my repo/src/my counter.c' --seconds 0 --check-seconds "
                             "0.01 --sizes 9 --algorithms counter\n");
    assert_int_equal(run.status, 1);
    assert_int_equal(shell(SNAPSHOT " | cmp before").status, 0);
}

static void the_old_side_is_the_ref(void **state) {
    (void)state;
    write_text("my repo/src/faults.h", "");
    assert_contains(shell(GATE "HEAD").out, "the old build was killed by signal 6");
}

static void placements_try_each_quarter_of_a_cache_line(void **state) {
    (void)state;
    write_text("f.c", "int first(int x) { return x; } int second(int x) { return -x; }");
    write_text("place.sh", ". \"$SOURCE/scripts/gate/builds.sh\"\n"
                           "cc -O2 -fPIC -ffunction-sections -c f.c && ar qcs f.a f.o\n"
                           "placement_count=12; place f.a placed 1 cc\n"
                           "for at in $(nm -D placed/*.so | awk '/second/ {print $1}'); do\n"
                           "    echo $((0x$at % 64))\n"
                           "done | sort -n | xargs");
    assert_string_equal(shell("bash place.sh").out, "0 0 0 16 16 16 32 32 32 48 48 48\n");
}

static void whole_commands_are_tabulated_and_their_failures_seen(void **state) {
    (void)state;
#define TIME_START_UP "\"$SOURCE/scripts/time-commands\" --only start-up "
    assert_contains(shell(TIME_START_UP "$(command -v mazebench)").out, " ms | – | – |\n");
    write_text("broken", "#!/bin/sh\n[ $1 != --version ] && exec mazebench \"$@\"\n");
    const outcome run = shell("chmod +x broken; " TIME_START_UP "$(command -v mazebench) broken");
    assert_contains(run.out, "broken: the command fails");
    assert_int_equal(run.status, 1);
}

static void a_solver_that_needs_ignored_files_is_told_of_build(void **state) {
    (void)state;
    const outcome run = shell("cd 'my repo' && echo made >.git/info/exclude && cp "
                              "\"$SOURCE/algorithms/examples/solver.py\" made && " REGRESS
                              "--solver 'python3 made'");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "--build");
}

static void bad_input_is_refused(void **state) {
    (void)state;
    assert_refused(shell(GATE "no-such-ref"), "has no commit 'no-such-ref'");
    assert_refused(shell(GATE "main topic"), "give one git ref");
    assert_refused(shell(REGRESS "--plugin absent.c"), "there is no file absent.c");
    assert_refused(shell("touch loose.c; " REGRESS "--plugin loose.c"), "in no git repository");
    write_text("my repo/src/faults.h", "#error unfinished\n");
    const outcome run = shell(GATE);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "cannot compile the new src/my counter.c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_working_tree_is_gated_and_left_alone),
        cmocka_unit_test(the_old_side_is_the_ref),
        cmocka_unit_test(placements_try_each_quarter_of_a_cache_line),
        cmocka_unit_test(whole_commands_are_tabulated_and_their_failures_seen),
        cmocka_unit_test(a_solver_that_needs_ignored_files_is_told_of_build),
        cmocka_unit_test(bad_input_is_refused)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
