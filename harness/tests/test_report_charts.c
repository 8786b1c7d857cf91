/* Which charts a report has, and what they show. */
#include "support/made_up_run.h"
#include "support/program.h"

#include <gsl/gsl_rng.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void one_maze_without_paths_hides_no_family(void **state) {
    (void)state;
    MAKE_UP_RUN({"open", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "99"},
                {"random", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "99", .only_side = 33},
                {"random", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "99", .only_side = 65},
                {"random", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "0", .only_side = 129});
    report_summary("");
    assert_contains(read_text("run/charts/counter-time.svg"), ">random<");
}

static void many_files_share_a_panel_that_names_every_algorithm(void **state) {
    (void)state;
    enum { COUNT = 30 };
    char names[COUNT][16];
    made_up_series all[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "item%d", i);
        all[i] = (made_up_series){NULL, names[i], i + 1, 2, .scenario = names[i], .only_side = 33};
    }
    make_up_run(all, COUNT, 1);
    report_summary("");
    assert_contains(read_text("run/charts/time.svg"), ">all files<");
    assert_string_equal(shell("grep -c '>item[0-9]*<' run/charts/time.svg").out, "30\n");
}

static void the_failures_of_many_files_are_noted_by_size(void **state) {
    (void)state;
    made_up_series all[24];
    for (size_t i = 0; i < COUNT_OF(all); i++)
        all[i] = (made_up_series){NULL,
                                  "a",
                                  1,
                                  2,
                                  .fails = RAN_TIMEOUT,
                                  .scenario = format_text("file%zu", i),
                                  .only_side = (64U << i % 3) + 1};
    make_up_run(all, COUNT_OF(all), 1);
    shell("cd run; (head -1 results.csv; sed 1d results.csv | tac) >turned; mv turned results.csv");
    report_summary("");
    assert_contains(read_text("run/charts/time.svg"), ">a: timeout at 129–257<");
}

static void counters_are_charted_where_they_have_work(void **state) {
    (void)state;
    MAKE_UP_RUN({"open", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "5001 digits (3 mod 7)"},
                {"random", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "24680"},
                {"prim", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "0"});
    report_summary("");
    const char *data = read_text("run/charts/counter-growth.dat");
    assert_contains(data, "\n257 5000 ");
    assert_contains(data, "\n257 4 ");
    assert_null(strstr(read_text("run/charts/counter-time.svg"), ">prim<"));
    assert_contains(read_text("run/charts/catalan-methods.svg"), ">open<");
    MAKE_UP_RUN({"prim", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "0"});
    report_summary("");
    assert_contains(read_text("run/charts/counter-time.svg"), ">prim<");
    MAKE_UP_RUN({"open", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "99"},
                {"prim", "c", 1, 2, .fails = RAN_WRONG, .kind = MB_COUNT_CATALAN, .count = "0"});
    report_summary("");
    assert_contains(read_text("run/charts/counter-time.svg"), ">c: wrong at 129–257<");
}

/* The one style that it has in all the run's charts. */
static long style_of(const char *algorithm) {
    char *rest;
    const long style = strtol(
        shell("for data in run/charts/*.dat; do gnuplot -e \"load '$data'; set print '-'; do for "
              "[i = 1:|name|] { if (name[i] eq '%s') { print style[i] } }\"; done | sort -u",
              algorithm)
            .out,
        &rest, 10);
    assert_string_equal(rest, "\n");
    return style;
}

static void an_algorithm_keeps_its_style(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "astar-textbook", 1, .exponent = 2});
    report_summary("");
    const long alone = style_of("astar-textbook");
    MAKE_UP_RUN({"prim", "z", 1, 2, .textbook = "y"}, {"prim", "y", 1, .exponent = 2},
                {"prim", "bfs-textbook", 1, .exponent = 2},
                {"prim", "astar-textbook", 1, .exponent = 2});
    report_summary("");
    assert_int_equal(style_of("astar-textbook"), alone);
    assert_true(style_of("bfs-textbook") < alone && alone < style_of("y"));
    assert_int_equal(style_of("z"), style_of("y") + 1);
}

