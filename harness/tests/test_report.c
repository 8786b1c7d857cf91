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

static void findings_name_the_leader_its_lead_and_the_crossover(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "square", 1, .exponent = 2, .cells = 500},
                {"prim", "linear", 100, .exponent = 1, .textbook = "plain", .cells = 100},
                {"prim", "plain", 400, .exponent = 1, .cells = 800});
    const char *summary = findings("");
    assert_contains(summary, "Every answer was validated: 12 of 12 rows");
    assert_contains(summary, "| prim-257 | linear | 25.7 µs | 2.57× | square | 5.00× | "
                             "0.51× | 20 mazes |");
    assert_contains(summary, "On prim, linear overtakes square between sides 65 and 129 (20 mazes");
    assert_contains(summary, "| linear over plain | mean of 4 | 4.00× | 8.00× | 0.50× |");
    assert_contains(summary, "| prim | 1.00 | 1.00 | 2.00 |");
    const char *range = format_text("| 4.00× (%.2f–%.2f) |", 4 / exp(M_SQRT2 * PROCESS_MARGIN),
                                    4 * exp(M_SQRT2 * PROCESS_MARGIN));
    assert_contains(read_text("run/summary.md"), range);
}

static void pairing_finds_a_lead_that_the_intervals_hide(void **state) {
    (void)state;
    MAKE_UP_RUN({"prim", "a", 100, .exponent = 1}, {"prim", "b", 125, .exponent = 1});
    assert_contains(findings(""), "| prim-257 | a | 25.7 µs | 1.25× | b |");
    shell(
        "(head -1 run/queries.csv; tail -n +2 run/queries.csv | sort -r) >q; mv q run/queries.csv");
    assert_contains(findings(""), "| prim-257 | a | 25.7 µs | 1.25× | b |");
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
        assert_contains(summary, "2.57× | this seed alone |\n| open-257 | astar |");
        assert_contains(summary, "2.57× | the clock alone |");
        assert_contains(summary, "On open, astar overtakes bfs between sides 65 and 129.");
        assert_null(strstr(summary, "On prim,"));
        assert_null(strstr(summary, "the fastest optimal search is"));
    }
    write_text("run/run.json", "{\"format\": 2, \"settings\": {\"fewest_mazes\": 20}}");
    assert_contains(findings(""), "On prim, astar overtakes bfs");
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
    assert_contains(summary, "4.00× | careful | 1.00× | 4.00× | +50% | +100% |");
    assert_contains(summary,
                    "lucky also found only the best paths, and is 2.00× as fast as careful");
    assert_contains(summary, "| hasty | rooms-33 | +50% | +100% |");
    MAKE_UP_RUN({"prim", "dfs-textbook", 1, 2, .is_format_1 = true});
    assert_null(strstr(findings(""), "Optimal searches"));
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
    assert_contains(summary, "bfs ignores costs. On terrain: paths 40% costlier, 80% at worst.");
    assert_contains(summary, "| mazebench solve - --costs --algorithm bfs");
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
    assert_contains(summary, "mine: 56.0× slower than jps on 4 workloads, paths 3% "
                             "longer, 6% at worst.");
    assert_contains(summary, "twin: too close to call, at 1.00× the speed of jps");
    assert_contains(summary,
                    "That ranges from 3.03× slower on prim-33 to 2.57× faster on prim-257.");
    assert_contains(summary, "broken: wrong on 2 workloads.");
    assert_contains(summary,
                    "lonely: 4.22 µs a query on rooms-65, every path the shortest; timeout");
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
    assert_contains(summary, "| s | labels † | 100 ns (400 ns cold) | 501 µs | 2.00 KiB | 11.0×"
                             " | jps | 500 | 20 queries |\n| s | worse | 600 ns |");
    assert_contains(summary, "| jps | never |");
    assert_contains(read_text("run/charts/index-size.dat"), " -1\n\n\n4096 600 ");
}

static void a_parameter_has_its_crossovers_and_its_chart(void **state) {
    (void)state;
    MAKE_UP_RUN({"random:0.3", "astar", 9, .exponent = 1}, {"random:0.3", "bfs", 4, .exponent = 1},
                {"random:0", "astar", 1, .exponent = 1}, {"random:0", "bfs", 4, .exponent = 1},
                {"random:0.2", "astar", 4, .exponent = 1}, {"random:0.2", "bfs", 4, .exponent = 1},
                {"random:0.1", "astar", 2, .exponent = 1}, {"random:0.1", "bfs", 4, .exponent = 1});
    assert_contains(
        findings(""),
        "On random-257, as the parameter goes from 0 to 0.3: among the optimal searches, "
        "bfs overtakes astar between 0.1 and 0.3 (20 mazes each).");
    const char *chart = read_text("run/charts/parameter.svg");
    assert_contains(chart, ">random-257: cells<");
    assert_contains(chart, ">0<");
    assert_contains(findings("--families random:0,random:0.1,random:0.2"),
                    "no change of the fastest optimal search is clear");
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
    const char *summary = findings("");
    assert_contains(summary,
                    "| bfs | prim-257 | 200 | 257 ns | 256 ns | 166 ns to 346 ns | 432 ns | "
                    "436 ns |");
    assert_contains(summary, "\n    mazebench generate prim 257 --seed 269 | mazebench solve - "
                             "--algorithm bfs --moves 4 --start 0,1 --goal 256,256\n");
    assert_contains(summary, "\n    mazebench solve 'a b.map' --wall 0 --plugin x.so --algorithm "
                             "'my own' --moves 4 --start 0,1 --goal 32,32\n");
    assert_contains(summary, "of the 820 queries were too short to time alone");
}

static void the_command_of_a_real_run_repeats_its_query(void **state) {
    (void)state;
    static const char *const sweeps[] = {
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
        assert_string_equal(
            shell(
                "eval \"$(grep '^    mazebench' run/summary.md | tail -1) --json\" | jq .expanded")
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
    assert_contains(summary, "| b | 4.00× | 1.00× | 4.00× | 0% |\n\n");
    assert_contains(summary, "| Path cost | 64–128 |\n|---|--:|\n| b | 4.00× |\n| queries | 80 |");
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
    assert_contains(summary, "CPU 2 is Beta");
    assert_contains(summary, "| prim · CPU 1 | 2.00 |\n| prim · CPU 2 | 2.00 |");
    assert_contains(read_text("run/charts/time.svg"), ">prim · CPU 2<");
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_name_the_leader_its_lead_and_the_crossover),
        cmocka_unit_test(pairing_finds_a_lead_that_the_intervals_hide),
        cmocka_unit_test(a_few_percent_on_every_maze_is_no_lead),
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
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
