/* Every entry of the registry, at every instruction-set level, through the machinery of `check`. */
#include "support/exercises.h"
#include "support/program.h"

#include "check/checker.h"
#include "check/rules.h"
#include "system/memory.h"
#include "validate/kinds.h"

#include <math.h>
#include <string.h>

enum { PATIENCE = 600, NO_PATH = -1 };

typedef struct {
    mb_cell start, goal;
} end_pair;

/* Bugs reported against other pathfinders, with costs that NetworkX gave. Rows end with '/'. */
static const struct {
    const char *bug, *rows;
    end_pair ends;
    int moves;
    double cost;
} known_cases[] = {
    {"corner cutting", "...../.#.#./...../..#../", {{0, 0}, {3, 4}}, 8, 6.414214},
    {"inadmissible heuristic",
     "......./.....#./...##../...#.../......./",
     {{0, 5}, {4, 3}},
     8,
     6.828427},
    {"closed on push", "......./.#.#.../......./......./......./", {{3, 6}, {0, 0}}, 8, 7.828427},
    {"wrong diagonal cost",
     "......../...#..../...#..../...#..../......../......../",
     {{0, 0}, {3, 4}},
     8,
     7},
    {"jps corner rule", "....../....../.#..../....../", {{3, 0}, {0, 1}}, 8, 3.414214},
    {"wrong stride", "...#...../.#.#.###./.#...#.../", {{2, 0}, {2, 6}}, 4, 18},
    {"swapped axes", "..../###./..../.##./.#../..../", {{0, 2}, {3, 0}}, 4, 7},
    {"open border", "./././././././", {{6, 0}, {0, 0}}, 4, 6},
    {"start equals goal", "#.../..../..#./", {{1, 2}, {1, 2}}, 4, 0},
    {"blocked start", "...../.#.../...#./", {{1, 1}, {2, 4}}, 4, NO_PATH},
    {"blocked goal", "...../...#./#..../", {{0, 0}, {1, 3}}, 4, NO_PATH},
    {"loops and rooms",
     "###########/#.........#/#.........#/#..#####..#/#..#...#..#/#..##.##..#/"
     "#.........#/#.........#/###########/",
     {{1, 1}, {4, 4}},
     4,
     12},
    {"unreachable goal", "....../..###./..#.#./..###./", {{0, 0}, {2, 3}}, 4, NO_PATH},
    {"stale state", "....#./.##.../...#../", {{0, 0}, {2, 5}}, 4, 7}};

static mb_grid drawn_map(const char *rows) {
    const int32_t cols = (int32_t)strcspn(rows, "/");
    mb_grid map = new_map((int32_t)strlen(rows) / (cols + 1), cols, false);
    for (int32_t i = 0; rows[i]; i++)
        if (rows[i] == '.')
            mb_set_free(&map, i / (cols + 1), i % (cols + 1), true);
    return map;
}

/* Asks twice of one state. Takes over the map. */
static void assert_every_entry_passes(const char *bug, mb_grid map, end_pair ends) {
    query_set set = {0};
    add_map(&set, map);
    add_query(&set, ends.start, ends.goal);
    add_query(&set, ends.start, ends.goal);
    for (const mb_algorithm *const *entry = mb_algorithms(mb_default_isa()); *entry; entry++)
        for (const movement_rule *each = rules_of(*entry);
             is_chosen_rule(*each) && !is_variant(*entry, *each); each++) {
            set.rule = *each;
            checker tester = {.tested = built_in_solver(*entry), .most_queries = set.count};
            const worker_state result =
                can_take(*entry, &set) ? check_queries(&tester, &set) : (worker_state){0};
            close_checker(&tester);
            if (result.status != RAN_OK)
                fail_msg("%s: %s with %s %s", bug, (*entry)->name, rule_name(set.rule),
                         result.cause.text);
        }
    clear_query_set(&set);
}

