/* What the report concludes. */
#include "support/made_up_run.h"
#include "support/program.h"

#include <locale.h>
#include <math.h>
#include <string.h>

/* The summary without its intervals, whose width depends on PROCESS_MARGIN. */
static const char *findings(const char *options) {
    report_summary(options);
    return shell("sed -E 's/ \\([0-9.]+–[0-9.]+\\)| ± [0-9.]+//g' run/summary.md").out;
}

/* The page's words, with a bar for each run of tags. */
static const char *page_text(void) {
    return shell("sed -E \"s/(<[^>]*>)+/|/g; s/&#39;/'/g\" run/report.html").out;
}

static void findings_name_the_leader_its_lead_and_the_crossover(void **state) {
    (void)state;
    MAKE_UP_RUN(
        {"prim", "square", 1, .exponent = 2, .cells = 500},
        {"prim", "linear", 100, .exponent = 1, .textbook = "linear-textbook", .cells = 100},
        {"prim", "linear-textbook", 400, .exponent = 1, .cells = 800},
        {"prim", "other", 200, .exponent = 1, .textbook = "linear-textbook", .prepare_ns = 9e5});
    const char *summary = findings("");
    assert_contains(summary, "16 of 16 rows");
    assert_contains(summary, "corner to corner: linear on prim.");
    assert_contains(summary, "| prim-257 | linear | 25.7 µs | 2.00× over other | 20 mazes |");
    assert_contains(summary, "| prim | linear overtakes square | sides 65 and 129 | 20 mazes |");
    assert_contains(summary, "| linear | 4.00× faster | 8.00× | 0.50× |");
    assert_contains(summary, "| other against linear-textbook | 2.00× faster |  |  |");
    assert_contains(summary, "| 257 | 25.7 µs | 103 µs | 51.4 µs | 66.0 µs |\n| k of time | 1.00 | "
                             "1.00 | 1.00 | 2.00 |\n| k of cells | 0.00 | 0.00 | 1.00 | 0.00 |");
    const char *range = format_text("| 4.00× (%.2f–%.2f) ", 4 / exp(M_SQRT2 * PROCESS_MARGIN),
                                    4 * exp(M_SQRT2 * PROCESS_MARGIN));
    assert_contains(read_text("run/summary.md"), range);
}

static void pairing_finds_a_lead_that_the_intervals_hide(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 100, .exponent = 1}, {"prim", "b", 125, .exponent = 1});
    assert_contains(findings(""), "| prim-257 | a | 25.7 µs | 1.25× over b |");
    shell(
        "(head -1 run/queries.csv; tail -n +2 run/queries.csv | sort -r) >q; mv q run/queries.csv");
    assert_contains(findings(""), "| prim-257 | a | 25.7 µs | 1.25× over b |");
    shell("sed -i '/^prim-257,b,7,/d' run/queries.csv");
    const char *summary = findings("");
    assert_contains(summary, "queries.csv lacks the queries of 1 row");
    assert_contains(summary, "| prim-257 | a or b | 25.7 µs | too close to call |");
}

static void a_few_percent_on_every_maze_is_no_lead(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 100, .exponent = 1}, {"prim", "b", 105, .exponent = 1});
    assert_contains(findings(""), "| a or b | 25.7 µs | too close to call |");
}

static void a_disturbed_row_is_not_the_worst_workload(void **state) {
    (void)state;
    MAKE_UP_RUN({"open", "a", 1, 1, .mazes = 1, .textbook = "a-textbook"},
                {"open", "a-textbook", 1, 1.2, .mazes = 1});
    shell("awk -F, -v OFS=, '/^open-65,.*,a,ok/ {$7 = 200; $8 = 50; $9 = 800} 1' run/results.csv "
          ">r; mv r run/results.csv");
    assert_contains(findings(""), "| 2.01× on open-33 | 3.03× on open-257 |");
}

static void one_maze_speaks_only_for_itself(void **state) {
    (void)state;
    for (int format = 1; format <= 2; format++) {
        const bool is_old = format == 1;
        MAKE_UP_RUN({"prim", "bfs", 1, 2, .mazes = 1, .is_format_1 = is_old},
                    {"prim", "astar", 100, 1, .mazes = 1, .is_format_1 = is_old},
                    {"open", "bfs", 1, 2, .mazes = 1, .is_format_1 = is_old},
                    {"open", "astar", 100, 1, .mazes = 1, .is_format_1 = is_old});
        const char *summary = findings("");
        assert_contains(summary, "On 4 workloads the intervals do not cover the choice of mazes");
        assert_contains(summary, "| this seed alone |\n| open-257 | astar |");
        assert_contains(summary, "| one fixed maze |");
        assert_contains(summary, "| open | astar overtakes bfs | sides 65 and 129 |");
        assert_null(strstr(summary, "| prim | astar"));
        assert_contains(summary, "corner to corner: astar on open.");
    }
    write_text("run/run.json", "{\"format\": 2, \"settings\": {\"fewest_mazes\": 20}}");
    assert_contains(findings(""), "| prim | astar overtakes bfs |");
}