static void names_stay_text(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "`touch x`,\"q\" <b>'17", 1, .exponent = 2},
                {"prim", "30%t%s%n", 3, .exponent = 2},
                {NULL, "b", 1, 2, .scenario = "my%20map-30%.txt", .only_side = 65},
                {"prim", "#迷路_é&#xZ]]>@a\\n", 2, .exponent = 2},
                {NULL, "=a|b", 1, 2, .scenario = "<i>$(touch x).scen", .only_side = 65});
    assert_int_equal(shell("mv run '<touch x' && mazebench report '<touch x' --latex --width 170 "
                           "--out tex && mazebench report '<touch x' && mv '<touch x' run")
                         .status,
                     0);
    assert_string_equal(shell("find . -name x").out, "");
    const char *chart = read_text("run/charts/time.svg");
    assert_contains(chart, ">`touch x`,\"q\" &lt;b>'17<");
    assert_contains(chart, ">#迷路_é&amp;\u2060#xZ]]\u2060>@a\\n<");
    assert_contains(chart, ">30%t%s%n<");
    assert_contains(read_text("run/charts/time-files.svg"), ">my%20map-30%.txt<");
    assert_contains(read_text("run/charts/time-files.svg"), ">&lt;i>$(touch x).scen<");
    assert_contains(read_text("tex/tables/leads.tex"),
                    "\\textless{}i\\textgreater{}\\$(touch x).scen &");
    const char *html = read_text("run/report.html");
    assert_contains(html, ">`touch x`,&quot;q&quot; &lt;b&gt;&#39;17<");
    assert_true(!strstr(html, "<b>") && !strstr(html, "<i>"));
    assert_contains(read_text("run/summary.md"), "| &lt;i&gt;\\$(touch x).scen | =a\\|b |");
}

static void the_overview_is_plain(void **state) {
    (void)state;
    static const char *const families[] = {"prim", "wilson", "open", "kruskal", "rooms"};
    static const char *const algorithms[] = {"bfs",   "bfs-textbook", "dfs",
                                             "astar", "jps",          "catalan"};
    made_up_series all[COUNT_OF(families) * COUNT_OF(algorithms)];
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const char *name = algorithms[i % COUNT_OF(algorithms)];
        const bool counts = strcmp(name, "catalan") == 0;
        all[i] = (made_up_series){families[i / COUNT_OF(algorithms)],
                                  name,
                                  1,
                                  2,
                                  .kind = counts ? MB_COUNT_CATALAN : MB_SEARCH,
                                  .count = counts ? "999" : NULL};
    }
    make_up_run(all, COUNT_OF(all), 1);
    assert_contains(report_summary(""), "\n\n![Mean time per query.](charts/overview.svg)");
    assert_string_equal(
        shell("grep -E '^(name|title)\\[' run/charts/overview.dat | cut -d'\"' -f2 | xargs").out,
        "bfs dfs astar catalan open rooms prim kruskal\n");
}

static const char *overview_words(void) {
    report_summary("");
    return shell("grep -E '^(name|title)\\[' run/charts/overview.dat | cut -d'\"' -f2 | xargs").out;
}

static void the_overview_suits_terrain_and_parameters(void **state) {
    (void)state;
    static const char *const algorithms[] = {"bfs", "astar", "astar-textbook", "dijkstra",
                                             "block-astar"};
    made_up_series all[7];
    for (size_t i = 0; i < COUNT_OF(algorithms); i++)
        all[i] = (made_up_series){"hills",
                                  algorithms[i],
                                  1,
                                  2,
                                  .traits = i ? "optimal costs" : "optimal",
                                  .ground = GROUND_TERRAIN};
    make_up_run(all, COUNT_OF(algorithms), 1);
    assert_string_equal(overview_words(), "astar astar-textbook dijkstra block-astar hills\n");
    assert_contains(read_text("run/charts/time.dat"), "cost-blind");

    static const char *const families[] = {"rooms:3", "rooms:4", "rooms:5", "rooms:6",
                                           "rooms:7", "rooms:8", "rooms:9"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        all[i] = (made_up_series){families[i], "bfs", 1, .exponent = 2};
    make_up_run(all, COUNT_OF(families), 1);
    assert_string_equal(overview_words(), "bfs rooms:3 rooms:5 rooms:7 rooms:9\n");
}

static void path_quality_shows_only_where_paths_differ(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "dfs", 1, 2, .traits = ""}, {"prim", "bfs", 2, .exponent = 2},
                {"rooms", "dfs", 1, 2, .excess = 0.5, .traits = ""},
                {"rooms", "bfs", 2, .exponent = 2}, {"rooms", "jps", 3, .exponent = 2});
    report_summary("");
    const char *data = read_text("run/charts/path-quality.dat");
    assert_contains(data, "\n66049 1.5 1.5 2 0\n");
    assert_true(strstr(data, "\"bfs\"") && !strstr(data, "jps") && !strstr(data, "prim"));
    assert_contains(read_text("run/charts/suboptimality.dat"),
                    "\n1.5 0.95 0.95 0.95 0\n2 1 1 1 0\n");
}

