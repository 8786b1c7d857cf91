/* scripts/gppc, on the entry in gppc_entry/ in both forms that the competition has used, and on
 * the one in gppc_any_angle_entry/. */
#include "support/program.h"

#include <mazebench/mazebench.h>

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>

#define GPPC "\"$SOURCE/scripts/gppc\" "
#define SNAPSHOT "find 'my entry' -type f -exec cksum {} + | sort"
#define IN_TEMPORARY "TMPDIR=\"$PWD/temporary files\" "
#define SOLVE                                                                                      \
    IN_TEMPORARY "mazebench solve --moves 8 --plugin first.so --algorithm 'small \"entry\"*' "

/* The first has the start kit's layout, and what an earlier build left. The second is bare. */
static int set_up(void **state) {
    if (enter_scratch(state) ||
        shell("mkdir 'temporary files' && cp -R \"$SOURCE/harness/tests/gppc_entry\" bare && "
              "cp -R bare 'my entry' && sed -i 's/define CONST const/define CONST/' bare/Entry.h")
            .status)
        return 1;
    write_text("my entry/compile.sh", "mkdir -p index_data\nmake\n");
    write_text("my entry/Makefile",
               "CXXFLAGS = -O1 -std=c++11\nrun: Entry.o main.o\n\tg++ $^ -o $@\n");
    write_text("my entry/main.cpp", "#error the competition's driver\n");
    write_text("my entry/Entry.o", "stale");
    write_text("maze.txt", "S.#.\n..#.\n...G\n");
    return shell(SNAPSHOT " >before && " IN_TEMPORARY GPPC
                          "'my entry' -o first.so --optimal && " GPPC
                          "--online --optimal --out=second.so bare")
        .status;
}

static void assert_nothing_is_left(void) {
    assert_string_equal(shell("ls -A 'temporary files'; find . -name stray.log").out, "");
}

static void building_leaves_the_entry_alone(void **state) {
    (void)state;
    assert_int_equal(shell(SNAPSHOT " | cmp before").status, 0);
    assert_nothing_is_left();
}

static void the_entry_names_the_plugin_and_options_give_its_class(void **state) {
    (void)state;
    assert_contains(shell("mazebench list --plugin first.so | grep -F 'small \"entry\"*'").out,
                    "[preprocesses]");
    assert_string_equal(shell("mazebench list --plugin second.so | grep -F 'small \"entry\"*' | "
                              "grep -cv preprocesses")
                            .out,
                        "1\n");
}

/* A sweep holds a state for each of several mazes at once. */
static void both_forms_are_right_on_many_mazes(void **state) {
    (void)state;
    for (const char *const *name = (const char *const[]){"first", "second", NULL}; *name; name++) {
        const outcome run =
            shell(IN_TEMPORARY
                  "mazebench sweep --plugin %s.so --algorithms 'small \"entry\"*' --moves 8 "
                  "--families random,prim --sizes 9x21 --mazes 4 --queries 5 --out %s >log 2>&1; "
                  "echo $? $(grep -c chatter log) $(grep -F small %s/results.csv | grep -c ,ok,)",
                  *name, *name, *name);
        assert_string_equal(run.out, "0 0 2\n");
        assert_nothing_is_left();
    }
}

static void ends_that_the_competition_never_asks_about_are_answered(void **state) {
    (void)state;
    write_text("split.txt", "S#G\n");
    assert_int_equal(shell(SOLVE "maze.txt").status, 0);
    assert_int_equal(shell(SOLVE "maze.txt --goal 0,0").status, 0);
    assert_int_equal(shell(SOLVE "split.txt | grep '^path  *none'").status, 0);
    assert_int_equal(shell(SOLVE "maze.txt --goal 0,2 | grep '^path  *none'").status, 0);
}

static void a_path_that_is_not_on_the_grid_is_wrong(void **state) {
    (void)state;
    write_text("open.txt", "S..\n..G\n");
    write_text("line.txt", "S.G.\n");
    assert_int_equal(shell("FAULT=any-angle " SOLVE "line.txt").status, 0);
    assert_contains(shell("FAULT=any-angle " SOLVE "open.txt 2>&1").out, "makes move 255 at 0,0");
    assert_contains(shell("FAULT=elsewhere " SOLVE "line.txt 2>&1").out, "makes move 255 at 0,0");
}

static void failed_preprocessing_costs_a_row_and_leaves_no_files(void **state) {
    (void)state;
#define SWEEP                                                                                      \
    IN_TEMPORARY                                                                                   \
    "mazebench sweep maze.txt --moves 8 --plugin first.so --algorithms 'small \"entry\"*' "
    assert_contains(shell("FAULT=crash " SWEEP "--out crash; cat crash/results.csv").out,
                    ",crashed,");
    assert_contains(
        shell("FAULT=hang " SWEEP "--out hang --prepare-timeout 0.3; cat hang/results.csv").out,
        ",timeout,");
    assert_nothing_is_left();
}

