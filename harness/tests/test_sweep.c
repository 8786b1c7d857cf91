/* What a sweep runs, and what it writes. */
#include "support/program.h"

#include "run/results.h"
#include "run/times.h"
#include "statistics/interval.h"
#include "system/memory.h"
#include "validate/kinds.h"
#include "validate/paths.h"

#include <gsl/gsl_randist.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define YARD "$SOURCE/datasets/mazes/yard.map"

static results rows;

static void sweep(const char *arguments, int status) {
    const outcome run = shell("rm -rf run; mazebench sweep %s --out run", arguments);
    if (run.status != status)
        fail_msg("status %d: %s", run.status, run.err);
    assert_true(read_results("run", &rows));
}

static void figures_match_what_is_known_of_an_open_grid(void **state) {
    (void)state;
    sweep("--families open --sizes 257,11 --algorithms bfs,dfs,catalan", 0);
    assert_int_equal(rows.count, 6);
    const result_row *bfs = &rows.rows[0], *dfs = &rows.rows[1];
    assert_string_equal(bfs->workload, "open-11");
    assert_int_equal(bfs->queries, 1); /* all open grids of a size are the same */
    assert_true(bfs->cost == 20 && dfs->cost == 120 && dfs->optimal_cost == 20);
    assert_true(0 < bfs->time_low_ns && bfs->time_low_ns <= bfs->time_ns);
    assert_true(bfs->time_ns <= bfs->time_high_ns && bfs->prepare_ns > 0);
    assert_string_equal(rows.rows[2].count, "16796");
    assert_contains(rows.rows[5].count, "151 digits (");
    assert_int_equal(shell("test -s run/charts/time.svg && test -s run/report.html").status, 0);
}

static csv_table read_queries(void) {
    csv_table queries;
    assert_true(read_table("run/queries.csv", &query_layout, &queries));
    return queries;
}

/* 700 is too large for one query set to hold all seven. */
static void a_row_is_the_mean_of_its_queries_and_each_can_be_repeated(void **state) {
    (void)state;
    sweep("--families prim --sizes 700 --algorithms astar --mazes 7 --queries 3 --seed 5", 0);
    assert_true(rows.rows->mazes == 7 && rows.rows->queries == 21 &&
                rows.rows->interval == INTERVAL_MAZES);
    csv_table queries = read_queries();
    assert_int_equal(queries.count, 21);
    double time_ns = 0, cost = 0;
    const query_row *each = queries.rows, *last = each + 20;
    for (; each <= last; each++)
        time_ns += each->time_ns / 21, cost += each->cost;
    assert_true(fabs(time_ns - rows.rows->time_ns) < 0.02 && cost == rows.rows->cost);
    const char *expected =
        format_text("\"expanded\": %" PRIu64 ", \"cost\": %.0f,", last->expanded, last->cost);
    assert_contains(shell("mazebench generate prim 700 --seed %" PRIu64
                          " | mazebench solve - --json --algorithm astar "
                          "--start %d,%d --goal %d,%d",
                          last->seed, (int)last->start_row, (int)last->start_col,
                          (int)last->goal_row, (int)last->goal_col)
                        .out,
                    expected);
}

/* Times as skewed as those of a depth-first search. */
static void the_interval_holds_the_familys_mean(void **state) {
    (void)state;
    enum { MAZES = 20, TRIALS = 2000 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    query_row queries[MAZES];
    result_row row = {.interval = INTERVAL_MAZES, .query_rows = queries, .query_row_count = MAZES};
    double held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t i = 0; i < MAZES; i++)
            queries[i] = (query_row){.maze = i, .time_ns = gsl_ran_lognormal(random, -0.125, 0.5)};
        estimate_time(&row);
        held += row.time_low_ns <= 1 && 1 <= row.time_high_ns;
    }
    gsl_rng_free(random);
    assert_true(held > 0.93 * TRIALS && held < 0.98 * TRIALS);
}

