/* However a run is cut up, its exact columns come out as an unbroken run's. */
#include "support/program.h"

#include "system/clock.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>

/* No PATH, and so no time spent on charts. */
#define QUIET "env PATH= " PROGRAM
#define SWEEP QUIET " sweep suite.json $SOURCE/datasets/mazes/yard.map.scen "

static const char *unbroken;
static double unbroken_seconds;

static const char *exact_columns(const char *folder) {
    return shell("cd %s && cut -d, -f1-6,13-23 results.csv && cut -d, -f1-3,5 samples.csv && "
                 "cut -d, -f1-4 lengths.csv && cut -d, -f1-9,12- queries.csv && find . -type f ! "
                 "-name '*.dat' | "
                 "sort",
                 folder)
        .out;
}

static int run_unbroken(void **state) {
    if (enter_scratch(state) != 0)
        return 1;
    write_text("suite.json", "{\"families\": [\"prim\", \"random\"], \"sizes\": [5, 9], \"cells\": "
                             "500, \"passes\": 2, \"seconds\": 99, \"fewest_mazes\": 1, "
                             "\"algorithms\": [\"bfs\", \"catalan\"]}");
    const int64_t began = now_ns();
    const int status = shell(SWEEP "--out unbroken").status;
    unbroken_seconds = (double)(now_ns() - began) * 1e-9;
    unbroken = format_text("%s", exact_columns("unbroken"));
    return status;
}

static void resume_and_compare(void) {
    const outcome run = shell(SWEEP "--out run --resume");
    if (run.status != 0)
        fail_msg("status %d: %s", run.status, run.err);
    assert_string_equal(exact_columns("run"), unbroken);
}

/* Each workload has two rows. Those that were whole must keep their times, and so were not run
 * again. */
static void resume_and_keep_finished_rows(void) {
    const char *kept = format_text(
        "%s",
        shell("head -n $(( ($(wc -l <run/results.csv) - 1) / 2 * 2 + 1 )) run/results.csv").out);
    resume_and_compare();
    assert_memory_equal(read_text("run/results.csv"), kept, strlen(kept));
}

static void a_kill_at_any_point_loses_nothing(void **state) {
    (void)state;
    unsigned short seed[3] = {1, 2, 3};
    for (int point = 0; point < (is_exhaustive() ? 100 : 12); point++) {
        shell("rm -rf run; timeout --foreground -s %s %.6f " SWEEP "--out run",
              point % 4 ? "KILL" : "INT", 1e-4 + erand48(seed) * unbroken_seconds);
        resume_and_keep_finished_rows();
    }
}

static void a_row_cut_short_is_run_again(void **state) {
    (void)state;
    for (int lost = 1; lost < 1200; lost += 171) {
        shell("rm -rf run; cp -r unbroken run; truncate -s -%d run/results.csv", lost);
        resume_and_keep_finished_rows();
    }
}

static void a_full_disk_leaves_whole_rows(void **state) {
    (void)state;
    const outcome full = shell(
        "rm -rf run; cp -r unbroken run; sed -i '4,$d' run/results.csv\n"
        "sed -i \"2,3s/,q\\([0-9a-f]*\\),/,q\\1$(printf %%020000d 0 | tr 0 X),/\" run/results.csv\n"
        "prlimit --fsize=$(($(wc -c <run/results.csv) + 99)) " SWEEP "--out run --resume");
    assert_int_equal(full.status, 2);
    assert_contains(full.err, "go on with --resume");
    assert_string_equal(shell("tail -c 1 run/results.csv; sed -i 's/XX*,/,/' run/results.csv").out,
                        "\n");
    resume_and_keep_finished_rows();
}

static void resume_refuses_another_run(void **state) {
    (void)state;
    assert_refused(shell(SWEEP "--out unbroken --resume --seed 2"), "'seed'");
    assert_refused(shell(SWEEP "--out unbroken --resume --sizes 5"), "'sizes'");
    assert_refused(shell(SWEEP "--out unbroken --resume --shard 1/2"), "another number of shards");
    assert_refused(shell(SWEEP "--resume"), "add --out");
    shell("rm -rf run; cp -r unbroken run; sed -i 's/\"id\": \"/&0/' run/run.json");
    assert_refused(shell(SWEEP "--out run --resume"), "another build");
    shell("cp unbroken/run.json run; sed -i 's/^/x,/' run/results.csv");
    assert_refused(shell(SWEEP "--out run --resume"), "another program has saved");
    assert_refused(shell("flock unbroken/.lock " SWEEP "--out unbroken --resume"),
                   "another mazebench is writing");
    assert_string_equal(exact_columns("unbroken"), unbroken);
}

static void resume_takes_its_own_fractions_but_no_rounded_count(void **state) {
    (void)state;
#define COUNT                                                                                      \
    QUIET " sweep --families open --sizes 34 --algorithms catalan --timeout 3.3333333333333335 "   \
          "--out count --resume"
    assert_int_equal(shell(COUNT " && " COUNT).status, 0);
    shell("sed -i 's/,212336130412243110,/,2.12336130412243E+17,/' count/results.csv");
    assert_refused(shell(COUNT), "a spreadsheet rounded the count");
    assert_int_equal(shell("sed -i 2d count/results.csv; " COUNT).status, 0);
    assert_contains(read_text("count/results.csv"), ",212336130412243110,");
}