/* A stall on a tiny maze can put two times many decades apart. */
static void ratios_of_any_size_are_drawn(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "slow", 1e9, 2, .textbook = "plain"}, {"prim", "plain", 1, .exponent = 2},
                {"prim", "fast", 1e-9, 2, .textbook = "plain"});
    report_summary("");
    assert_contains(read_text("run/charts/speed-up.svg"), ">1e-08×<");
}

static void a_stored_scenario_keeps_its_lengths(void **state) {
    (void)state;
    MAKE_UP_RUN({NULL, "b", 1, 2, .scenario = "s.scen", .only_side = 65, .is_format_1 = true});
    write_text("run/lengths.csv", "workload,algorithm,optimal_cost,queries,time_ns\n"
                                  "s.scen,b,40,1,900\ns.scen,b,36,1,70\n");
    report_summary("");
    assert_contains(read_text("run/charts/path-length.dat"), "\n36 70 70 70 0\n40 900 900 900 0\n");
}

static void make_up_a_run_with_every_chart(void) {
    MAKE_UP_RUN({"open", "a", 1, 2, .excess = 0.1, .traits = ""}, {"open", "b", 3, .exponent = 2},
                {"open", "c", 1, 2, .kind = MB_COUNT_CATALAN, .count = "99"},
                {"open", "d", 1, 1, .traits = "preprocesses", .index_bytes = 99},
                {"open", "b", 1, 2, .only_side = 65, .has_random_ends = true},
                {"open", "bfs-textbook", 1, .exponent = 2}, {"open", "g", 1, .exponent = 2},
                {"open", "h", 1, .exponent = 2}, {"open", "i", 1, .exponent = 2},
                {"open", "f", 1, 2, .kind = MB_FIELD}, {"random:0", "b", 1, .exponent = 2},
                {"random:0.1", "b", 2, .exponent = 2},
                {"random:0.2", "b", 3, 2, .fails = RAN_TIMEOUT},
                {NULL, "b", 1, 2, .scenario = "s.scen", .only_side = 65});
}

static const char *const extremes[] = {"1e-8", "0", "1", "", "1e-300", "1e-25", "1e25", "1e30"};

/* Replaces a share of a table's real numbers with `extreme`, or if that is NULL with any of them.
 */
static void spoil_figures(const char *path, const table_layout *layout, gsl_rng *rng, double share,
                          const char *extreme) {
    FILE *table = fopen(path, "r"), *spoilt = fopen("spoilt.csv", "w");
    assert_true(table && spoilt);
    char line[1000];
    assert_true(fgets(line, sizeof line, table) && fputs(line, spoilt) >= 0);
    while (fgets(line, sizeof line, table)) {
        char *rest = line;
        line[strcspn(line, "\n")] = '\0';
        for (const csv_column *column = layout->columns; rest; column++) {
            const char *field = strsep(&rest, ",");
            if (column->type == COLUMN_REAL && gsl_rng_uniform(rng) < share)
                field = extreme ? extreme : extremes[gsl_rng_uniform_int(rng, COUNT_OF(extremes))];
            fprintf(spoilt, "%s%c", field, rest ? ',' : '\n');
        }
    }
    assert_true(fclose(table) == 0 && fclose(spoilt) == 0 && rename("spoilt.csv", path) == 0);
}

