#include "report/growth.h"
#include "support/program.h"
#include "system/memory.h"

#include <gsl/gsl_randist.h>

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A made-up algorithm on a family, whose time is factor × side^exponent, give or take 5%. */
typedef struct {
    const char *family, *algorithm;
    double factor, exponent;
    double excess;    /* its paths' length over the shortest, less 1 */
    row_status fails; /* from side 129 up */
    const char *textbook, *cpu, *kind, *count;
    const char *scenario; /* in place of a family */
    uint64_t only_side;
} story;

static char *copy_or(const char *text, const char *otherwise) {
    return format_text("%s", text ? text : otherwise);
}

static void write_story_row(FILE *csv, const story *told, uint64_t side) {
    const bool is_ok = side < 129 || told->fails == ROW_OK;
    const double time = told->factor * pow((double)side, told->exponent);
    result_row *row = allocate(1, sizeof *row);
    *row = (result_row){.workload = told->scenario ? copy_or(told->scenario, "")
                                                   : format_text("%s-%d", told->family, (int)side),
                        .size = side,
                        .rows = side,
                        .cols = side,
                        .moves = 4,
                        .queries = 2,
                        .passes = 9,
                        .algorithm = copy_or(told->algorithm, ""),
                        .status = is_ok ? ROW_OK : told->fails,
                        .time_ns = time,
                        .time_low_ns = time * 0.95,
                        .time_high_ns = time * 1.05,
                        .peak_bytes = (double)side,
                        .expanded = (double)side,
                        .cost = 100 * (1 + told->excess),
                        .optimal_cost = 100,
                        .count = copy_or(told->count, ""),
                        .family = copy_or(told->family, ""),
                        .source = told->scenario ? SOURCE_SCENARIO : SOURCE_FAMILY,
                        .kind = copy_or(told->kind, "search"),
                        .textbook = copy_or(told->textbook, ""),
                        .cpu = copy_or(told->cpu, "Alpha"),
                        .isa = copy_or("avx2", ""),
                        .host = copy_or("h", ""),
                        .note = copy_or(is_ok ? "" : "went astray", "")};
    write_row(csv, &result_layout, row);
    free_results(&(results){row, 1});
}

static void make_run(const story *stories, size_t count) {
    assert_int_equal(shell("rm -rf run && mkdir run").status, 0);
    FILE *csv = fopen("run/results.csv", "w");
    assert_non_null(csv);
    write_header(csv, &result_layout);
    for (uint64_t side = 33; side <= 257; side = 2 * side - 1)
        for (size_t i = 0; i < count; i++)
            if (!stories[i].only_side || stories[i].only_side == side)
                write_story_row(csv, &stories[i], side);
    assert_int_equal(fclose(csv), 0);
}

#define MAKE_RUN(...) make_run((story[]){__VA_ARGS__}, COUNT_OF(((story[]){__VA_ARGS__})))

/* Returns the summary. */
static const char *report(void) {
    const outcome run = shell("mazebench report run");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return read_text("run/summary.md");
}

static void fits_recover_known_exponents(void **state) {
    (void)state;
    enum { SIZES = 7, TRIALS = 2000 };
    gsl_rng *chance = gsl_rng_alloc(gsl_rng_mt19937);
    int covered = 0;
    for (int i = 0; i < TRIALS; i++) {
        const double exponent = gsl_ran_flat(chance, 0, 3);
        double sides[SIZES], times[SIZES];
        for (int k = 0; k < SIZES; k++) {
            sides[k] = 32 << k;
            times[k] = 5 * pow(sides[k], exponent) * gsl_ran_lognormal(chance, 0, 0.1);
        }
        const power_law fit = fit_power_law(sides, times, SIZES);
        assert_true(fabs(fit.exponent - exponent) < 0.15);
        covered += fabs(fit.exponent - exponent) <= fit.margin;
    }
    gsl_rng_free(chance);
    assert_in_range(covered, TRIALS * 935 / 1000, TRIALS * 965 / 1000);
}

static void a_fit_needs_enough_sizes(void **state) {
    (void)state;
    const double sides[] = {10, 10, 100}, times[] = {1, 1, 1000};
    assert_true(isnan(fit_power_law(sides, times, 0).exponent));
    assert_true(isnan(fit_power_law(sides, times, 2).exponent));
    const power_law fit = fit_power_law(sides + 1, times + 1, 2);
    assert_true(fabs(fit.exponent - 3) < 1e-12 && isnan(fit.margin));
}

