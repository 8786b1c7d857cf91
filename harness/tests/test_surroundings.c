/* Every command in awkward surroundings. */
#include "support/program.h"

#include "run/folder.h"
#include "system/footprint.h"
#include "system/memory.h"

#include <errno.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#define YARD "$SOURCE/datasets/mazes/yard.map"
#define SWEEP "sweep quick --families random:0.25 --sizes 9 --moves 8 --timeout 9.5"

static void a_closed_pipe_ends_a_command_quietly(void **state) {
    (void)state;
    static const char *const commands[] = {"generate prim 2000", "catalan 3000000",
                                           "catalan 9000 --table", "solve big.txt --show trace"};
    shell("mazebench generate open 999 -o big.txt");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const outcome run =
            shell("(env --default-signal mazebench %s; echo $? >status) | head -c 1", commands[i]);
        assert_string_equal(run.err, "");
        assert_string_equal(read_text("status"), "141\n");
    }
}

static void a_full_standard_output_is_trouble(void **state) {
    (void)state;
    static const char *const commands[] = {"generate prim 9", "catalan 9",
                                           "count --paths shortest " YARD, "solve " YARD, "list"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_refused(shell("mazebench %s >/dev/full", commands[i]), "No space left");
}

static void a_read_only_folder_is_refused(void **state) {
    (void)state;
    static const char *const commands[] = {"generate prim 9 -o locked/maze.txt",
                                           "solve " YARD " --picture locked/path.png",
                                           SWEEP " --out locked/run", SWEEP " --out locked"};
    const char *without_privilege = geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "";
    shell("mkdir -m 555 locked");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_refused(shell("%s mazebench %s", without_privilege, commands[i]),
                       "Permission denied");
}

static void a_locale_with_a_decimal_comma_changes_nothing(void **state) {
    (void)state;
#define GERMAN "export LOCPATH=$PWD LC_ALL=de_XX; "
    assert_string_equal(
        shell("localedef -i de_DE -f UTF-8 ./de_XX && " GERMAN "locale decimal_point").out, ",\n");
    const char *usual = format_text("%s", shell("mazebench solve " YARD " --moves 8 --json").out);
    assert_contains(usual, ".");
    assert_string_equal(shell(GERMAN "mazebench solve " YARD " --moves 8 --json").out, usual);
    assert_string_equal(
        shell("LC_ALL=C mazebench " SWEEP " --out ascii 2>&1 | grep -c warning").out, "0\n");
    assert_int_equal(shell("mazebench " SWEEP " --out plain; " GERMAN "mazebench " SWEEP
                           " --out comma && mazebench compare --exact plain comma && "
                           "cp plain/charts/time.svg . && mazebench report plain && "
                           "cmp time.svg plain/charts/time.svg")
                         .status,
                     0);
}

/* Replaces the C library's, as on a file system without locks. */
int flock(int file, int operation) {
    (void)file, (void)operation;
    errno = ENOSYS;
    return -1;
}

static void a_folder_without_locks_can_hold_a_run(void **state) {
    (void)state;
    assert_true(claim_folder("cluster"));
}

static void a_containers_memory_limit_counts(void **state) {
    (void)state;
    shell("mkdir -p v1/proc/self v1/sys/fs/cgroup/memory v2/proc/self v2/sys/fs/cgroup/pod/job\n"
          "printf '5:cpu:/\\n4:memory:/docker/1f\\n' >v1/proc/self/cgroup\n"
          "echo 1000000 >v1/sys/fs/cgroup/memory/memory.limit_in_bytes\n"
          "echo 0::/pod/job >v2/proc/self/cgroup; echo max >v2/sys/fs/cgroup/pod/job/memory.max\n"
          "echo 2000000 >v2/sys/fs/cgroup/pod/memory.max");
    assert_true(memory_limit("v1") == 1e6 && memory_limit("v2") == 2e6 &&
                memory_limit("none") > 1e8);
    assert_true(isnan(peak_growth(read_footprint(-1), read_footprint(-1))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_pipe_ends_a_command_quietly),
        cmocka_unit_test(a_full_standard_output_is_trouble),
        cmocka_unit_test(a_folder_without_locks_can_hold_a_run),
        cmocka_unit_test(a_containers_memory_limit_counts),
        cmocka_unit_test(a_read_only_folder_is_refused),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
