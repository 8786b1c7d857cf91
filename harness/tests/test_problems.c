/* Movement rules, fields and any-angle paths: their checkers, and the commands that take them. */
#include "support/program.h"

#include "run/results.h"
#include "system/memory.h"
#include "workload/ends.h"
#include "workload/rule_choice.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#define SWEEP "rm -rf run; PATH= " PROGRAM " sweep one-pass.json --out run "

static results rows;

static int set_up(void **state) {
    const int failure = enter_scratch(state);
    write_text("one-pass.json", "{\"passes\": 1, \"sizes\": [17], \"mazes\": 3}");
    write_text("gap.txt", "S#\n#G\n");
    write_text("bend.txt", "S#\n.G\n");
    return failure;
}

static void sweep(const char *words) {
    assert_int_equal(shell(SWEEP "%s", words).status, 0);
    assert_true(read_results("run", &rows));
}

/* What `solve --json` has printed. It lasts until the next call. */
static const json_t *solution_in(outcome run) {
    static json_t *solution;
    assert_int_equal(run.status, 0);
    json_decref(solution);
    solution = json_loads(run.out, 0, NULL);
    assert_non_null(solution);
    return solution;
}

static void assert_cost(outcome run, double cost) {
    assert_true(fabs(json_number_value(json_object_get(solution_in(run), "cost")) - cost) < 1e-6);
}

static void assert_member(outcome run, const char *key, const char *text) {
    assert_string_equal(json_string_value(json_object_get(solution_in(run), key)), text);
}

/* Rows are separated by slashes. */
static mb_grid map_from(const char *text) {
    const int32_t cols = (int32_t)strcspn(text, "/");
    mb_grid map = new_map((int32_t)(strlen(text) + 1) / (cols + 1), cols, false);
    for (int32_t i = 0; text[i]; i++)
        if (text[i] == '.')
            mb_set_free(&map, i / (cols + 1), i % (cols + 1), true);
    return map;
}

static void each_rule_has_its_own_cost(void **state) {
    (void)state;
    assert_cost(shell("mazebench solve bend.txt --moves 8 --json"), 2);
    assert_cost(shell("mazebench solve bend.txt --corners cut --diagonal 1.41 --json"), 1.41);
    assert_int_equal(shell("mazebench solve gap.txt --corners cut").status, 1);
    assert_cost(shell("mazebench solve gap.txt --corners squeeze --diagonal 1 --verify --json"), 1);
    assert_refused(shell("mazebench solve gap.txt --moves 4 --corners cut"), "--moves 8");
    assert_refused(shell("mazebench solve gap.txt --diagonal 1.4142136"), "sqrt2");
    assert_refused(shell("mazebench solve gap.txt --diagonal 2.5"), "--diagonal");
}

static void a_rule_is_stored_with_its_rows(void **state) {
    (void)state;
    sweep("--families random:0.4 --queries 20 --corners squeeze --diagonal 1.25 --algorithms "
          "astar,dijkstra-textbook");
    assert_true(is_same_rule(row_rule(rows.rows), (movement_rule){8, MB_CORNERS_SQUEEZE, {5, 4}}));
    assert_true(rows.rows[0].cost == rows.rows[1].cost && fmod(rows.rows->cost, 0.25) == 0);
    assert_int_equal(rows.rows->ends, ENDS_RANDOM);
    assert_refused(
        shell("mazebench sweep one-pass.json --out run --resume --families random:0.4 --queries 20 "
              "--corners cut --diagonal 1.25 --algorithms astar,dijkstra-textbook"),
        "corners");
}

static void solvers_settle_what_the_user_left_open(void **state) {
    (void)state;
    const mb_algorithm *only = &(mb_algorithm){.name = "only",
                                               .traits = MB_MOVES_8,
                                               .corner_rules = 1 << MB_CORNERS_CUT,
                                               .diagonal = {282, 200}};
    const mb_algorithm *all = mb_find_algorithm("astar-textbook");
    const movement_rule its_own = {8, MB_CORNERS_CUT, {141, 100}};
    movement_rule rule;
    assert_true(settle_rule((rule_texts){0}, 4, (const mb_algorithm *[]){all, only}, 2, &rule) &&
                is_same_rule(rule, its_own));
    assert_true(settle_rule((rule_texts){.moves = "8"}, 4, &only, 1, &rule) &&
                is_same_rule(rule, its_own));
    assert_true(settle_rule((rule_texts){.corners = "never"}, 4, &only, 1, &rule) &&
                !takes_rule(only, rule));
    assert_true(settle_rule((rule_texts){0}, 4, &all, 1, &rule) && is_same_rule(rule, FOUR_MOVES));
}

static void random_ends_are_connected_under_the_rule(void **state) {
    (void)state;
    for (mb_corners corners = MB_CORNERS_CUT; corners <= MB_CORNERS_SQUEEZE; corners++) {
        query_set set = {.rule = {.moves = 8, .corners = corners}};
        rng random = new_rng(1, 0);
        add_map(&set, map_from("..#/##./#.#"));
        add_random_queries(&set, &random, 100, 0);
        assert_int_equal(set.count, corners == MB_CORNERS_SQUEEZE ? 4 * 3 : 2);
        clear_query_set(&set);
    }
}