static const mb_algorithm *algorithm_in(void *handle) {
    assert_non_null(handle);
    return ((const mb_plugin *)dlsym(handle, "mb_plugin_exports"))->algorithms[0];
}

static void an_any_angle_entry_gives_waypoints(void **state) {
    (void)state;
    assert_int_equal(
        shell("cp -R \"$SOURCE/harness/tests/gppc_any_angle_entry\" elbow && "
              "echo 'double rounding_error = 1e-9;' | cc -shared -fPIC -x c - -o elbow/liberror.so")
            .status,
        0);
    write_text("elbow/compile.sh", "c++ main.cpp -L. -lerror -Wl,-rpath,\"$PWD\" -o run\n");
    assert_int_equal(shell(GPPC "elbow -o elbow.so").status, 0);
    void *handle = dlopen("./elbow.so", RTLD_NOW), *prepared;
    const mb_algorithm *entry = algorithm_in(handle);
    assert_int_equal(entry->traits, MB_MOVES_ANY | MB_PREPROCESSES);
    mb_grid grid;
    assert_int_equal(mb_generate(mb_find_family("open"), &(mb_recipe){.rows = 4, .cols = 6}, &grid),
                     MB_OK);
    assert_int_equal(entry->prepare(&grid, MB_ANY_ANGLE, &prepared), MB_OK);

    const mb_cell path[] = {{0, 1}, {3, 1}, {3, 5}};
    mb_answer bent = {0}, still = {0}, astray = {0};
    assert_int_equal(entry->query(prepared, path[0], path[2], &bent), MB_OK);
    assert_int_equal(bent.waypoint_count, 3);
    assert_memory_equal(bent.waypoints, path, sizeof path);
    assert_true(bent.cost == 7);

    assert_int_equal(entry->query(prepared, path[2], path[2], &still), MB_OK);
    assert_int_equal(still.waypoint_count, 1);
    assert_memory_equal(still.waypoints, &path[2], sizeof *path);

    setenv("FAULT", "between corners", 1);
    assert_int_equal(entry->query(prepared, path[0], path[2], &astray), MB_OK);
    unsetenv("FAULT");
    assert_true(astray.waypoints[1].col < 0);
    entry->release(prepared);
    mb_grid_destroy(&grid);
    dlclose(handle);
}

static size_t heap_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* No harness cleans up here. */
static void release_frees_what_the_entry_never_does(void **state) {
    (void)state;
    void *handle = dlopen("./first.so", RTLD_NOW);
    const mb_algorithm *entry = algorithm_in(handle);
    mb_grid grid;
    void *prepared;
    assert_int_equal(mb_grid_create(1, 32768, &grid), MB_OK);
    assert_int_equal(entry->prepare(&grid, 8, &prepared), MB_TOO_LARGE);
    grid.cols = 3;

    setenv("TMPDIR", "temporary files", 1);
    setenv("FAULT", "ballast", 1);
    const size_t before = heap_in_use();
    for (int i = 0; i < 3; i++) {
        assert_int_equal(entry->prepare(&grid, 8, &prepared), MB_OK);
        assert_in_range(entry->index_bytes(prepared), 20000000, 20500000);
        entry->release(prepared);
    }
    assert_true(heap_in_use() < before + 50000);
    unsetenv("TMPDIR");
    unsetenv("FAULT");
    assert_nothing_is_left();
    mb_grid_destroy(&grid);
    dlclose(handle);
}

static void bad_input_is_refused(void **state) {
    (void)state;
    assert_refused(shell(GPPC "bare"), "-o FILE.so");
    assert_refused(shell(GPPC "bare -o"), "ends in .so");
    assert_refused(shell(GPPC "bare -o bare/Entry.cpp"), "ends in .so");
    assert_refused(shell(GPPC "bare -o a.so -o b.so"), "given twice");
    assert_refused(shell(GPPC "bare -o absent/a.so"), "cannot write absent/a.so");
    assert_refused(shell(GPPC "absent -o a.so"), "there is no folder absent");
    assert_refused(shell(GPPC ". -o a.so"), "holds no Entry.h");
    assert_refused(shell(GPPC "bare -o a.so --fast"), "no option --fast");

    write_text("kept.so", "kept");
    const outcome run =
        shell("mkdir broken && touch broken/Entry.h && "
              "echo 'echo error: no boost; false' >broken/compile.sh && " GPPC "broken -o kept.so");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "no boost");
    assert_string_equal(read_text("kept.so"), "kept");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(building_leaves_the_entry_alone),
        cmocka_unit_test(the_entry_names_the_plugin_and_options_give_its_class),
        cmocka_unit_test(both_forms_are_right_on_many_mazes),
        cmocka_unit_test(ends_that_the_competition_never_asks_about_are_answered),
        cmocka_unit_test(a_path_that_is_not_on_the_grid_is_wrong),
        cmocka_unit_test(an_any_angle_entry_gives_waypoints),
        cmocka_unit_test(failed_preprocessing_costs_a_row_and_leaves_no_files),
        cmocka_unit_test(release_frees_what_the_entry_never_does),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