static void an_inexact_search_never_competes_as_optimal(void **state) {
    (void)state;
    MAKE_UP_RUN({"rooms", "hasty", 1, 2, .excess = 0.5, .traits = ""},
                {"rooms", "careful", 4, .exponent = 2},
                {"prim", "lucky", 1, 2, .traits = "", .origin = "plugin"},
                {"prim", "careful", 2, .exponent = 2});
    const char *summary = findings("");
    assert_contains(summary, "| rooms-257 | careful | 264 µs | the only one |");
    assert_contains(summary, "| prim-257 | careful |");
    assert_contains(summary, "4.00× over careful | +50% | +100% |");
    assert_contains(summary, "| lucky | 66.0 µs | 2.00× over careful | 0% | 0% |");
    assert_contains(page_text(), "|hasty on rooms-33: its worst path, +100%.|");
    MAKE_UP_RUN({"prim", "dfs-textbook", 1, 2, .is_format_1 = true});
    assert_null(strstr(findings(""), "always find a best path"));
}

static void on_terrain_a_search_without_costs_is_inexact(void **state) {
    (void)state;
    MAKE_UP_RUN({"hills", "bfs", 1, 2, .excess = 0.4, .ground = GROUND_TERRAIN},
                {"hills", "astar", 3, 2, .traits = "optimal costs", .ground = GROUND_TERRAIN},
                {"prim", "bfs", 1, .exponent = 2},
                {"prim", "astar", 3, 2, .traits = "optimal costs"});
    const char *summary = findings("");
    assert_contains(summary, "| hills-257 | astar | 198 µs | the only one |");
    assert_contains(summary, "| prim-257 | bfs | 66.0 µs | 3.00×");
    assert_contains(summary, "| bfs | +40% | +80% |");
    assert_contains(page_text(), "| mazebench solve - --costs --algorithm bfs");
}

static void every_users_solver_gets_a_finding(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "jps", 1, .exponent = 2}, {"prim", "bfs", 3, .exponent = 2},
                {"prim", "mine", 56, 2, .excess = 0.03, .traits = "", .origin = "plugin"},
                {"prim", "uneven", 100, 1, .origin = "plugin"},
                {"prim", "twin", 1, 2, .origin = "solver"},
                {"prim", "broken", 1, 2, .fails = RAN_WRONG, .origin = "solver"},
                {"rooms", "lonely", 1, 2, .fails = RAN_TIMEOUT, .origin = "plugin"});
    const char *summary = findings("");
    assert_contains(summary, "| mine against jps | 56.0× slower | +3% |");
    assert_contains(summary, "| twin against jps | 1.00× faster, too close to call |");
    assert_contains(summary, "| 3.03× slower on prim-33 | 2.57× on prim-257 |");
    assert_null(strstr(summary, "broken against"));
    assert_contains(summary, "broken gave a wrong answer");
    assert_contains(summary, "| 65 | 4.22 µs |\n| 129 | timeout |");
}

static void preprocessing_is_ranked_apart_and_priced(void **state) {
    (void)state;
    const char *const index = "optimal preprocesses";
    MAKE_UP_RUN({NULL, "jps", 1100, .scenario = "s", .only_side = 33},
                {NULL, "labels", 100, .traits = index, .prepare_ns = 501000, .index_bytes = 2048,
                 .cold_factor = 4, .scenario = "s", .only_side = 33},
                {NULL, "worse", 600, .traits = index, .prepare_ns = 901000, .index_bytes = 4096,
                 .scenario = "s", .only_side = 33},
                {NULL, "futile", 9000, .traits = index, .prepare_ns = 500, .index_bytes = 1,
                 .scenario = "s", .only_side = 33});
    const char *summary = findings("");
    assert_contains(summary, "| s | jps | 1.10 µs | the only one |");
    assert_contains(
        summary,
        "| s | labels | 100 ns (400 ns at first) | 501 µs | 2.00 KiB | yes | "
        "11.0× | jps | 500 | 20 queries |\n| s | worse | 600 ns | 901 µs | 4.00 KiB | no |");
    assert_contains(summary, "| jps | never |");
    assert_contains(summary, "Searches that preprocess are ranked apart.");
    assert_contains(read_text("run/charts/index-size.dat"), " -1\n\n\n4096 600 ");
}