static void open_corners_are_no_ends(void **state) {
    (void)state;
    write_text("open.txt", "....\n....\n....\n");
    write_text("gaps.map", "type octile\nheight 3\nwidth 3\nmap\n@.@\n@.@\n@.@\n");
    sweep("open.txt gaps.map --algorithms bfs", 0);
    assert_true(rows.rows[0].queries == 100 && rows.rows[1].queries == 6);
    assert_contains(rows.rows->note, "100 random queries");
    sweep("open.txt --algorithms count-monotone", 0);
    assert_string_equal(rows.rows->count, "10");
}

static void the_ends_can_be_chosen(void **state) {
    (void)state;
    write_text("bare.txt", "#####\n#...#\n#####\n#.###\n#####\n");
    sweep("bare.txt --algorithms bfs", 0);
    assert_true(rows.rows->queries == 6 && rows.rows->interval == INTERVAL_QUERIES &&
                rows.rows->cost == 8);
    sweep("bare.txt --algorithms bfs --start 1,1 --goal 1,3", 0);
    assert_true(rows.rows->cost == 2 && rows.rows->interval == INTERVAL_CLOCK);
    sweep("bare.txt --algorithms bfs --start 0,0 --goal 1,3", 0);
    assert_string_equal(rows.rows->note, "1 of 1 queries had a blocked end");
    sweep("--families open --sizes 9 --algorithms bfs --goal 2,3", 0);
    assert_true(rows.rows->cost == 5);
    sweep(YARD ".scen --algorithms jps --queries 2", 0);
    assert_true(rows.rows->queries == 2 && rows.rows->moves == 8 &&
                rows.rows->interval == INTERVAL_QUERIES);
    write_text("rooms.txt", "+--+--+--+\n|        |\n+--+--+  +\n|        |\n+--+--+--+\n");
    write_text("object.json", "{\"maze\": [[0,1],[0,0]]}");
    write_text("array.c", "{{0,1},\n{0,0}}");
    sweep("object.json array.c --algorithms bfs --start 0,0", 0);
    assert_true(rows.count == 2 && rows.rows[0].cost == 2 && rows.rows[1].cost == 2);
    sweep("rooms.txt --algorithms bfs --start 0,0 --goal 1,0", 0);
    assert_true(rows.rows->cost == 5);
    assert_contains(read_text("run/queries.csv"), ",0,0,1,0,");
}

static void on_terrain_a_search_without_costs_is_suboptimal(void **state) {
    (void)state;
    write_text("hill.csv", "1,9,1\n1,1,1\n");
    sweep("hill.csv --costs --goal 0,2 --algorithms bfs,astar", 0);
    assert_true(rows.rows[0].cost == 10 && rows.rows[0].optimal_cost == 4 &&
                rows.rows[1].cost == 4);
    assert_int_equal(rows.rows->ground, GROUND_TERRAIN);
    sweep("quick --costs --sizes 9", 0);
    for (size_t i = 0; i < rows.count; i++)
        assert_true(row_traits(&rows.rows[i]) & MB_COSTS && rows.rows[i].ground == GROUND_TERRAIN);
}

/* The sanitizers need more address space than any limit leaves. */
static void an_oracle_out_of_memory_costs_only_its_workload(void **state) {
    (void)state;
    if (shell("ulimit -v 240000; mazebench --version").status != 0)
        skip();
    const outcome run =
        shell("rm -rf run; ulimit -v 240000; PATH= " PROGRAM
              " sweep quick --families open,spiral --sizes 33,8193 --algorithms bfs --out run");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "2 of 4 rows validated, 2 skipped");
    assert_contains(read_text("run/results.csv"),
                    "could not be validated: bfs-textbook ran out of memory");
}

/* visibility refuses so long a side, and it is the only oracle for visibility-textbook. */
static void an_oracle_that_refuses_costs_only_the_rows_that_need_it(void **state) {
    (void)state;
    sweep("--families open --sizes 2x33000 --goal 1,9 --moves any --algorithms "
          "visibility-textbook,visibility,theta-textbook",
          1);
    assert_int_equal(rows.count, 3);
    assert_int_equal(rows.rows[0].status, RAN_SKIPPED);
    assert_int_equal(rows.rows[1].status, RAN_SKIPPED);
    assert_int_equal(rows.rows[2].status, RAN_OK);
    assert_float_equal(rows.rows[2].cost, hypot(1, 9), 1e-5);
}