static void findings_name_the_winner_its_lead_and_the_handover(void **state) {
    (void)state;
    MAKE_RUN({"prim", "square", 1, .exponent = 2},
             {"prim", "linear", 100, .exponent = 1, .textbook = "plain"},
             {"prim", "plain", 400, .exponent = 1});
    const char *summary = report();
    assert_contains(summary, "Every answer was validated: 12 of 12 rows");
    assert_contains(summary, "| prim-257 | linear | 25.7 µs | 2.57× as fast as square. The lead "
                             "passes from square to linear between 65 and 129. |");
    assert_contains(summary, "| linear | 4.00× | 4.00× | 4.00× |");
    assert_contains(summary, "| prim | 1.00 ± 0.00 | 1.00 ± 0.00 | 2.00 ± 0.00 |");
}

static void overlapping_intervals_are_no_win(void **state) {
    (void)state;
    MAKE_RUN({"prim", "a", 100, .exponent = 1}, {"prim", "b", 91, .exponent = 1.02});
    assert_contains(report(), "| a or b | 25.7 µs | Too close to call: the intervals overlap. |");
}

static void longer_paths_do_not_win_unremarked(void **state) {
    (void)state;
    MAKE_RUN({"open", "hasty", 1, 2, .excess = 0.5}, {"open", "careful", 4, .exponent = 2},
             {"prim", "hasty", 1, .exponent = 2}, {"prim", "careful", 2, .exponent = 2});
    const char *summary = report();
    assert_contains(summary, "| open-257 | careful |");
    assert_contains(summary, "hasty is faster still, by 4.00×, but its paths are 1.50× as long");
    assert_contains(summary, "hasty is faster still, by 2.00×, but does not promise the shortest");
    MAKE_RUN({"prim", "dfs-textbook", 1, .exponent = 2});
    assert_contains(report(), "dfs-textbook is not optimal");
}

static void failures_are_shown_and_never_win(void **state) {
    (void)state;
    MAKE_RUN({"prim", "cheat", 1, 1, .fails = ROW_WRONG}, {"open", "cheat", 1, .exponent = 1},
             {"prim", "slow", 9, 2, .fails = ROW_TIMEOUT}, {"prim", "sound", 5, .exponent = 2},
             {"open", "sound", 5, .exponent = 2});
    const char *summary = report();
    assert_contains(summary, "Of 20 rows: 16 ok, 2 wrong, 2 timeout.");
    assert_contains(summary, "| prim-257 | sound | 330 µs | No rival finished. |");
    assert_contains(summary, "| open-257 | sound |");
    assert_contains(summary, "| prim-129 | cheat | wrong | went astray |");
    const char *chart = read_text("run/charts/time.svg");
    assert_contains(chart, "cheat: wrong at 129–257");
    assert_contains(chart, "slow: timeout at 129–257");
    MAKE_RUN({"prim", "cheat", 1, 1, .fails = ROW_CRASHED, .only_side = 129});
    assert_contains(report(), "0 ok, 1 crashed");
    assert_contains(read_text("run/charts/time.svg"), ">crashed<");
}

static void no_curve_or_fit_mixes_cpus(void **state) {
    (void)state;
    MAKE_RUN({"prim", "a", 1, 2, .only_side = 33}, {"prim", "a", 1, 2, .only_side = 129},
             {"prim", "a", 50, 2, .only_side = 65, .cpu = "Beta"},
             {"prim", "a", 50, 2, .only_side = 257, .cpu = "Beta"});
    const char *summary = report();
    assert_contains(summary, "CPU 2 is Beta");
    assert_contains(summary, "| prim · CPU 1 | 2.00 ± ? |\n| prim · CPU 2 | 2.00 ± ? |");
    assert_contains(read_text("run/charts/time.svg"), ">prim · CPU 2<");
}

static void one_maze_without_paths_hides_no_family(void **state) {
    (void)state;
    MAKE_RUN({"open", "c", 1, 2, .kind = "catalan", .count = "99"},
             {"random", "c", 1, 2, .kind = "catalan", .count = "99", .only_side = 33},
             {"random", "c", 1, 2, .kind = "catalan", .count = "99", .only_side = 65},
             {"random", "c", 1, 2, .kind = "catalan", .count = "0", .only_side = 129});
    report();
    assert_contains(read_text("run/charts/counter-time.svg"), ">random<");
}