static void a_parameter_has_its_crossovers_and_its_chart(void **state) {
    (void)state;
    MAKE_UP_RUN({"random:0.3", "astar", 9, .exponent = 1}, {"random:0.3", "bfs", 4, .exponent = 1},
                {"random:0", "astar", 1, .exponent = 1}, {"random:0", "bfs", 4, .exponent = 1},
                {"random:0.2", "astar", 4, .exponent = 1}, {"random:0.2", "bfs", 4, .exponent = 1},
                {"random:0.1", "astar", 2, .exponent = 1}, {"random:0.1", "bfs", 4, .exponent = 1});
    assert_contains(findings(""), "| random-257 | bfs overtakes astar | parameter 0.1 and 0.3 |");
    const char *chart = read_text("run/charts/parameter.svg");
    assert_contains(chart, ">random-257: cells<");
    assert_contains(chart, ">0<");
    assert_null(strstr(findings("--families random:0,random:0.1,random:0.2"), "overtakes"));
    findings("--families random:0,random:0.1");
    assert_string_equal(shell("ls run/charts | grep parameter").out, "");
}

static void the_worst_query_comes_with_its_command(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "bfs", 1, 1, .mazes = 200},
                {NULL, "my own", 1000, .origin = "plugin", .scenario = "s", .only_side = 33});
    write_text("run/run.json",
               "{\"format\": 1, \"solvers\": {\"my own\": \"--plugin x.so\"},"
               "\"inputs\": {\"s\": {\"map\": \"a b.map\", \"options\": \"--wall 0\"}}}");
    report_summary("");
    const char *summary = page_text();
    assert_contains(summary, "|200 mazes|256 ns|432 ns|436 ns|");
    assert_contains(summary, "|bfs on prim-257: its slowest query, 436 ns.|");
    assert_contains(summary, "|mazebench generate prim 257 --seed 269 | mazebench solve - "
                             "--algorithm bfs --moves 4 --start 0,1 --goal 256,256|");
    assert_contains(summary, "|mazebench solve 'a b.map' --wall 0 --plugin x.so --algorithm 'my "
                             "own' --moves 4 --start 0,1 --goal 32,32|");
}

static void the_command_of_a_real_run_repeats_its_query(void **state) {
    (void)state;
    static const char *const sweeps[] = {
        "--families random --sizes 21 --mazes 3 --moves 8 --corners squeeze --diagonal 1.5",
        "--families braid:0.5,hills --sizes 21x31 --mazes 3 --queries 4",
        "\"$SOURCE/datasets/mazes/yard.map.scen\""};
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        assert_int_equal(
            shell("rm -rf run; mazebench sweep %s --algorithms dfs --out run", sweeps[i]).status,
            0);
        const char *worst =
            format_text("%s", shell("tail -n +2 run/queries.csv | awk -F, '$13 > 0 && $12 / $13 > "
                                    "most { most = $12 / $13; cells = $14 } END { print cells }'")
                                  .out);
        assert_string_equal(shell("eval \"$(sed -nE \"s/&#39;/'/g; s/<pre>(.*)<.pre>/\\1/p\" "
                                  "run/report.html | tail -1) --json\" | jq .expanded")
                                .out,
                            worst);
    }
}

static void options_choose_the_rows_and_the_baseline(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, .exponent = 2}, {"prim", "b", 2, .exponent = 2},
                {"prim", "c", 8, .exponent = 2}, {"rooms", "d", 1, .exponent = 2});
    const char *summary = findings("--algorithms b,d --families prim --baseline c");
    assert_contains(summary, "2 algorithms on 4 workloads");
    assert_contains(summary, "| b | 4.00× faster | 0% |\n\n");
    assert_contains(read_text("run/charts/speed-up-by-length.dat"), "\n100 4 4 4 0\n");
    assert_contains(read_text("run/charts/speed-up.svg"), ">Speed-up over c<");
    assert_refused(shell("mazebench report run --algorithms a,e"),
                   "no 'e'; choose from a, b, c, d");
    assert_refused(shell("mazebench report run --families pri"), "choose from prim, rooms");
    assert_refused(shell("mazebench report run --baseline e"), "--baseline: the run has no 'e'");
    assert_refused(shell("mazebench report run --baseline d --families prim"), "no validated time");
    assert_refused(shell("mazebench report run --algorithms d --families prim"), "none of");
}

