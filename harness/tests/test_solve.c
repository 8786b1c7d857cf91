#include "support/program.h"

#include "system/memory.h"
#include "view/exploration.h"

#include <stdlib.h>

#define RING "printf '...\\n.#.\\n...\\n' | mazebench solve - "
#define FAULTY "--plugin $PLUGINS/faulty.so --algorithm "

static void assert_prints(outcome run, const char *expected) {
    assert_string_equal(run.err, "");
    assert_string_equal(run.out, expected);
    assert_int_equal(run.status, 0);
}

static void assert_says_no(outcome run, const char *reason) {
    assert_contains(run.err, reason);
    assert_int_equal(run.status, 1);
}

static void the_summary_draws_the_search(void **state) {
    (void)state;
    assert_prints(shell(RING "--algorithm bfs-textbook"),
                  "S : :\n↓ # .\n→ → G\n\nread as    text; ends from the corners\n"
                  "maze       3x3\nalgorithm  bfs-textbook, 4 moves\n"
                  "start      0,0\ngoal       2,2\nexpanded   6\ncost       4\npath       SSEE\n");
    assert_prints(shell(RING "--json | jq -r .algorithm"), "bfs\n");
    assert_prints(shell(RING "--moves 8 --json | jq -r .algorithm"), "astar\n");
    assert_contains(shell("export COLUMNS=4; " RING "--algorithm bfs-textbook").out, "S::\n↓#.\n");
    assert_contains(shell("export COLUMNS=2; " RING).out, "too large to draw");
}

static void colour_needs_a_terminal(void **state) {
    (void)state;
    write_text("pair", "S.G\n");
    assert_contains(shell("TERM=xterm NO_COLOR= script -qec 'mazebench solve pair' /dev/null").out,
                    "\033[");
    assert_contains(shell("TERM=xterm NO_COLOR=1 script -qec 'mazebench solve pair' /dev/null").out,
                    "S → G");
}

static void each_show_prints_only_its_part(void **state) {
    (void)state;
    assert_prints(shell(RING "--algorithm bfs-textbook --show path"), "SSEE\n");
    assert_prints(shell(RING "--show trace"), "0,0\n1,0\n0,1\n2,0\n0,2\n2,1\n");
    assert_prints(shell("printf '.##\\n..#\\n...\\n' | mazebench solve - --moves 8 --show path"),
                  "S SE E\n");
    assert_prints(shell("mazebench generate open 11 | mazebench solve - --start 1,1 --goal 6,6 "
                        "--show arrows | cmp - $SOURCE/harness/tests/arrows-11x11.txt"),
                  "");
    assert_prints(shell("mazebench generate open 1x9000 | mazebench solve - --moves 8 --show path "
                        "| tr ' ' '\\n' | uniq -c | tr -d ' '"),
                  "8999E\n");
}

static void json_holds_the_answer(void **state) {
    (void)state;
    assert_prints(shell(RING "--algorithm bfs-textbook --json"),
                  "{\"algorithm\": \"bfs-textbook\", \"read_as\": \"text; ends from the corners\", "
                  "\"moves\": 4, \"rows\": 3, \"cols\": 3, "
                  "\"start\": [0, 0], \"goal\": [2, 2], \"expanded\": 6, \"cost\": 4, "
                  "\"path\": \"SSEE\"}\n");
    assert_contains(shell(RING "--goal 0,0 --json").out, "\"cost\": 0, \"path\": \"\"}");
    assert_contains(shell(RING "--goal 1,1 --json").out, "\"cost\": null");
    assert_contains(shell(RING "--algorithm count-monotone --json").out, "\"count\": \"2\"}");
}

static void no_path_says_why(void **state) {
    (void)state;
    assert_says_no(shell(RING "--start 1,1"), "the start 1,1 is blocked");
    assert_says_no(shell(RING "--goal 1,1"), "the goal 1,1 is blocked");
    const outcome run = shell("echo 'S#G' | mazebench solve - --show path");
    assert_says_no(run, "the goal 0,2 is unreachable");
    assert_string_equal(run.out, "");
}