/* This holds the oracles, too, to answers from outside the project. */
static void assert_optimal_cost(const mb_grid *grid, end_pair ends, int moves, double cost) {
    for (const mb_algorithm *const *entry = mb_algorithms(mb_default_isa()); *entry; entry++) {
        const mb_algorithm *search = *entry;
        if (search->kind != MB_SEARCH || !(search->traits & MB_OPTIMAL) ||
            !takes_rule(search, (movement_rule){.moves = moves}))
            continue;
        void *state;
        mb_answer answer = {0};
        assert_int_equal(search->prepare(grid, moves, &state), MB_OK);
        const mb_status status = search->query(state, ends.start, ends.goal, &answer);
        search->release(state);
        assert_int_equal(status, cost == NO_PATH ? MB_NO_PATH : MB_OK);
        assert_true(cost == NO_PATH || fabs(answer.cost - cost) < 1e-6);
    }
}

static void no_entry_has_a_bug_known_from_other_pathfinders(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(known_cases); i++) {
        const mb_grid map = drawn_map(known_cases[i].rows);
        assert_optimal_cost(&map, known_cases[i].ends, known_cases[i].moves, known_cases[i].cost);
        assert_every_entry_passes(known_cases[i].bug, map, known_cases[i].ends);
    }
}

static void no_entry_overflows(void **state) {
    (void)state;
    static const struct {
        const char *bug, *family;
        int32_t rows, cols;
        double cost;
    } cases[] = {{"16-bit costs", "spiral", 365, 365, 2 * (183 * 183 - 1)},
                 {"recursion depth", "open", 1, 5000, 4999},
                 {"32-bit counts", "open", 19, 20, 37},
                 {"128-bit counts", "open", 67, 68, 133}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mb_recipe recipe = {.rows = cases[i].rows, .cols = cases[i].cols};
        const end_pair ends = {{0, 0}, {recipe.rows - 1, recipe.cols - 1}};
        mb_grid map;
        assert_int_equal(mb_generate(mb_find_family(cases[i].family), &recipe, &map), MB_OK);
        assert_optimal_cost(&map, ends, 4, cases[i].cost);
        assert_every_entry_passes(cases[i].bug, map, ends);
    }
}

static void the_exercises_hold_every_4x4_grid(void **state) {
    (void)state;
    static bool seen[1 << 16];
    const exercise_choice choice = {.seed = 1, .asked.rule = FOUR_MOVES};
    size_t distinct = 0;
    for (size_t i = 0; i < stages[1].count; i++) {
        query_set set = make_exercise(&choice, &stages[1], i);
        if (set.maps->rows == 4 && set.maps->cols == 4) {
            const uint64_t *rows = set.maps->bits;
            bool *grid = &seen[rows[0] | rows[1] << 4 | rows[2] << 8 | rows[3] << 12];
            distinct += !*grid;
            *grid = true;
        }
        clear_query_set(&set);
    }
    assert_int_equal(distinct, COUNT_OF(seen));
}

static worker_state put_variant(solver tested, movement_rule rule) {
    const bool takes_costs = tested.algorithm->traits & MB_COSTS;
    return put_stage(
        tested, rule,
        takes_costs && rule.diagonal.denominator ? "terrains with edits" : "patterned grids", 6);
}

static void every_entry_passes_some_exercises_of_each_stage(void **state) {
    (void)state;
    for (const mb_algorithm *const *entry = mb_algorithms(mb_default_isa()); *entry; entry++)
        for (const movement_rule *each = rules_of(*entry); is_chosen_rule(*each); each++) {
            const worker_state found = is_variant(*entry, *each)
                                           ? put_variant(built_in_solver(*entry), *each)
                                           : put_some_exercises(built_in_solver(*entry), *each, 8);
            if (found.status != RAN_OK)
                fail_msg("%s with %s %s", (*entry)->name, rule_name(*each), found.cause.text);
        }
}

static void every_entry_passes_check(void **state) {
    (void)state;
    if (!is_exhaustive())
        skip();
    const outcome run = shell("mazebench check --timeout %d", PATIENCE);
    if (run.status != 0)
        fail_msg("%s%s", run.out, run.err);
    for (const mb_algorithm *const *entry = mb_algorithms(mb_default_isa()); *entry; entry++) {
        const char *line = format_text("ok       %s, ", (*entry)->name);
        assert_contains(run.out, line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_entry_has_a_bug_known_from_other_pathfinders),
        cmocka_unit_test(no_entry_overflows), cmocka_unit_test(the_exercises_hold_every_4x4_grid),
        cmocka_unit_test(every_entry_passes_some_exercises_of_each_stage),
        cmocka_unit_test(every_entry_passes_check)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