static void many_files_share_a_panel_that_names_every_algorithm(void **state) {
    (void)state;
    enum { COUNT = 30 };
    char names[COUNT][16];
    story stories[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "item%d", i);
        stories[i] = (story){NULL, names[i], i + 1, 2, .scenario = names[i], .only_side = 33};
    }
    make_run(stories, COUNT);
    report();
    assert_contains(read_text("run/charts/time.svg"), ">all files<");
    assert_string_equal(shell("grep -c '>item[0-9]*<' run/charts/time.svg").out, "30\n");
}

static void counters_are_charted_where_they_have_work(void **state) {
    (void)state;
    MAKE_RUN({"open", "c", 1, 2, .kind = "catalan", .count = "5000 digits (3 mod 7)"},
             {"random", "c", 1, 2, .kind = "catalan", .count = "2468"},
             {"prim", "c", 1, 2, .kind = "catalan", .count = "0"});
    report();
    const char *data = read_text("run/charts/counter-growth.dat");
    assert_contains(data, "\n257 5000 ");
    assert_contains(data, "\n257 4 ");
    assert_null(strstr(read_text("run/charts/counter-time.svg"), ">prim<"));
    assert_contains(read_text("run/charts/catalan-methods.svg"), ">open<");
    MAKE_RUN({"prim", "c", 1, 2, .kind = "catalan", .count = "0"});
    report();
    assert_contains(read_text("run/charts/counter-time.svg"), ">prim<");
}

/* The one style that it has in all the run's charts. */
static long style_of(const char *algorithm) {
    char *rest;
    const long style = strtol(shell("grep -h -A1 '^name.*\"%s\"' run/charts/*.dat | sed -n "
                                    "'s/.*style[^=]*= \\([0-9]*\\).*/\\1/p' | sort -u",
                                    algorithm)
                                  .out,
                              &rest, 10);
    assert_string_equal(rest, "\n");
    return style;
}

static void an_algorithm_keeps_its_style(void **state) {
    (void)state;
    MAKE_RUN({"prim", "astar-textbook", 1, .exponent = 2});
    report();
    const long alone = style_of("astar-textbook");
    MAKE_RUN({"prim", "z", 1, 2, .textbook = "y"}, {"prim", "y", 1, .exponent = 2},
             {"prim", "bfs-textbook", 1, .exponent = 2},
             {"prim", "astar-textbook", 1, .exponent = 2});
    report();
    assert_int_equal(style_of("astar-textbook"), alone);
    assert_true(style_of("bfs-textbook") < alone && alone < style_of("y"));
    assert_int_equal(style_of("z"), style_of("y") + 1);
}

static void names_stay_text(void **state) {
    (void)state;
    MAKE_RUN({"prim", "`touch x`,\"q\" <b>'17", 1, .exponent = 2},
             {"prim", "#迷路_é&#xZ]]>@a\\n", 2, .exponent = 2},
             {NULL, "=a|b", 1, 2, .scenario = "<i>$(touch x).scen", .only_side = 65});
    assert_int_equal(
        shell("mv run '<touch x' && mazebench report '<touch x' && mv '<touch x' run").status, 0);
    assert_string_equal(shell("find . -name x").out, "");
    const char *chart = read_text("run/charts/time.svg");
    assert_contains(chart, ">`touch x`,\"q\" &lt;b>'17<");
    assert_contains(chart, ">#迷路_é&amp;\u2060#xZ]]\u2060>@a\\n<");
    assert_contains(read_text("run/charts/time-files.svg"), ">&lt;i>$(touch x).scen<");
    const char *html = read_text("run/report.html");
    assert_contains(html, ">`touch x`,&quot;q&quot; &lt;b&gt;&#39;17<");
    assert_true(!strstr(html, "<b>") && !strstr(html, "<i>"));
    assert_contains(read_text("run/summary.md"), "| &lt;i&gt;\\$(touch x).scen | =a\\|b |");
}

