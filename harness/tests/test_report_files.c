/* What a report reads, writes and leaves alone. */
#include "support/made_up_run.h"
#include "support/program.h"

#include <locale.h>
#include <string.h>

static void the_page_holds_its_own_pictures_and_no_others(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2});
    shell("mkdir run/mazes; printf inside >run/mazes/1.png; printf outside >private.png");
    write_text(
        "run/run.json",
        "{\"format\": 1, \"command\": \"mazebench sweep <x\", \"workloads\": 9, \"pictures\":"
        "{\"prim\": \"mazes/1.png\", \"other\": \"mazes/../../private.png\"}}");
    assert_contains(report_summary(""), "holds 4 of the run's 9 workloads");
    const char *html = read_text("run/report.html");
    assert_contains(html, "src=\"data:image/png,inside\"");
    assert_contains(html, "mazebench sweep &lt;x");
    assert_null(strstr(html, "outside\""));
    assert_string_equal(shell("grep -oE '(src|href)=\"[a-z]*' run/report.html | sort -u").out,
                        "src=\"data\n");
}

static void a_chart_that_no_longer_applies_is_removed(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2});
    report_summary("");
    shell("sed -i 2,\\$d run/results.csv");
    assert_contains(report_summary(""), "0 algorithms on 0 workloads");
    assert_string_equal(shell("ls run/charts").out, "written.txt\n");
}

static void a_picture_stays_while_its_numbers_hold(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2}, {"prim", "b", 2, .exponent = 2});
    report_summary("--pdf");
    report_summary("");
    assert_int_equal(shell("test -s run/charts/time.pdf").status, 0);
    report_summary("--algorithms a");
    assert_int_equal(shell("test -e run/charts/time.pdf").status, 1);
}

static void a_users_file_is_never_deleted_or_replaced(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2}, {"prim", "b", 2, .exponent = 2});
    shell(
        "mkdir run/charts; echo mine >run/charts/path-length.svg; echo mine >run/charts/time.png");
    report_summary("");
    assert_refused(shell("mazebench report run --png"), "would replace run/charts/time.png");
    shell("echo '<!-- edited -->' >>run/charts/memory.svg; cp -r run before");
    assert_refused(shell("mazebench report run --algorithms a"), "run/charts/memory.svg");
    assert_string_equal(shell("diff -r before run").out, "");
    assert_string_equal(shell("cat run/charts/path-length.svg run/charts/time.png").out,
                        "mine\nmine\n");
    assert_int_equal(shell("mazebench report run --png --out a/b && diff -r before run").status, 0);
    write_text("summary.md", "My notes\n");
    assert_refused(shell("mazebench report run --out ."), "would replace ./summary.md");
}

static void a_users_own_list_is_never_replaced(void **state) {
    (void)state;
    static const char *const ways[] = {"echo my notes >", ": >",
                                       "mazebench report run; echo my notes >>"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        MAKE_UP_RUN({"prim", "a", 1, 2, .only_side = 33});
        shell("mkdir run/charts; %s run/charts/written.txt; cp run/charts/written.txt mine",
              ways[i]);
        assert_refused(shell("mazebench report run"), "run/charts/written.txt");
        assert_int_equal(shell("cmp mine run/charts/written.txt").status, 0);
    }
}

static void edits_outlive_a_lost_manifest(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2});
    report_summary("");
    shell("rm run/charts/written.txt; echo my notes >>run/summary.md");
    assert_contains(shell("mazebench report run").err, "kept in run/earlier-report");
    assert_null(strstr(read_text("run/summary.md"), "my notes"));
    assert_contains(read_text("run/earlier-report/summary.md"), "my notes");
}

static void a_running_sweep_keeps_its_folder(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2});
    assert_refused(shell("flock run/.lock mazebench report run"), "another mazebench");
    assert_refused(shell("flock run/.lock mazebench report run --out copy"), "another mazebench");
    assert_int_equal(shell("test -e run/charts || test -e copy").status, 1);
    assert_int_equal(shell("rm run/.lock; mazebench report run --out copy").status, 0);
    assert_string_equal(shell("ls -A run | xargs").out, "queries.csv results.csv\n");
    report_summary("--out ./run/");
    assert_refused(shell("cp -r run other && mazebench report run --out other"), "another run");
}

static void trouble_is_explained(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2});
    assert_refused(shell("mazebench report run/results.csv"), "give the folder");
    assert_refused(shell("PATH=/nowhere " PROGRAM " report run"), "then run: mazebench report run");
    assert_contains(read_text("run/summary.md"), "| prim-257 | a |");
    shell("mkdir -p old; printf '#!/bin/sh\\necho no svg here >&2; exit 1' >old/gnuplot; "
          "chmod +x old/gnuplot");
    assert_refused(shell("PATH=old:$PATH mazebench report run"), "overview.gp: no svg here");
    assert_refused(shell("ulimit -f 8; mazebench report run"), "File too large");
    assert_string_equal(shell("ls run/charts | grep -v '.dat$'").out, "written.txt\n");
    assert_contains(report_summary(""), "charts/time.svg");
    write_text("run/run.json", "{\"format\": 99}");
    assert_refused(shell("mazebench report run"), "format 99");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_holds_its_own_pictures_and_no_others),
        cmocka_unit_test(a_chart_that_no_longer_applies_is_removed),
        cmocka_unit_test(a_picture_stays_while_its_numbers_hold),
        cmocka_unit_test(a_users_file_is_never_deleted_or_replaced),

        cmocka_unit_test(a_users_own_list_is_never_replaced),
        cmocka_unit_test(edits_outlive_a_lost_manifest),
        cmocka_unit_test(a_running_sweep_keeps_its_folder),
        cmocka_unit_test(trouble_is_explained),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