static void ends_come_from_options_then_markers_then_the_border(void **state) {
    (void)state;
    assert_prints(shell("echo '.G.S.' | mazebench solve - --show path"), "WW\n");
    assert_prints(shell("echo 'SG.S.' | mazebench solve - --start 0,4 --show path"), "WWW\n");
    write_text("doors", "#.#\n#.#\n#..\n###\n");
    assert_prints(shell("mazebench solve doors --show path"), "SSE\n");
    assert_prints(shell("mazebench solve doors --start 2,2 --show path"), "WNN\n");
    assert_refused(shell("echo '{\"m\": [[0, 0, 0]], \"start\": 1}' | mazebench solve -"),
                   "not a row and a column");
    assert_refused(shell("echo 'S..' | mazebench solve -"), "a start but no goal");
    assert_refused(shell("echo '...#' | mazebench solve -"), "bottom right corner is blocked");
}

static void sample_spellings_have_their_costs(void **state) {
    (void)state;
    static const char *const groups[][2] = {
        {"\"cost\": 20,", "markers.txt openings.txt windows.txt size-line.txt title.txt spaced.txt "
                          "trailing-spaces.txt space-floor.txt stripped.txt blocks.txt 1-bit.png "
                          "scaled.png 'scaled.png --cell 6'"},
        {"\"cost\": 14,", "corners.txt digits.txt digits.csv excel.csv savetxt.txt array.json "
                          "'zero-is-wall.txt --wall 0'"},
        {"^status 2$", "zero-is-wall-unsaid.txt ragged.txt two-starts.txt no-goal.txt empty.txt "
                       "unknown-cell.txt cut-short.map huge-header.map"}};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        assert_prints(shell("cd $SOURCE/harness/tests/spellings; for given in %s; do "
                            "{ mazebench solve $given --json 2>&1; echo status $?; } | "
                            "grep -c '%s' | grep -qx 1 || echo $given; done",
                            groups[i][1], groups[i][0]),
                      "");
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    assert_refused(shell(RING "--start 3,0"), "rows are 0 to 2");
    assert_refused(shell(RING "--goal 1"), "ROW,COL");
    assert_refused(shell(RING "--algorithm quick"), "quick");
    assert_refused(shell(RING "--algorithm bfs --moves 8"), "does not take 8 moves");
    assert_refused(shell(RING "--show all"), "path, arrows or trace");
    assert_refused(shell(RING "--show path --json"), "give one");
    assert_refused(shell(RING "--algorithm catalan --show path"), "counts paths");
    assert_refused(shell(RING "--algorithm catalan-formula"), "open square");
    assert_refused(shell(RING FAULTY "sound --show trace"), "does not report its steps");
    assert_refused(shell(RING "--picture a.jpg"), ".png");
    assert_refused(shell(RING "--picture nowhere/a.png"), "cannot write");
    assert_refused(shell(RING ">/dev/full"), "No space left");
    assert_refused(
        shell("mazebench generate prim 5 -o m.png; mazebench solve m.png --picture ./m.png"),
        "would replace an input");
}

static void wrong_answers_are_caught(void **state) {
    (void)state;
    assert_says_no(shell(RING "--moves 8 " FAULTY "cuts_corners"), "cuts the corner");
    assert_says_no(shell(RING "--start 1,1 --verify " FAULTY "leaves_walls"),
                   "start that is a wall");
    assert_says_no(shell(RING "--goal 0,0 --verify " FAULTY "fails_equal_ends"),
                   "but there is one");
    assert_says_no(
        shell("mazebench generate open 20 | mazebench solve - --verify " FAULTY "counts_32_bits"),
        "where there are 35345263800");
    assert_int_equal(shell(RING "--verify " FAULTY "sound").status, 0);
    assert_int_equal(shell(RING "--verify --start 1,1").status, 0);
    assert_int_equal(shell(RING "--verify --algorithm catalan").status, 0);
}