static void failures_are_shown_and_never_win(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "cheat", 1, 1, .fails = RAN_WRONG}, {"open", "cheat", 1, .exponent = 1},
                {"prim", "slow", 9, 2, .fails = RAN_TIMEOUT}, {"prim", "sound", 5, .exponent = 2},
                {"open", "sound", 5, .exponent = 2});
    const char *summary = findings("");
    assert_contains(summary, "Of 20 rows: 16 ok, 2 wrong, 2 timeout.");
    assert_contains(summary, "| prim-257 | sound | 330 µs | no rival finished |");
    assert_contains(summary, "| open-257 | sound |");
    assert_contains(summary, "| prim-129 | cheat | wrong | went astray |");
    const char *chart = read_text("run/charts/time.svg");
    assert_contains(chart, "cheat: wrong at 129–257");
    assert_contains(chart, "slow: timeout at 129–257");
    assert_contains(findings("--families open"), "| open-257 | sound |");
    MAKE_UP_RUN({"prim", "cheat", 1, 1, .fails = RAN_CRASHED, .only_side = 129});
    assert_contains(findings(""), "0 ok, 1 crashed");
    assert_contains(read_text("run/charts/time.svg"), ">crashed<");
}

static void no_curve_or_fit_mixes_cpus(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, 2, .only_side = 33}, {"prim", "a", 1, 2, .only_side = 129},
                {"prim", "a", 50, 2, .only_side = 65, .cpu = "Beta"},
                {"prim", "a", 50, 2, .only_side = 257, .cpu = "Beta"});
    const char *summary = findings("");
    assert_contains(summary, "Beta (avx2) · CPU 2");
    assert_contains(summary, "| 33 | 1.09 µs |\n| 129 | 16.6 µs |\n| k of time | 2.00 |");
    assert_contains(summary, "| 65 | 211 µs |\n| 257 | 3.30 ms |\n| k of time | 2.00 |");
    assert_contains(read_text("run/charts/time.svg"), ">prim · CPU 2<");
}

static void random_ends_stand_beside_the_curves(void **state) {
    (void)state;
    MAKE_UP_RUN(
        {"prim", "bfs", 1, .exponent = 2}, {"prim", "mine", 2, 2, .origin = "solver"},
        {"prim", "bfs", 1, 2, .only_side = 129, .has_random_ends = true},
        {"prim", "mine", 0.25, 2, .origin = "solver", .only_side = 129, .has_random_ends = true});
    const char *summary = findings("--baseline bfs --latex");
    assert_contains(summary, "corner to corner: bfs on prim.");
    assert_contains(summary, "between random ends: mine on prim.");
    assert_contains(summary, "| mine against bfs | 2.00× slower | 4.00× faster | 0% |");
    assert_contains(summary, "| mine | 2.00× slower | 4.00× faster | 0% |");
    assert_contains(summary,
                    "| 129, random ends | 16.6 µs | 4.16 µs |\n| k of time | 2.00 | 2.00 |");
    assert_contains(read_text("run/tables/times-prim.tex"), "& bfs & mine");
    assert_contains(read_text("run/charts/ends.svg"), "<title>mine: 33.3 µs at corners</title>");
    assert_contains(read_text("run/report.html"), "<title>mine: 4.16 µs at random</title>");
    assert_null(strstr(read_text("run/charts/time.svg"), "4.16 µs"));
}

static void a_lead_that_preparing_undoes_is_told(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1000, .prepare_ns = 23000, .only_side = 33},
                {"prim", "b", 11000, .only_side = 33});
    assert_contains(findings(""), "| 11.0× over b | 2.00× behind b |");
}

static void dijkstra_is_no_rival_of_bfs_on_its_own_code(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "bfs", 1, .exponent = 2}, {"prim", "dijkstra", 1, .exponent = 2},
                {"prim", "jps", 3, .exponent = 2});
    write_text("run/run.json",
               "{\"format\": 2, \"summaries\": {\"jps\": \"Jumps\", \"prim\": \"Grown\"}}");
    const char *summary = findings("");
    assert_contains(summary, "| prim-257 | bfs | 66.0 µs | 3.00× over jps |");
    assert_contains(summary, "| jps | Jumps |");
    assert_contains(summary, "| prim | Grown |");
    assert_contains(findings("--algorithms dijkstra,jps"), "| prim-257 | dijkstra |");
}