static void a_share_of_the_goals_is_unreachable(void **state) {
    (void)state;
    sweep("--families open,prim,random --queries 10 --unreachable 0.3 --algorithms bfs");
    assert_string_equal(shell("awk -F, 'NR > 1 { none += $12 == \"\" } END { print none / (NR - 1) "
                              "}' run/queries.csv")
                            .out,
                        "0.3\n");
}

static bool is_legal(const char *map_text, const mb_cell *waypoints, size_t count) {
    mb_grid map = map_from(map_text);
    const given_answer given = {.map = &map,
                                .rule = ANY_ANGLE,
                                .asked = {.start = *waypoints, .goal = waypoints[count - 1]},
                                .answer = {.waypoints = waypoints, .waypoint_count = count}};
    const bool is_accepted = kind_of((problem){MB_SEARCH, ANY_ANGLE})
                                 ->inspect(&given, &(answer_summary){0}, &(fault){""});
    mb_grid_destroy(&map);
    return is_accepted;
}
#define IS_LEGAL(map, ...)                                                                         \
    is_legal(map, (mb_cell[]){__VA_ARGS__}, COUNT_OF(((mb_cell[]){__VA_ARGS__})))

static void a_segment_may_touch_walls_but_not_enter_them(void **state) {
    (void)state;
    assert_true(IS_LEGAL("..../.#../....", {0, 0}, {1, 2}, {2, 3}));
    assert_true(IS_LEGAL("..../.#../....", {1, 0}, {1, 3}));
    assert_true(IS_LEGAL("..../.#../....", {2, 0}, {0, 2}));
    assert_false(IS_LEGAL("..../.#../....", {0, 0}, {2, 3}));
    assert_false(IS_LEGAL("..../.#../....", {2, 3}, {0, 0}));
    assert_false(IS_LEGAL(".#./.#./...", {1, 0}, {1, 2}));
    assert_false(IS_LEGAL(".#./.../...", {0, 0}, {0, 2}));
    assert_false(IS_LEGAL("../..", {0, 0}, {3, 0}, {1, 1}));
}

static void a_path_may_not_pass_between_walls_that_touch(void **state) {
    (void)state;
    assert_false(IS_LEGAL(".#./#../...", {0, 0}, {2, 2}));
    assert_false(IS_LEGAL(".#./#../...", {0, 0}, {1, 1}, {1, 1}, {1, 2}));
    assert_false(IS_LEGAL(".#./#../...", {0, 0}, {1, 1}));
    assert_false(IS_LEGAL(".#./#../...", {1, 1}, {0, 0}));
    assert_false(IS_LEGAL("#../.#./...", {1, 0}, {1, 2}));
    assert_true(IS_LEGAL(".#./#../...", {1, 1}, {1, 2}));
    assert_true(IS_LEGAL(".#./#../...", {2, 1}, {1, 1}, {1, 2}));
}

static void any_angle_paths_are_shorter_than_those_on_the_grid(void **state) {
    (void)state;
    const outcome run = shell(
        "mazebench generate open 4x5 | mazebench solve - --moves any --picture any.png --json");
    assert_cost(run, 5);
    assert_member(run, "path", "0,0 3,4");
    sweep("--families rooms --queries 10 --moves any");
    assert_int_equal(rows.count, 3);
    for (const result_row *row = rows.rows; row < rows.rows + rows.count; row++)
        assert_true(is_any_angle(row_rule(row)) && row->cost >= row->optimal_cost - 1e-5 &&
                    row->optimal_cost < row->grid_cost);
    assert_refused(shell("mazebench generate hills 9 | mazebench solve - --costs --moves any"),
                   "--costs");
}

static void a_field_gives_the_cost_to_the_nearest_goal(void **state) {
    (void)state;
    write_text("hill.csv", "1,9,2\n0,0,3\n4,0,1\n");
    assert_string_equal(shell("mazebench field hill.csv --costs --goal 0,0").out,
                        "0,1,10\ninf,inf,12\ninf,inf,15\n");
    assert_string_equal(shell("mazebench field hill.csv --costs --goal 0,0 2,2 -o costs.csv "
                              "--picture field.png --show arrows")
                            .out,
                        "G ← ↓\n# # ↓\n· # G\n");
    assert_string_equal(read_text("costs.csv"), "0,1,4\ninf,inf,1\ninf,inf,0\n");
    assert_string_equal(shell("mazebench field bend.txt --corners cut --diagonal 1.5").out,
                        "1.5,inf\n1,0\n");
    assert_refused(shell("mazebench field hill.csv --costs --goal 1,1"), "1,1 is a wall");
    assert_refused(shell("mazebench field hill.csv --costs --goal 3,0"), "3,0 is off");
    assert_refused(shell("mazebench field hill.csv --costs"), "--goal");
}