/* A table refuses infinities, but its figures' ratios reach them. */
static void no_figure_stops_a_chart(void **state) {
    (void)state;
    const size_t rounds = is_exhaustive() ? COUNT_OF(extremes) + 4 : 2;
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < rounds; i++) {
        const char *only = i > 0 && i <= COUNT_OF(extremes) ? extremes[i - 1] : NULL;
        make_up_a_run_with_every_chart();
        spoil_figures("run/results.csv", &result_layout, rng, only ? 1 : 0.3, only);
        spoil_figures("run/queries.csv", &query_layout, rng, only ? 1 : 0.01, only);
        report_summary(i % 2 ? "--width 60 --baseline b" : "--baseline b");
    }
    gsl_rng_free(rng);
}

static void one_wide_interval_flattens_no_curve(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1000, .mazes = 2, .only_side = 33});
    report_summary("");
    assert_int_equal(
        shell("gnuplot -e \"load 'run/charts/time.dat'; exit status y_high / y_low > 10\"").status,
        0);
}

static void every_script_draws_in_every_format_and_by_hand(void **state) {
    (void)state;
    make_up_a_run_with_every_chart();
    report_summary("--pdf --png --baseline b");
    const outcome by_hand = shell(
        "cd run/charts && for script in $(grep -l draw.gp \"$SOURCE\"/scripts/plots/*.gp); do "
        "name=$(basename $script .gp); LC_ALL=C.UTF-8 gnuplot -d -c $script $name.dat | "
        "grep '<use' >../marks && grep '<use' $name.svg | cmp - ../marks && grep -q ^%%PDF "
        "$name.pdf && grep -q PNG $name.png || exit 1; done");
    assert_string_equal(by_hand.err, "");
    assert_int_equal(by_hand.status, 0);
}

/* 85 mm are 321 pixels, and 7 points are 9.33. */
static void a_figure_for_print_has_its_width_and_legible_type(void **state) {
    (void)state;
    make_up_a_run_with_every_chart();
    report_summary("--latex --baseline b");
    assert_string_equal(shell("cat run/charts/*.svg | grep -o '^ width=\"[0-9]*' | sort -u").out,
                        " width=\"321\n");
    assert_string_equal(shell("cat run/charts/*.svg | grep -o 'font-size=\"[0-9.]*' | cut -c12- | "
                              "sort -n | head -1")
                            .out,
                        "10.00\n");
    const char *chart = read_text("run/charts/time.svg");
    assert_true(!strstr(chart, "Time to find") && !strstr(chart, "Alpha"));
    const char *snippet = read_text("run/charts/time.tex");
    assert_contains(snippet, "\\includegraphics{time.pdf}");
    assert_contains(snippet, "Bars are 95\\% intervals over the mazes.");
    assert_contains(snippet, "Alpha");
    assert_contains(read_text("run/tables/speed-up.tex"), "\\toprule");
    assert_refused(shell("mazebench report run --width 3.3"), "in millimetres");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_maze_without_paths_hides_no_family),
        cmocka_unit_test(many_files_share_a_panel_that_names_every_algorithm),
        cmocka_unit_test(the_failures_of_many_files_are_noted_by_size),
        cmocka_unit_test(counters_are_charted_where_they_have_work),
        cmocka_unit_test(an_algorithm_keeps_its_style),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(the_overview_is_plain),
        cmocka_unit_test(the_overview_suits_terrain_and_parameters),
        cmocka_unit_test(path_quality_shows_only_where_paths_differ),
        cmocka_unit_test(ratios_of_any_size_are_drawn),
        cmocka_unit_test(a_stored_scenario_keeps_its_lengths),
        cmocka_unit_test(no_figure_stops_a_chart),
        cmocka_unit_test(one_wide_interval_flattens_no_curve),
        cmocka_unit_test(every_script_draws_in_every_format_and_by_hand),
        cmocka_unit_test(a_figure_for_print_has_its_width_and_legible_type),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
