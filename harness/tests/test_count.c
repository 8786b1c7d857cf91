/* The commands `count` and `catalan`. */
#include "support/program.h"

#include "cli/counting.h"
#include "system/memory.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_prints(const char *command, const char *expected) {
    const outcome run = shell("%s", command);
    if (run.status != 0 || (*run.err && !strstr(run.err, "counted the paths")) ||
        strcmp(run.out, expected) != 0)
        fail_msg("%s: status %d, '%s%s' for '%s'", command, run.status, run.out, run.err, expected);
}

static void catalan_prints_numbers_and_tables(void **state) {
    (void)state;
    assert_prints("mazebench catalan 0", "1\n");
    assert_prints("mazebench catalan 010", "16796\n");
    assert_prints("mazebench catalan 40", "2622127042276492108820\n");
    assert_prints("mazebench catalan 40 --mod 1000000", "108820\n");
    assert_prints("mazebench catalan 40 --mod 1", "0\n");
    assert_prints("mazebench catalan 4 --table", "n,catalan\n0,1\n1,1\n2,2\n3,5\n4,14\n");
    assert_prints("mazebench catalan 4 --table --mod 4", "n,catalan\n0,1\n1,1\n2,2\n3,1\n4,2\n");
    assert_prints("mazebench catalan 1000000 | tr -d '\\n' | sha256sum",
                  "6e3e4f6c8261ef55870ba077643837feb53a41456866b097c093684296d9c713  -\n");
}

/* C(n) is odd just when n + 1 is a power of two. */
static void residues_of_large_numbers(void **state) {
    (void)state;
    assert_prints("mazebench catalan 16777215 --mod 2", "1\n");
    assert_prints("mazebench catalan 16777214 --mod 2", "0\n");
}

/* Fuss-Catalan and rational Catalan numbers: OEIS A001764, A002293 and A060941. */
static void open_rectangles_give_the_known_sequences(void **state) {
    (void)state;
    assert_prints("mazebench generate open 31 | mazebench count -", "3814986502092304\n");
    assert_prints("mazebench generate open 21x41 | mazebench count -", "102240109897695\n");
    assert_prints("mazebench generate open 21x61 | mazebench count -", "57956002331347120\n");
    assert_prints("mazebench generate open 16x11 | mazebench count -", "151491\n");
    assert_prints("mazebench generate open 21 | mazebench count - --paths monotone",
                  "137846528820\n");
}

static void a_zero_says_what_was_counted(void **state) {
    (void)state;
    const outcome run = shell("mazebench generate braid 21 | mazebench count -");
    assert_string_equal(run.out, "0\n");
    assert_contains(run.err, "from 0,0 to 20,20 that move only south and east");
    assert_contains(run.err, "--paths shortest counts");
    assert_string_equal(shell("mazebench generate open 21 | mazebench count -").err, "");
}

static void thin_walls_are_counted_in_rooms(void **state) {
    (void)state;
    write_text("rooms", "+-+-+-+\n|     |\n+ + + +\n|     |\n+ + + +\n|     |\n+-+-+-+\n");
    assert_prints("mazebench count rooms", "2\n");
    assert_prints("mazebench count rooms --paths monotone", "6\n");
    assert_prints("mazebench count rooms --paths shortest --start 2,1 --goal 0,0", "3\n");
    assert_refused(shell("mazebench count rooms --goal 3,0"), "rows are 0 to 2");
}

static void kinds_and_ends(void **state) {
    (void)state;
    static const struct {
        const char *maze, *options, *catalan, *monotone, *shortest;
    } cases[] = {{"...\n.#.\n...\n", "", "1\n", "2\n", "2\n"},
                 {"...\n#..\n...\n", "", "0\n", "3\n", "3\n"},
                 {"...\n...\n...\n", "--mod 4", "2\n", "2\n", "2\n"},
                 {"...\n...\n...\n", "--start 1,0", "1\n", "3\n", "3\n"},
                 {"...\n...\n...\n", "--start 1,1 --goal 1,1", "1\n", "1\n", "1\n"},
                 {"..G\n...\nS..\n", "", "0\n", "0\n", "6\n"},
                 {"...\nS#G\n...\n", "", "0\n", "0\n", "2\n"},
                 {"...\n.#.\n...\n", "--goal 1,1", "0\n", "0\n", "0\n"},
                 {".#.\n.#.\n.#.\n", "", "0\n", "0\n", "0\n"},
                 {"#.#\n#.#\n#.#\n", "", "0\n", "0\n", "1\n"},
                 {"ooo\nowo\nooo\n", "--wall w", "1\n", "2\n", "2\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("maze.txt", cases[i].maze);
        const char *command = format_text("for kind in '' '--paths monotone' '--paths shortest'; "
                                          "do mazebench count maze.txt $kind %s || exit; done",
                                          cases[i].options);
        const char *counts =
            format_text("%s%s%s", cases[i].catalan, cases[i].monotone, cases[i].shortest);
        assert_prints(command, counts);
    }
}

static void bad_input_is_refused(void **state) {
    (void)state;
    write_text("maze.txt", "..\n..\n");
    write_text("start-only.txt", "S.\n..\n");
    assert_refused(shell("mazebench catalan 1000000001"), "from 0 to 1000000000");
    assert_refused(shell("mazebench catalan 1e6"), "'1e6'");
    assert_refused(shell("mazebench catalan 200001 --table"), "from 0 to 200000");
    assert_refused(shell("mazebench catalan 5 --mod 0"), "--mod must be");
    assert_refused(shell("mazebench count maze.txt --mod 9223372036854775808"), "--mod must be");
    assert_refused(shell("mazebench count maze.txt --paths all"), "catalan, monotone or shortest");
    assert_refused(shell("mazebench count maze.txt --goal 2,2"), "2,2");
    assert_refused(shell("mazebench count start-only.txt"), "no goal");
    assert_refused(shell("mazebench count missing.txt"), "missing.txt");
}

static void a_full_disk_ends_even_a_long_table(void **state) {
    (void)state;
    assert_refused(shell("mazebench catalan 100000 >/dev/full"), "No space left");
    assert_refused(shell("mazebench catalan 1000000000 --table --mod 7 >/dev/full"),
                   "No space left");
}

static void running_out_of_memory_is_a_message(void **state) {
    (void)state;
    if (shell("ulimit -v 65536; mazebench --version").status != 0)
        skip(); /* a sanitizer's shadow memory fits under no cap */
    assert_refused(shell("ulimit -v 65536; mazebench catalan 1000000000"), "out of memory");
    assert_refused(shell("ulimit -v 65536; mazebench catalan 20000000"), "out of memory");

    fflush(NULL);
    if (fork() == 0) { /* GMP's own allocations: this integer needs 8 GiB */
        mb_count_options options;
        mpz_t huge;
        setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
        if (freopen("error.txt", "w", stderr) && start_counting(&options))
            mpz_init2(huge, UINT64_C(1) << 36);
        _exit(0);
    }
    int status;
    wait(&status);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 2);
    assert_contains(read_text("error.txt"), "out of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(catalan_prints_numbers_and_tables),
                                       cmocka_unit_test(residues_of_large_numbers),
                                       cmocka_unit_test(open_rectangles_give_the_known_sequences),
                                       cmocka_unit_test(a_zero_says_what_was_counted),
                                       cmocka_unit_test(thin_walls_are_counted_in_rooms),
                                       cmocka_unit_test(kinds_and_ends),
                                       cmocka_unit_test(bad_input_is_refused),
                                       cmocka_unit_test(a_full_disk_ends_even_a_long_table),
                                       cmocka_unit_test(running_out_of_memory_is_a_message)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