static void any_changed_cell_of_a_field_is_caught(void **state) {
    (void)state;
    mb_grid map = map_from("..#./..#.");
    double field[] = {0, 1, INFINITY, INFINITY, 1, 2, INFINITY, INFINITY};
    const given_answer given = {.map = &map,
                                .rule = FOUR_MOVES,
                                .answer.field = field,
                                .goals = &(mb_cell){0, 0},
                                .goal_count = 1};
    const problem_kind *kind = kind_of((problem){MB_FIELD, FOUR_MOVES});
    answer_summary total = {0};
    fault wrong;
    assert_true(kind->inspect(&given, &total, &wrong) && path_cost(&total) == 4);
    for (size_t i = 0; i < COUNT_OF(field); i++) {
        const double right = field[i],
                     others[] = {-1, 1.000001, 7, NAN, isinf(right) ? 0 : INFINITY};
        for (size_t other = 0; other < COUNT_OF(others); other++) {
            field[i] = others[other];
            assert_false(kind->inspect(&given, &total, &wrong));
        }
        field[i] = right;
    }
    mb_grid_destroy(&map);
}

static void fields_join_a_sweep_when_asked_for(void **state) {
    (void)state;
    sweep("--families open --algorithms field,bfs");
    assert_true(rows.rows[0].kind == MB_FIELD && rows.rows[0].cost == 17 * 17 * 16 &&
                rows.rows[1].cost == 32);
    sweep("--families hills --goals 4 --moves 8");
    assert_true(rows.count == 2 && rows.rows->goals == 4 &&
                is_about(rows.rows[0].cost, rows.rows[1].cost));
    write_text("thin.txt", "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+\n");
    assert_refused(shell("mazebench sweep thin.txt --goals 2 --algorithms field,bfs"),
                   "thin walls");
    assert_refused(shell("mazebench sweep thin.txt --edits robot"), "thin walls");
    assert_string_equal(shell("mazebench field thin.txt").out, "3,2\n0,1\n");
    assert_refused(shell(SWEEP "--goals 4 --algorithms bfs"), "field");
}

/* A solver in shell, which keeps its requests in a file and has one answer. */
static outcome run_solver(const char *traits, const char *answer, const char *words) {
    write_text("mine.sh",
               format_text("echo solver mine %s\nwhile read -r line; do echo \"$line\" >>requests; "
                           "case $line in\nmaze*) read -r _; read -r _; echo ready ;;\nquery* | "
                           "trace* | field*) %s ;;\nesac; done\n",
                           traits, answer));
    return shell("rm -f requests; mazebench %s --solver 'sh mine.sh'", words);
}

static void programs_take_every_kind_of_problem(void **state) {
    (void)state;
    assert_cost(run_solver("moves-8 corners-squeeze diagonal=1.41", "echo path 1 SE",
                           "solve gap.txt --json"),
                1.41);
    assert_contains(read_text("requests"), "maze 1 2 2 8 squeeze 1.41\n");
    assert_int_equal(run_solver("moves-8", "echo path 1 SE", "solve bend.txt").status, 1);
    assert_cost(run_solver("moves-any optimal", "echo path 1 0,0 1,1", "solve bend.txt --json"),
                MB_SQRT2);
    assert_member(
        run_solver("counts-monotone", "echo count 3 1", "solve bend.txt --algorithm mine --json"),
        "count", "1");
    assert_int_equal(run_solver("counts-monotone", "echo count 3 18446744073709551617",
                                "solve bend.txt --algorithm mine")
                         .status,
                     1);
    assert_reports(run_solver("field moves-4", "echo costs 3 2 inf 1 0", "field bend.txt"), 0,
                   "2,inf\n1,0\n");
    assert_int_equal(run_solver("field moves-4", "echo costs 3 2 inf 1", "field bend.txt").status,
                     1);
    assert_reports(run_solver("moves-4 traces",
                              "case $line in trace*) echo expand 0 0; echo enter 1 0 S; echo "
                              "expand 1 0; esac; echo path 2 SE",
                              "solve bend.txt --show trace"),
                   0, "0,0\n1,0\n");
    write_text("long.txt", "S...\n...G\n");
    assert_reports(run_solver("moves-8", "echo path 1 0,0 0,2 1,3", "solve long.txt --show path"),
                   0, "E E SE\n");
    assert_int_equal(run_solver("moves-8", "echo path 1 0,0 1,3", "solve long.txt").status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_has_its_own_cost),
        cmocka_unit_test(a_rule_is_stored_with_its_rows),
        cmocka_unit_test(solvers_settle_what_the_user_left_open),
        cmocka_unit_test(random_ends_are_connected_under_the_rule),
        cmocka_unit_test(a_share_of_the_goals_is_unreachable),
        cmocka_unit_test(a_segment_may_touch_walls_but_not_enter_them),
        cmocka_unit_test(a_path_may_not_pass_between_walls_that_touch),
        cmocka_unit_test(any_angle_paths_are_shorter_than_those_on_the_grid),
        cmocka_unit_test(a_field_gives_the_cost_to_the_nearest_goal),
        cmocka_unit_test(any_changed_cell_of_a_field_is_caught),
        cmocka_unit_test(fields_join_a_sweep_when_asked_for),
        cmocka_unit_test(programs_take_every_kind_of_problem)};
    return cmocka_run_group_tests(tests, set_up, leave_scratch);
}