static void a_format_2_run_opens_whole(void **state) {
    (void)state;
    shell("cp -r $SOURCE/harness/tests/format-2 second");
    assert_int_equal(shell("mazebench report second").status, 0);
    assert_contains(read_text("second/report.html"), "mazebench generate prim 9 --seed ");
    assert_contains(read_text("second/report.html"), "too short to time alone");
    assert_reports(shell("mazebench sweep quick --families prim --sizes 9 --mazes 2 --queries 2 "
                         "--algorithms bfs-textbook,catalan $SOURCE/datasets/mazes/yard.map.scen "
                         "--out third >log && mazebench compare second third"),
                   0, "No regression: 4 passed");
}

static void a_format_1_run_opens_whole(void **state) {
    (void)state;
    shell("cp -r $SOURCE/harness/tests/format-1 old");
    assert_refused(shell(SWEEP "--out old/shard-1 --resume"), "another version of mazebench");
    assert_contains(shell("mazebench merge old/shard-1 old/shard-2 --out old/whole").out,
                    "8 of 8 rows validated");
    assert_string_equal(shell("for table in results samples lengths; do cut -d, -f1-27 "
                              "old/whole/$table.csv | sort >merged\n"
                              "sort -u old/shard-?/$table.csv | diff - merged; done")
                            .out,
                        "");
    assert_int_equal(
        shell("mazebench report old/shard-1 && mazebench compare old/whole old/whole").status, 0);
    assert_contains(shell("mazebench sweep quick --families open,prim --sizes 9 --algorithms "
                          "bfs-textbook,catalan "
                          "--out old/again $SOURCE/datasets/mazes/yard.map.scen "
                          "$SOURCE/datasets/mazes/garden.txt >log\n"
                          "mazebench compare --exact old/whole old/again")
                        .out,
                    "No regression: 8 passed");
}

static void shards_merge_into_the_whole(void **state) {
    (void)state;
    static const int counts[] = {1, 3, 7};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const outcome run = shell("rm -rf run part*; for i in $(seq %d); do\n" SWEEP
                                  "--shard $i/%d --out part$i || exit; done\n" QUIET
                                  " merge $(ls -dr part*) --out run",
                                  counts[i], counts[i]);
        assert_int_equal(run.status, 0);
        assert_string_equal(exact_columns("run"), unbroken);
    }
}

static void merge_refuses_what_is_not_one_whole_run(void **state) {
    (void)state;
    shell(SWEEP "--shard 1/2 --out a;" SWEEP "--shard 2/2 --out b; cp -r b short\n" SWEEP
                "--shard 2/2 --seed 2 --out other; sed -i '$d' short/results.csv");
    assert_refused(shell("mazebench merge a --out never"), "shard 2/2 is missing");
    assert_refused(shell("mazebench merge a b a --out never"), "both shard 1/2");
    assert_refused(shell("mazebench merge a other --out never"), "'seed'");
    assert_refused(shell("mazebench merge a short --out never"), "finish its sweep with --resume");
    shell("mkdir begun; cp b/run.json begun");
    assert_refused(shell("mazebench merge a begun --out never"), "finish its sweep with --resume");
    assert_int_equal(shell(SWEEP "--shard 2/2 --out begun --resume").status, 0);
    shell("cp -r b mixed; cp other/*.csv mixed; cp -r b bare; rm bare/samples.csv; cp -r b cut; "
          "sed -i 2d cut/queries.csv");
    assert_refused(shell("mazebench merge a mixed --out never"), "mixed/results.csv:2: ");
    assert_refused(shell("mazebench merge a bare --out never"), "samples.csv");
    assert_refused(shell("mazebench merge a cut --out never"), "queries.csv");
    assert_refused(shell("mazebench merge unbroken --out never"), "is a whole run");
    assert_refused(shell("mazebench merge a b --out a"), "holds a run");
    assert_int_equal(shell("test -e never").status, 1);
}

static void merged_rows_keep_their_machine(void **state) {
    (void)state;
    const outcome run =
        shell(SWEEP "--shard 1/2 --out here;" SWEEP "--shard 2/2 --out there\n"
                    "sed -i \"s/,$(uname -n),/,far,/\" there/results.csv\n"
                    "sed -i 's/\"host\": \".*\"/\"host\": \"far\"/' there/run.json\n" QUIET
                    " merge here there --out both");
    assert_int_equal(run.status, 0);
    assert_string_equal(shell("grep -c '\"host\"' both/run.json").out, "2\n");
    assert_int_equal(
        shell("test $(grep -c ,far, both/results.csv) = $(sed 1d there/results.csv | wc -l)")
            .status,
        0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_at_any_point_loses_nothing),
        cmocka_unit_test(a_row_cut_short_is_run_again),
        cmocka_unit_test(a_full_disk_leaves_whole_rows),
        cmocka_unit_test(resume_refuses_another_run),
        cmocka_unit_test(resume_takes_its_own_fractions_but_no_rounded_count),
        cmocka_unit_test(a_format_2_run_opens_whole),
        cmocka_unit_test(a_format_1_run_opens_whole),
        cmocka_unit_test(shards_merge_into_the_whole),
        cmocka_unit_test(merge_refuses_what_is_not_one_whole_run),
        cmocka_unit_test(merged_rows_keep_their_machine)};
    return cmocka_run_group_tests(tests, run_unbroken, leave_scratch);
}