static void the_interval_lies_between_the_ranks_of_the_sign_test(void **state) {
    (void)state;
    static const size_t lowest_ranks[][2] = {{7, 1}, {9, 2}, {21, 6}, {100, 40}};
    for (size_t i = 0; i < COUNT_OF(lowest_ranks); i++) {
        const size_t count = lowest_ranks[i][0];
        double samples[100];
        for (size_t k = 0; k < count; k++)
            samples[k] = (double)(count - k);
        const interval found = median_of(samples, count, 0.05);
        assert_int_equal(2 * found.value, count + 1);
        assert_int_equal(found.low, lowest_ranks[i][1]);
        assert_int_equal(found.high, count + 1 - lowest_ranks[i][1]);
    }
    assert_true(isinf(median_of((double[]){1}, 1, 0.05).low));
}

static void every_algorithm_passes_on_every_family(void **state) {
    (void)state;
    write_text("tiny.json", "\xEF\xBB\xBF{\"sizes\": [1, \"2x17\", 12], \"cells\": 999,\r\n"
                            "\"passes\": 1, \"seed\": 9}\r\n");
    size_t searches[2] = {0};
    for (const mb_algorithm *const *entry = mb_algorithms(MB_ISA_PORTABLE); *entry; entry++)
        for (size_t i = 0;
             (*entry)->kind == MB_SEARCH && !((*entry)->traits & MB_PREPROCESSES) && i < 2; i++)
            searches[i] +=
                takes_rule(*entry, i ? EIGHT_MOVES : FOUR_MOVES) && *entry != terrain_oracle();
    sweep("tiny.json", 0);
    /* Shortest paths are counted everywhere, S and E paths on two families, and two squares get
     * the two closed forms. */
    assert_int_equal(rows.count, 30 * (searches[0] + 1) + 18 + 4);
    sweep("tiny.json --moves 8 --families rooms,random:0.3", 0);
    assert_int_equal(rows.count, 6 * searches[1]);
}

static void files_are_workloads(void **state) {
    (void)state;
    assert_int_equal(shell("mkdir a b; echo S.G >a/m.txt; echo S#G >b/m.txt").status, 0);
    write_text("a/mine.json", "{\"files\": [\"m.txt\"], \"algorithms\": [\"jps\"]}");
    sweep("a/mine.json b/m.txt " YARD ".scen --moves 8", 0);
    assert_int_equal(rows.count, 3);
    assert_string_equal(rows.rows[0].workload, "a/m.txt");
    assert_true(rows.rows[0].cost == 2 && rows.rows[1].cost == 0);
    assert_string_equal(rows.rows[2].workload, "yard.map.scen");
    assert_contains(read_text("run/lengths.csv"), "yard.map.scen,jps,");
}

static void a_counter_has_no_lengths(void **state) {
    (void)state;
    sweep(YARD ".scen --moves 4 --algorithms bfs,count-shortest", 0);
    assert_int_equal(rows.count, 2);
    assert_string_equal(shell("sed 1d run/lengths.csv | cut -d, -f2 | uniq").out, "bfs\n");
}

static void stated_lengths_are_checked_with_8_moves_only(void **state) {
    (void)state;
    write_text("two.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
    write_text("two.scen", "version 1\n0 two.map 2 2 0 0 1 1 1.41\n0 two.map 2 2 0 0 1 1 1.42\n");
    assert_contains(shell("mazebench sweep two.scen --algorithms astar,bfs --out four").out,
                    "two.scen: the stated lengths went unchecked");
    sweep("two.scen --algorithms astar --moves 4", 0);
    sweep("two.scen --algorithms astar", 1);
    assert_int_equal(rows.rows->status, RAN_OK);
    assert_contains(rows.rows->note, "at odds with the solvers on 1 of 2 lengths: line 3");
    assert_contains(read_text("run/summary.md"), "at odds with the solvers");
    write_text("two.map", "type octile\nheight 2\nwidth 2\nmap\nWW\nWW\n");
    sweep("two.scen --algorithms astar", 0);
    assert_contains(rows.rows->note,
                    "may cross water, which is wall here; 2 of 2 queries had a blocked end");
}

static void each_run_gets_a_folder_of_its_own(void **state) {
    (void)state;
    const char *command = "mazebench sweep --families open --sizes 3 --algorithms bfs";
    assert_string_equal(shell("(%s && %s) >log && ls results | wc -l", command, command).out,
                        "2\n");
    assert_refused(shell("%s --out results/$(ls results | head -1)", command), "holds a run");
    assert_refused(shell("%s --out results", command), "is not empty");
    assert_refused(shell("mkdir films; touch films/a.1.part; %s --out films", command),
                   "is not empty");
    assert_refused(shell("%s --out log/run", command), "log/run");
}

static void without_gnuplot_the_results_are_kept(void **state) {
    (void)state;
    const outcome run = shell("PATH= " PROGRAM " sweep --families open --sizes 3 --out plain");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "mazebench report");
    assert_contains(read_text("plain/results.csv"), "open-3,3,4,bfs,ok");
}