static void every_chart_comes_in_every_format_and_by_hand(void **state) {
    (void)state;
    MAKE_RUN({"open", "a", 1, 2, .textbook = "b"}, {"open", "b", 3, .exponent = 2},
             {"open", "c", 1, 2, .kind = "catalan", .count = "99"},
             {NULL, "b", 1, 2, .scenario = "s.scen", .only_side = 65});
    write_text("run/lengths.csv", "workload,algorithm,optimal_cost,queries,time_ns\n"
                                  "s.scen,b,40,1,900\ns.scen,b,4,1,70\n");
    assert_int_equal(shell("mazebench report run --pdf --png").status, 0);
    assert_contains(read_text("run/charts/path-length.dat"), "\n4 70 70 70 0\n40 900 900 900 0\n");
    const outcome by_hand = shell(
        "cd run/charts && for name in time speed-up time-per-cell expanded memory path-quality "
        "path-length counter-time counter-growth counter-memory catalan-methods; do "
        "LC_ALL=C.UTF-8 gnuplot -d -c \"$SOURCE/scripts/plots/$name.gp\" $name.dat | cmp - "
        "$name.svg && "
        "grep -q ^%%PDF $name.pdf && grep -q PNG $name.png || exit 1; done");
    assert_string_equal(by_hand.err, "");
    assert_int_equal(by_hand.status, 0);
}

static void the_page_holds_its_own_pictures_and_no_others(void **state) {
    (void)state;
    MAKE_RUN({"prim", "a", 1, .exponent = 2});
    shell("mkdir run/mazes; printf inside >run/mazes/1.png; printf outside >private.png");
    write_text(
        "run/run.json",
        "{\"format\": 1, \"command\": \"mazebench sweep <x\", \"workloads\": 9, \"pictures\":"
        "{\"prim\": \"mazes/1.png\", \"other\": \"mazes/../../private.png\"}}");
    assert_contains(report(), "holds 4 of the run's 9 workloads");
    const char *html = read_text("run/report.html");
    assert_contains(html, "src=\"data:image/png,inside\"");
    assert_contains(html, "mazebench sweep &lt;x");
    assert_null(strstr(html, "outside\""));
    assert_string_equal(shell("grep -oE '(src|href)=\"[a-z]*' run/report.html | sort -u").out,
                        "src=\"data\n");
}

static void a_chart_that_no_longer_applies_is_removed(void **state) {
    (void)state;
    MAKE_RUN({"prim", "a", 1, .exponent = 2});
    report();
    shell("sed -i 2,\\$d run/results.csv");
    assert_contains(report(), "0 algorithms on 0 workloads");
    assert_string_equal(shell("ls run/charts").out, "");
}

static void trouble_is_explained(void **state) {
    (void)state;
    MAKE_RUN({"prim", "a", 1, .exponent = 2});
    assert_refused(shell("mazebench report run/results.csv"), "give the folder");
    assert_refused(shell("PATH=/nowhere " PROGRAM " report run"), "then run: mazebench report run");
    assert_contains(read_text("run/summary.md"), "| prim-257 | a |");
    shell("mkdir -p old; printf '#!/bin/sh\\necho no svg here >&2; exit 1' >old/gnuplot; "
          "chmod +x old/gnuplot");
    assert_refused(shell("PATH=old:$PATH mazebench report run"), "time.gp: no svg here");
    assert_refused(shell("ulimit -f 8; mazebench report run"), "File too large");
    assert_string_equal(shell("ls run/charts").out, "time.dat\n");
    write_text("run/run.json", "{\"format\": 99}");
    assert_refused(shell("mazebench report run"), "format 99");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fits_recover_known_exponents),
        cmocka_unit_test(a_fit_needs_enough_sizes),
        cmocka_unit_test(findings_name_the_winner_its_lead_and_the_handover),
        cmocka_unit_test(overlapping_intervals_are_no_win),
        cmocka_unit_test(longer_paths_do_not_win_unremarked),
        cmocka_unit_test(failures_are_shown_and_never_win),
        cmocka_unit_test(no_curve_or_fit_mixes_cpus),
        cmocka_unit_test(one_maze_without_paths_hides_no_family),
        cmocka_unit_test(many_files_share_a_panel_that_names_every_algorithm),
        cmocka_unit_test(counters_are_charted_where_they_have_work),
        cmocka_unit_test(an_algorithm_keeps_its_style),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(every_chart_comes_in_every_format_and_by_hand),
        cmocka_unit_test(the_page_holds_its_own_pictures_and_no_others),
        cmocka_unit_test(a_chart_that_no_longer_applies_is_removed),
        cmocka_unit_test(trouble_is_explained),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
