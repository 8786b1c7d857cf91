#include "check/counterexample.h"

#include "execute/reproduce.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/listing.h"
#include "text/units.h"
#include "text/values.h"
#include "view/drawing.h"

#include <ctype.h>
#include <inttypes.h>
#include <sys/param.h>
#include <unistd.h>

enum { MOST_DRAWN_ROWS = 40, MOST_DRAWN_MOVES = 4096 };

static void describe_end(const char *role, const mb_grid *grid, mb_cell end) {
    printf(" %s %s%d,%d", role, mb_is_free(grid, end.row, end.col) ? "" : "the wall at ", end.row,
           end.col);
}

/* Gives the map as it is when the fault shows, for the caller to destroy. */
static mb_grid describe_query(const checker *tester, const counterexample *found) {
    const query_set *failing = &found->failing;
    const query_step *asked = &failing->steps[found->result.step];
    mb_grid map = map_before(failing, found->result.step);
    paste_edits(&map, failing, asked->edits);
    printf("  on a %dx%d %s,", map.rows, map.cols, is_terrain(failing) ? "terrain" : "maze");
    if (!is_field(tester->tested.algorithm))
        describe_end("from", &map, asked->start);
    const mb_cell *goals;
    for (size_t i = 0; i < goals_of_step(failing, found->result.step, &goals); i++)
        describe_end(i == 0 ? "to" : "and", &map, goals[i]);
    if (asked->edits.end > 0)
        printf(", after %u edit%s", asked->edits.end, plural_s(asked->edits.end));
    return map;
}

static void describe_history(const counterexample *found) {
    const query_set *failing = &found->failing;
    if (failing->map_count > 1)
        printf(", as query %zu on %zu mazes\n  That maze alone does not show it: look for what "
               "states share, such as static variables.",
               found->result.step + 1, failing->map_count);
    else if (failing->count > 1)
        printf(", as query %zu of one state", failing->count);
    putchar('\n');
}

/* A wrong path may be endless, or hold numbers that are no moves. */
static void draw_path(const char *title, scene shown, mb_answer path, movement_rule rule) {
    shown.moves = path.moves;
    shown.length = MIN(path.length, MOST_DRAWN_MOVES);
    path.waypoint_count = MIN(path.waypoint_count, MOST_DRAWN_MOVES);
    if (is_any_angle(rule)) {
        printf("  %s%s", title, path.waypoint_count ? ": " : "");
        any_angle_kind.print(stdout, &path, rule);
        putchar('\n');
        return;
    }
    size_t known = 0;
    while (known < shown.length && path.moves[known] <= MB_SE)
        known++;
    printf("  %s%s", title, known ? ": " : "");
    print_moves(stdout, path.moves, known, true);
    putchar('\n');
    draw_scene(stdout, &shown);
}

static void draw_paths(const checker *tester, const counterexample *found, scene bare) {
    query_set history = copy_history(&found->failing, found->result.step);
    const solver oracle = built_in_solver(search_kind.oracle(tester->tested.algorithm, &history));
    const worker_options options = {.timeout = tester->timeout, .keeps_answer = true};
    worker own = {0}, right = {0};
    if (found->result.shows_in_answer && found->failing.map_count == 1)
        answer_once(&own, &tester->tested, &history, options);
    answer_once(&right, &oracle, &history, options);
    if (is_any_angle(history.rule) ? own.answer.waypoint_count > 0 : own.answer.length > 0)
        draw_path("Its path", bare, own.answer, history.rule);
    const bool has_path = right.output->answers[history.count - 1].summary.found;
    if (is_sound(&right))
        draw_path(has_path ? "A right path" : "There is no path", bare, right.answer, history.rule);
    stop_worker(&own);
    stop_worker(&right);
    clear_query_set(&history);
}

/* A field has no start, and only its first goal is marked. */
static void draw(const checker *tester, const counterexample *found, const mb_grid *map) {
    const mb_algorithm *algorithm = tester->tested.algorithm;
    const mb_cell start = found->failing.steps[found->result.step].start, *goals;
    goals_of_step(&found->failing, found->result.step, &goals);
    const scene bare = {
        .grid = map, .start = is_field(algorithm) ? (mb_cell){-1, -1} : start, .goal = *goals};
    if (is_search(algorithm))
        draw_paths(tester, found, bare);
    if (!is_search(algorithm) || is_any_angle(found->failing.rule))
        draw_scene(stdout, &bare);
}

static const char *unused_stem(const char *name, const char *folder) {
    char *stem = copy_text(format_text("%.100s", name));
    for (char *letter = stem; *letter; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '-';
    for (int number = 1;; number++) {
        const char *path = format_text("%s/%s-%d", folder, stem, number);
        if (access(join_text(path, ".txt"), F_OK) != 0)
            return format_text("%s%s", *path == '-' ? "./" : "", path);
    }
}

/* `solve` asks one search one query, so it cannot show every fault. */
bool present_counterexample(const checker *tester, const counterexample *found,
                            const char *folder) {
    const mb_algorithm *algorithm = tester->tested.algorithm;
    mb_grid map = describe_query(tester, found);
    describe_history(found);
    const char *stem = unused_stem(algorithm->name, folder);
    if (map.rows <= MOST_DRAWN_ROWS && fits_terminal(stdout, &map))
        draw(tester, found, &map);
    mb_grid_destroy(&map);
    const char *words =
        make_folder(folder) ? save_set(&found->failing, stem, shell_word(stem)) : NULL;
    if (!words)
        return false;
    repetition failed =
        repetition_of(&found->failing, found->result.step, shell_word(join_text(stem, ".txt")));
    failed.name = algorithm->name;
    failed.solver_option = solver_option(&tester->tested);
    failed.timeout = found->result.status == RAN_TIMEOUT ? tester->timeout : 0;
    const bool solve_shows_it = found->failing.count == 1 && found->failing.edit_count == 0 &&
                                found->result.shows_in_answer && is_search(algorithm);
    if (!solve_shows_it)
        failed.maze_words = words;
    const char *line = solve_shows_it ? join_text(solve_command_line(&failed), " --verify")
                                      : check_command_line(&failed);
    printf("  To see it again:\n  %s\n", line);
    return true;
}

void present_lingering_fault(const checker *tester, const counterexample *found,
                             const exercise_plan *plan) {
    const char *choice = format_text("--seed %" PRIu64 "%s%s", plan->choice.seed,
                                     plan->choice.thorough ? " --thorough" : "",
                                     plan->only_terrain ? " --costs" : "");
    const repetition all = {tester->tested.algorithm->name, choice, solver_option(&tester->tested),
                            plan->choice.asked.rule, .timeout = tester->timeout};
    mb_grid map = describe_query(tester, found);
    mb_grid_destroy(&map);
    printf("\n  Recent mazes alone do not show it: look for static variables or uninitialised "
           "memory.\n  To see it again:\n  %s\n",
           check_command_line(&all));
}
