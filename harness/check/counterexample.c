#include "check/counterexample.h"

#include "check/steps.h"
#include "execute/reproduce.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/listing.h"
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

static void describe_query(const counterexample *found) {
    const query_set *failing = &found->failing;
    const query_step *asked = &failing->steps[found->result.step];
    const mb_grid *map = map_of(failing, found->result.step);
    printf("  on a %dx%d %s,", map->rows, map->cols, is_terrain(failing) ? "terrain" : "maze");
    describe_end("from", map, asked->start);
    describe_end("to", map, asked->goal);
}

static void describe(const counterexample *found) {
    const query_set *failing = &found->failing;
    describe_query(found);
    if (failing->map_count > 1)
        printf(", as query %zu on %zu mazes\n  That maze alone does not show it: look for what "
               "states share, such as static variables.",
               found->result.step + 1, failing->map_count);
    else if (failing->count > 1)
        printf(", as query %zu of one state", failing->count);
    putchar('\n');
}

static void draw_titled(const char *title, scene shown, const uint8_t *moves, size_t length) {
    shown.moves = moves;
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
    if (own.answer.length > 0)
        draw_titled("Its path", *bare, own.answer.moves, own.answer.length);
    if (is_sound(&right))
        draw_titled(right.output->answers[failing->count - 1].summary.found ? "A right path"
                                                                            : "There is no path",
                    *bare, right.answer.moves, right.answer.length);
    stop_worker(&own);
    stop_worker(&right);
    clear_query_set(&history);
}

static void draw(const checker *tester, const counterexample *found) {
    const query_step *asked = &found->failing.steps[found->result.step];
    const scene bare = {.grid = map_of(&found->failing, found->result.step),
                        .start = asked->start,
                        .goal = asked->goal};
    if (bare.grid->rows > MOST_DRAWN_ROWS || !fits_terminal(stdout, bare.grid))
        return;
    if (is_search(tester->tested.algorithm))
        draw_paths(tester, found, &bare);
    else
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
    describe(found);
    const char *stem = unused_stem(algorithm->name, folder);
    draw(tester, found);
    const char *words =
        make_folder(folder) ? save_set(&found->failing, stem, shell_word(stem)) : NULL;
    if (!words)
        return false;
    repetition failed =
        repetition_of(&found->failing, found->result.step, shell_word(join_text(stem, ".txt")));
    failed.name = algorithm->name;
    failed.solver_option = solver_option(&tester->tested);
    failed.timeout = found->result.status == RAN_TIMEOUT ? tester->timeout : 0;
    const bool solve_shows_it =
        found->failing.count == 1 && found->result.shows_in_answer && is_search(algorithm);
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
    describe_query(found);
    printf("\n  Recent mazes alone do not show it: look for static variables or uninitialised "
           "memory.\n  To see it again:\n  %s\n",
           check_command_line(&all));
}