static void bad_input_is_refused_before_a_folder_is_made(void **state) {
    (void)state;
    write_text("typo.json", "{\n\"size\": [3]\n}");
    write_text("broken.json", "{\n\n\"sizes\": [3,]}");
    write_text("zero.json", "{\"seed\": 1,\n\"sizes\": [0]}");
    static const char *const cases[][2] = {
        {"--algorithms bfs,nope", "no algorithm 'nope'"},
        {"--families nope", "no family 'nope'"},
        {"--sizes 0", "not '0'"},
        {"--sizes 33,,65", "not ''"},
        {"--sizes 70000", "not '70000'"},
        {"--algorithms bfs --moves 8", "bfs does not take 8 moves"},
        {"--algorithms catalan-formula --families prim", "none of the algorithms runs on prim-33"},
        {"--plugin $PLUGINS/plugin.so --moves 8", "my-bfs does not take 8 moves"},
        {"--mazes 0", "--mazes"},
        {"--queries 5 --start 0,0", "give --start and --goal without"},
        {"--goal 40,40", "off the mazes of open-33"},
        {YARD ".scen --start 0,0", "has ends of its own"},
        {"--mazes 9999 --queries 9999", "the limit is"},
        {"--timeout 0", "--timeout"},
        {"--shard 0/2", "--shard is I/N"},
        {"--shard 3/2", "--shard is I/N"},
        {"quick full", "both suites"},
        {"qick", "no suite or file 'qick'"},
        {"missing.map", "missing.map"},
        {YARD ".scen " YARD ".scen", "two workloads are named"},
        {"typo.json", "typo.json:2: there is no key 'size'"},
        {"broken.json", "broken.json:3:"},
        {"zero.json", "zero.json:2: a size"},
        {"--plugin missing.so", "missing.so"},
        {"--plugin $PLUGINS/unruly.so --plugin $PLUGINS/unruly.so", "the name sound is taken"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(shell("mazebench sweep %s --out never", cases[i][0]), cases[i][1]);
    assert_int_equal(shell("test -e never").status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_match_what_is_known_of_an_open_grid),
        cmocka_unit_test(a_row_is_the_mean_of_its_queries_and_each_can_be_repeated),
        cmocka_unit_test(the_interval_holds_the_familys_mean),
        cmocka_unit_test(open_corners_are_no_ends),
        cmocka_unit_test(the_ends_can_be_chosen),
        cmocka_unit_test(on_terrain_a_search_without_costs_is_suboptimal),
        cmocka_unit_test(an_oracle_out_of_memory_costs_only_its_workload),
        cmocka_unit_test(an_oracle_that_refuses_costs_only_the_rows_that_need_it),
        cmocka_unit_test(the_interval_lies_between_the_ranks_of_the_sign_test),
        cmocka_unit_test(every_algorithm_passes_on_every_family),
        cmocka_unit_test(files_are_workloads),
        cmocka_unit_test(a_counter_has_no_lengths),
        cmocka_unit_test(stated_lengths_are_checked_with_8_moves_only),
        cmocka_unit_test(each_run_gets_a_folder_of_its_own),
        cmocka_unit_test(without_gnuplot_the_results_are_kept),
        cmocka_unit_test(bad_input_is_refused_before_a_folder_is_made)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
