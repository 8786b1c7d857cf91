#include "check/counterexample.h"

#include "check/steps.h"
#include "execute/reproduce.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/listing.h"
#include "text/units.h"
#include "text/values.h"
#include "validate/paths.h"
#include "view/drawing.h"

#include <ctype.h>
#include <inttypes.h>
#include <unistd.h>

enum { MOST_DRAWN_ROWS = 40, MOST_DRAWN_MOVES = 4096 };

static void describe_end(const char *role, const mb_grid *grid, mb_cell end) {
    printf(" %s %s%d,%d", role, mb_is_free(grid, end.row, end.col) ? "" : "the wall at ", end.row,
           end.col);
}

/* A field has no start, and only its first goal is marked. */
static scene scene_of(const counterexample *found, const mb_grid *map) {
    const query_step *asked = &found->failing.steps[found->result.step];
    const bool has_goals = asked->goals.first < asked->goals.end;
    return (scene){.grid = map,
                   .start = has_goals ? (mb_cell){-1, -1} : asked->start,
                   .goal = has_goals ? found->failing.goals[asked->goals.first] : asked->goal};
}

static void describe_query(const checker *tester, const counterexample *found, const mb_grid *map) {
    const query_set *failing = &found->failing;
    const query_step *asked = &failing->steps[found->result.step];
    printf("  on a %dx%d %s,", map->rows, map->cols, is_terrain(failing) ? "terrain" : "maze");
    if (!is_field(tester->tested.algorithm))
        describe_end("from", map, asked->start);
    if (asked->goals.first == asked->goals.end)
        describe_end("to", map, asked->goal);
    for (uint32_t i = asked->goals.first; i < asked->goals.end; i++)
        describe_end(i == asked->goals.first ? "to" : "and", map, failing->goals[i]);
    if (asked->edits.end > 0)
        printf(", after %u edit%s", asked->edits.end, plural_s(asked->edits.end));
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

static void draw_titled(const char *title, scene shown, const mb_answer *answer,
                        movement_rule rule) {
    if (is_any_angle(rule)) {
        printf("  %s%s", title, answer->waypoint_count ? ": " : "");
        any_angle_kind.print(stdout, answer, rule);
        putchar('\n');
        return;
    }
    const uint8_t *moves = shown.moves = answer->moves;
    size_t length = answer->length;
    shown.length = length = length < MOST_DRAWN_MOVES ? length : MOST_DRAWN_MOVES;
    size_t known = 0;
    while (known < length && moves[known] <= MB_SE)
        known++;
    printf("  %s%s", title, known ? ": " : "");
    print_moves(stdout, moves, known, true);
    putchar('\n');
    draw_scene(stdout, &shown);
}

static void draw_paths(const checker *tester, const counterexample *found, const scene *bare) {
    query_set history = own_history(&found->failing, found->result.step);
    const query_set *failing = &history;
    const solver oracle = built_in_solver(search_kind.oracle(tester->tested.algorithm, failing));
    const worker_options options = {.timeout = tester->timeout, .keeps_answer = true};
    worker own = {0}, right = {0};
    if (found->result.shows_in_answer && found->failing.map_count == 1)
        answer_once(&own, &tester->tested, failing, options);
    answer_once(&right, &oracle, failing, options);
    if (is_any_angle(failing->rule)
            ? own.answer.waypoint_count > 0 && own.answer.waypoint_count < MOST_DRAWN_MOVES
            : own.answer.length > 0)
        draw_titled("Its path", *bare, &own.answer, failing->rule);
    if (is_sound(&right))
        draw_titled(right.output->answers[failing->count - 1].summary.found ? "A right path"
                                                                            : "There is no path",
                    *bare, &right.answer, failing->rule);
    stop_worker(&own);
    stop_worker(&right);
    clear_query_set(&history);
}

static void draw(const checker *tester, const counterexample *found, const mb_grid *map) {
    const scene bare = scene_of(found, map);
    const bool finds_paths = is_search(tester->tested.algorithm);
    if (map->rows > MOST_DRAWN_ROWS || !fits_terminal(stdout, map))
        return;
    if (finds_paths)
        draw_paths(tester, found, &bare);
    if (!finds_paths || is_any_angle(found->failing.rule))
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
    mb_grid map = map_when_asked(&found->failing, found->result.step);
    describe_query(tester, found, &map);
    describe_history(found);
    const char *stem = unused_stem(algorithm->name, folder);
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
    mb_grid map = map_when_asked(&found->failing, found->result.step);
    describe_query(tester, found, &map);
    mb_grid_destroy(&map);
    printf("\n  Recent mazes alone do not show it: look for static variables or uninitialised "
           "memory.\n  To see it again:\n  %s\n",
           check_command_line(&all));
}
