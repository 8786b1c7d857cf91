/* What holds for every command: how options are read, and that no output replaces an input. */
#include "support/program.h"

#define SWEEP "mazebench sweep quick --algorithms bfs-textbook --families prim --sizes 5 "

static int set_up(void **state) {
    return enter_scratch(state) ||
           shell("mazebench generate prim 9 -o maze.png && " SWEEP "--out a && cp -r a b").status;
}

static void a_second_value_is_refused(void **state) {
    (void)state;
    assert_refused(shell("mazebench solve maze.png --goal 0,2 --goal=2,0"),
                   "--goal is given twice, as '0,2' and as '2,0'");
    assert_refused(shell("mazebench generate prim 9 -o x.txt --output y.txt"), "given twice");
    assert_int_equal(shell("mazebench solve maze.png --goal 0,2 --goal 0,2").status, 0);
}

static void lists_add_up(void **state) {
    (void)state;
    shell(SWEEP "--algorithms dfs-textbook --families open --sizes 7,9 --out sum");
    assert_string_equal(shell("grep -c -e -textbook,ok, sum/results.csv").out, "12\n");
}

static void values_and_operands_are_taken_as_they_are(void **state) {
    (void)state;
    write_text("-odd.txt", "S!.\n.+.\n..G\n");
    const outcome run = shell("timeout 20 mazebench solve --wall '!#:+' --show path -- -odd.txt");
    assert_string_equal(run.out, "SSEE\n");
    assert_refused(shell("timeout 20 mazebench solve maze.png --goal '!#:+' --json"), "not '!#:+'");
    assert_refused(shell("mazebench solve maze.png --goa 0,2"), "--goa: unknown option");
    assert_string_equal(shell("mazebench generate open 1 -odot && cat dot").out, ".\n");
    assert_int_equal(shell("mazebench solve maze.png --json=yes").status, 2);
    assert_refused(shell("mazebench solve maze.png -x"), "-x: unknown option");
    assert_refused(shell("mazebench solve maze.png --goal"), "--goal: missing argument");
}

static void no_output_replaces_an_input(void **state) {
    (void)state;
#define SNAPSHOT "find a b maze.png plugin.png -type f -exec cksum {} + | sort"
    shell("ln -s b/results.csv link; cp $PLUGINS/plugin.so plugin.png; " SNAPSHOT " >before");
    static const char *const commands[] = {
        "compare a/results.csv b/results.csv --junit b/results.csv",
        "compare a/results.csv b/results.csv --junit b/samples.csv",
        "compare a b --markdown ./a/../b/run.json",
        "compare a b --benchmark-json link",
        "compare a b --chart a/charts/time.svg",
        "solve maze.png --picture ./maze.png",
        "solve maze.png --plugin plugin.png --picture plugin.png"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        assert_refused(shell("mazebench %s", commands[i]), "would replace");
    assert_int_equal(shell("mazebench solve - --picture maze.png <maze.png").status, 2);
    assert_int_equal(shell(SNAPSHOT " | cmp before").status, 0);
    assert_int_equal(shell("mazebench compare a b --exact --junit b/new.xml").status, 0);
}

static void two_outputs_cannot_share_a_name(void **state) {
    (void)state;
    assert_refused(shell("mazebench compare a b --junit x --markdown ./x"), "two outputs go to");
    assert_refused(shell("mazebench compare a b --junit x.svg --chart x.svg"), "two outputs go to");
    assert_refused(shell("mazebench compare a b --junit - --markdown -"), "two outputs go to");
    assert_refused(shell("mazebench field maze.png --goal 0,0 -o x.png --picture ./x.png"),
                   "two outputs go to");
    assert_string_equal(shell("find . -name 'x*'").out, "");
}

/* Under qemu, whose CPU models can hide a feature. It cannot hold a sanitizer's address space. */
static void a_cpu_that_lacks_a_feature_gets_the_portable_kernels(void **state) {
    (void)state;
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
#define ON_CPU "MAZEBENCH_ISA=%s timeout 60 qemu-x86_64 -cpu Haswell%s $(command -v mazebench) "
    assert_int_equal(shell(ON_CPU "list", "avx2", "").status, 0);
    static const char *const hidden[] = {",-abm", ",-bmi2", ",-fma", ",-avx2", ",-popcnt"};
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        assert_contains(shell(ON_CPU "list", "avx2", hidden[i]).err, "runs up to portable");
    assert_int_equal(shell(ON_CPU "solve maze.png --algorithm dfs", "", ",-abm").status, 0);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_value_is_refused),
        cmocka_unit_test(lists_add_up),
        cmocka_unit_test(values_and_operands_are_taken_as_they_are),
        cmocka_unit_test(no_output_replaces_an_input),
        cmocka_unit_test(two_outputs_cannot_share_a_name),
        cmocka_unit_test(a_cpu_that_lacks_a_feature_gets_the_portable_kernels)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