static void rules_are_never_ranked_together(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1, 2, .moves = 8}, {"prim", "b", 9, .exponent = 2});
    const char *summary = findings("");
    assert_contains(summary, "| prim-257 · 8 moves | a | 66.0 µs | the only one |");
    assert_contains(summary, "| prim-257 · 4 moves | b | 594 µs | the only one |");
}

static void edits_show_the_worst_step_and_no_false_command(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1000, .only_side = 33, .edit_share = 0.25});
    assert_contains(findings(""), "| prim-33 | a | 1.00 µs | 1.67 µs | 25% |");
    assert_null(strstr(page_text(), "mazebench solve"));
}

static void a_field_is_ranked_apart_and_priced(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1000, .only_side = 33},
                {"prim", "f", 11500, .only_side = 33, .kind = MB_FIELD},
                {"prim", "g", 23000, .only_side = 33, .kind = MB_FIELD});
    const char *summary = findings("");
    assert_contains(summary, "| prim-33 | f | 11.5 µs | 2.00× over g |");
    assert_contains(summary, "| prim-33 | a | 1.00 µs | the only one |");
    assert_contains(summary, "| prim-33 | f | 11.5 µs | a | 1.00 µs | 12 |");
    assert_null(strstr(summary, "power k"));
    assert_null(strstr(findings("--algorithms f"), "Findings"));
    write_text("run/run.json", "{\"format\": 3, \"settings\": {\"goals\": 3}}");
    assert_contains(findings(""), "random ones. Each field has 3 random goals.");
    assert_contains(findings("--algorithms f"), "). Each field has 3 random goals.");
}

/* Edits take 750 ns, and each unit 250 ns more: 43 units take 11.5 µs. */
static void units_share_the_edits_before_their_searches(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 1000, .only_side = 33, .edit_share = 0.75},
                {"prim", "f", 11400, .only_side = 33, .kind = MB_FIELD, .edit_share = 0.1});
    assert_contains(findings(""), "| prim-33 | f | 11.4 µs | a | 1.00 µs | 43 |");
    shell("rm run/queries.csv");
    assert_null(strstr(findings(""), "When a field pays"));
}

static void any_angle_paths_are_set_against_8_moves_and_the_shortest(void **state) {
    (void)state;
    MAKE_UP_RUN({"rooms", "exact", 1000, .only_side = 33, .moves = MB_ANY_ANGLE},
                {"rooms", "near", 2000, .only_side = 33, .moves = MB_ANY_ANGLE, .excess = 0.02,
                 .traits = ""});
    const char *summary = findings("");
    assert_contains(summary, "| exact | 1.00 µs | -20.0% | 0% | 0% |");
    assert_contains(summary, "| near | 2.00 µs | -18.4% | +2% | +4% |");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_name_the_leader_its_lead_and_the_crossover),
        cmocka_unit_test(pairing_finds_a_lead_that_the_intervals_hide),
        cmocka_unit_test(a_few_percent_on_every_maze_is_no_lead),
        cmocka_unit_test(a_disturbed_row_is_not_the_worst_workload),
        cmocka_unit_test(one_maze_speaks_only_for_itself),
        cmocka_unit_test(an_inexact_search_never_competes_as_optimal),
        cmocka_unit_test(on_terrain_a_search_without_costs_is_inexact),
        cmocka_unit_test(every_users_solver_gets_a_finding),
        cmocka_unit_test(preprocessing_is_ranked_apart_and_priced),
        cmocka_unit_test(a_parameter_has_its_crossovers_and_its_chart),
        cmocka_unit_test(the_worst_query_comes_with_its_command),
        cmocka_unit_test(the_command_of_a_real_run_repeats_its_query),
        cmocka_unit_test(options_choose_the_rows_and_the_baseline),
        cmocka_unit_test(failures_are_shown_and_never_win),
        cmocka_unit_test(no_curve_or_fit_mixes_cpus),
        cmocka_unit_test(edits_show_the_worst_step_and_no_false_command),
        cmocka_unit_test(a_field_is_ranked_apart_and_priced),
        cmocka_unit_test(units_share_the_edits_before_their_searches),
        cmocka_unit_test(any_angle_paths_are_set_against_8_moves_and_the_shortest),
        cmocka_unit_test(random_ends_stand_beside_the_curves),
        cmocka_unit_test(a_lead_that_preparing_undoes_is_told),
        cmocka_unit_test(dijkstra_is_no_rival_of_bfs_on_its_own_code),
        cmocka_unit_test(rules_are_never_ranked_together),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