static void a_plugin_cannot_take_solve_down(void **state) {
    (void)state;
    write_text("cut", "S.#.\n..#G\n");
    assert_says_no(shell("mazebench solve cut " FAULTY "crashes"), "killed by signal");
    assert_says_no(shell("mazebench solve cut --timeout 0.1 " FAULTY "hangs"),
                   "no answer in 0.1 s");
    /* It is right, but takes 30 ms to prepare. */
    assert_says_no(shell("mazebench solve cut --timeout 0.001 --plugin $PLUGINS/unruly.so "
                         "--algorithm preprocesses"),
                   "0.001 s");
    assert_prints(shell("mazebench solve cut --picture lost.png " FAULTY "crashes 2>/dev/null; "
                        "find . -name 'lost*'"),
                  "");
}

static void a_plugin_is_not_taken_at_its_word(void **state) {
    (void)state;
    write_text("field", "..\n..\n");
    assert_string_equal(shell("mazebench solve field --plugin $PLUGINS/unruly.so --json "
                              "--algorithm bfs,indexes_lazily | jq '.[1].time_ns > 1e5'")
                            .out,
                        "true\n");
    assert_contains(shell("mazebench solve field --plugin $PLUGINS/plugin.so --json").out,
                    "my-bfs");
    assert_contains(
        shell("mazebench solve field --plugin $PLUGINS/unruly.so --algorithm gives_up").err,
        "but there is one of cost 2");
}

static void a_plugin_can_be_watched(void **state) {
    (void)state;
    shell("mazebench generate open 1x3000 -o row; seq -f 0,%%g 0 2998 >steps");
    assert_prints(shell("mazebench solve row --plugin $PLUGINS/watched.so --algorithm teller "
                        "--show trace | cmp - steps"),
                  "");
    assert_says_no(shell("mazebench solve row --plugin $PLUGINS/watched.so --algorithm fibber "
                         "--show arrows"),
                   "impossible step at -1,7");
}

static void thin_walls_are_solved_in_rooms(void **state) {
    (void)state;
    write_text("rooms", "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +\n");
    const outcome run = shell("mazebench solve rooms");
    assert_contains(run.out,
                    "thin walls, 3 by 2 characters a room; ends from the border's openings\n"
                    "maze       2x3 rooms\n");
    assert_prints(shell("mazebench solve rooms --json | jq -c '[.goal, .cost, .path]'"),
                  "[[1,2],3,\"ESE\"]\n");
    assert_contains(
        shell("mazebench solve rooms --start 0,2 --goal 1,0 --moves 8 --verify --json").out,
        "\"start\": [0, 2], \"goal\": [1, 0]");
    assert_prints(shell("mazebench solve rooms --start 0,2 --moves 8 --goal 1,0 --show path"),
                  "S W W\n");
    assert_prints(shell("mazebench solve rooms --show trace"), "0,0\n0,1\n1,1\n");
    assert_prints(shell("mazebench solve rooms --wall '+-|' --start 0,1 --goal 1,2 --show path"),
                  "SE\n");
}

#define HILL "printf '191\\n191\\n111\\n' | mazebench solve - --costs --goal 0,2 "

static void terrain_has_its_true_cost(void **state) {
    (void)state;
    outcome run = shell(HILL);
    assert_contains(run.out, "S 9 G\n↓ 9 ↑\n→ → ↑\n");
    assert_contains(run.out, "3x3, costs 1 to 9\nalgorithm  astar, 4 moves\n");
    assert_contains(run.out, "cost       6\n");
    run = shell(HILL "--algorithm bfs --verify");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "sees the walls alone");
    assert_contains(run.out, "cost       10\npath       EE\n");
    assert_refused(shell(HILL "--algorithm catalan"), "catalan");
}

static void several_algorithms_share_a_table(void **state) {
    (void)state;
    assert_prints(
        shell(HILL
              "--algorithm dijkstra-textbook,bfs-textbook | awk '/textbook/ {print $1, $2, $6}'"),
        "dijkstra-textbook 6 \nbfs-textbook 10 1.67×\n");
    assert_contains(shell("printf '1 3 1000\\n1 1 1\\n1 3 1000\\n' | mazebench solve - --costs "
                          "--start 0,0 --goal 0,2 --algorithm dijkstra,dfs-textbook")
                        .out,
                    "0.6% over the best cost");
    assert_prints(
        shell(RING "--algorithm bfs,dfs --json | jq -c 'map([.algorithm, .cost, .time_ns > 0])'"),
        "[[\"bfs\",4,true],[\"dfs\",4,true]]\n");
    const outcome run = shell(RING "--moves 8 " FAULTY "cuts_corners,jps");
    assert_says_no(run, "cuts the corner");
    assert_contains(run.out, "failed");
    assert_contains(run.out, "jps");
    assert_says_no(shell(RING "--goal 1,1 --algorithm bfs,dfs"), "is blocked");
    assert_refused(shell(RING "--algorithm bfs,dfs --show path"), "takes one algorithm");
    assert_refused(shell(RING "--algorithm bfs,catalan"), "counts paths");
}

static void a_trace_is_of_the_search_that_is_named(void **state) {
    (void)state;
    static const char *const names[] = {"astar", "astar-textbook", "greedy", "dfs"};
    shell("mazebench generate random 61 -o field");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_prints(shell("s='mazebench solve field --algorithm %s'; "
                            "test $($s --show trace | wc -l) = $($s --json | jq .expanded)",
                            names[i]),
                      "");
    assert_prints(
        shell("mazebench solve field --moves 8 --show trace >plain; mazebench solve field "
              "--moves 8 --show trace --algorithm astar-textbook | cmp - plain"),
        "");
}

/* A solver may state that it expanded 0 cells, and still report them. */
static void shades_do_not_rest_on_the_stated_count(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    static const uint64_t stated[] = {0, COUNT, COUNT / 2};
    for (size_t i = 0; i < COUNT_OF(stated); i++) {
        exploration explored = new_exploration(&(mb_grid){.rows = 1, .cols = COUNT}, 1, stated[i]);
        for (int32_t col = 0; col < COUNT; col++)
            record_expansion(&explored, (mb_cell){0, col});
        for (int col = 0; col < COUNT; col++) {
            const int exact = FIRST_SHADE + col * SHADES / COUNT;
            assert_in_range(shade_of(&explored, explored.stages.bytes[col], COUNT),
                            col < COUNT / SHADES ? exact : exact - 1, exact);
        }
    }
}

int main(void) {
    unsetenv("COLUMNS");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_summary_draws_the_search),
        cmocka_unit_test(colour_needs_a_terminal),
        cmocka_unit_test(each_show_prints_only_its_part),
        cmocka_unit_test(json_holds_the_answer),
        cmocka_unit_test(no_path_says_why),
        cmocka_unit_test(ends_come_from_options_then_markers_then_the_border),
        cmocka_unit_test(sample_spellings_have_their_costs),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(wrong_answers_are_caught),
        cmocka_unit_test(a_plugin_cannot_take_solve_down),
        cmocka_unit_test(a_plugin_is_not_taken_at_its_word),
        cmocka_unit_test(a_plugin_can_be_watched),
        cmocka_unit_test(shades_do_not_rest_on_the_stated_count),
        cmocka_unit_test(thin_walls_are_solved_in_rooms),
        cmocka_unit_test(terrain_has_its_true_cost),
        cmocka_unit_test(several_algorithms_share_a_table),
        cmocka_unit_test(a_trace_is_of_the_search_that_is_named)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
