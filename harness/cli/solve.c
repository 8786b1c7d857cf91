#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "cli/solver_options.h"
#include "solve/solving.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"
#include "view/drawing.h"

#include "execute/catalog.h"
#include "system/failure.h"
#include "validate/kinds.h"
#include "view/picture.h"
#include "view/summary.h"
#include "workload/workload.h"

#include <string.h>

static const char *algorithm_names, *show_text, *picture_path, *timeout_text;
static int wants_json, verifies;

static struct poptOption options[] = {
    {"algorithm", 0, POPT_ARG_STRING, &algorithm_names, 0,
     "one from 'mazebench list', or several to compare (default: your own first, else bfs, or "
     "astar with 8 moves or costs)",
     "A,B"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, rule_option_table, 0, NULL, NULL},
    {"show", 0, POPT_ARG_STRING, &show_text, 0, "print only this", "path|arrows|trace"},
    {"json", 0, POPT_ARG_NONE, &wants_json, 0, "print JSON", NULL},
    {"picture", 0, POPT_ARG_STRING, &picture_path, 0,
     "draw the searches and their paths; a GIF moves", "FILE.png|FILE.gif"},
    {"verify", 0, POPT_ARG_NONE, &verifies, 0,
     "also check the answer against a textbook algorithm; exit 1 only if it is wrong", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, solver_options, 0, NULL, NULL},
    {"timeout", 0, POPT_ARG_STRING, &timeout_text, 0, "give up on your own solver (default 60)",
     "SECONDS"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_end_options, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, NULL, NULL},
    POPT_TABLEEND};

typedef enum { SHOW_PATH, SHOW_ARROWS, SHOW_TRACE, SHOW_JSON, SHOW_SUMMARY } display;

typedef struct {
    display shown;
    catalog all, chosen;
    const solver *traced; /* for a trace or arrows */
    output *picture;
    maze given;
    query_set asked; /* which owns the maze's grid */
    solve_request request;
    solved_maze solved;
} job;

static const char *own_search(const catalog *all) {
    for (const solver *entry = all->entries; entry < all->entries + all->count; entry++)
        if (entry->origin != ORIGIN_BUILT_IN && is_search(entry->algorithm))
            return entry->algorithm->name;
    return NULL;
}

static const char *usual_search(const query_set *asked, bool wants_textbook) {
    if (is_any_angle(asked->rule))
        return wants_textbook ? "theta-textbook" : "visibility";
    if (has_diagonals(asked->rule) || is_terrain(asked))
        return wants_textbook ? "astar-textbook" : "astar";
    return wants_textbook ? "bfs-textbook" : "bfs";
}

/* Those that are named, or the user's own first search, or else a built-in one that suits the maze:
 * its textbook form if `wants_textbook`. The rule is settled with them. */
static bool choose_solvers(const catalog *all, query_set *asked, bool wants_textbook,
                           catalog *chosen) {
    const char *names = algorithm_names ? algorithm_names : own_search(all);
    if (names && !catalog_select(all, names, chosen))
        return false;
    const mb_algorithm **algorithms = KEPT_ARRAY(chosen->count, sizeof *algorithms);
    for (size_t i = 0; i < chosen->count; i++)
        algorithms[i] = chosen->entries[i].algorithm;
    if (!settle_rule(given_rule(), 4, algorithms, chosen->count, &asked->rule) ||
        (!names && !catalog_select(all, usual_search(asked, wants_textbook), chosen)))
        return false;
    for (const solver *entry = chosen->entries; entry < chosen->entries + chosen->count; entry++) {
        if (is_field(entry->algorithm))
            return failure("%s makes fields, not paths; use 'mazebench field'",
                           entry->algorithm->name);
        if (!require_fitness(entry->algorithm, asked))
            return false;
    }
    return true;
}

/* Whose steps a trace or arrows show: the solver's own, or if it reports none, those of the
 * textbook form that it names. NULL on failure. */
static const solver *solver_to_trace(const catalog *all, const solver *chosen, movement_rule rule) {
    if (chosen->can_watch)
        return chosen;
    const char *textbook = chosen->algorithm->textbook;
    const solver *plain = textbook ? catalog_find(all, textbook) : NULL;
    if (plain && plain->can_watch && takes_rule(plain->algorithm, rule))
        return plain;
    record_failure("%s does not report its steps; choose another --algorithm, or --show path",
                   chosen->algorithm->name);
    return NULL;
}

static bool choose_display(display *shown) {
    static const char *const names[] = {"path", "arrows", "trace"};
    *shown = wants_json ? SHOW_JSON : SHOW_SUMMARY;
    if (!show_text)
        return true;
    if (wants_json)
        return failure("--show and --json each take all of standard output; give one of them");
    for (*shown = SHOW_PATH; *shown < COUNT_OF(names); ++*shown)
        if (strcmp(show_text, names[*shown]) == 0)
            return true;
    return failure("--show must be path, arrows or trace, not '%s'", show_text);
}

static bool shows_search(const job *task) {
    return task->shown == SHOW_ARROWS || task->shown == SHOW_TRACE;
}

static bool check_display(job *task) {
    const catalog *chosen = &task->chosen;
    if (chosen->count > 1 && show_text)
        return failure("--show takes one algorithm; name one, or give --json");
    for (const solver *entry = chosen->entries; entry < chosen->entries + chosen->count; entry++)
        if (!is_search(entry->algorithm) && (show_text || picture_path || chosen->count > 1))
            return failure("%s counts paths, so there is none to show; choose a search",
                           entry->algorithm->name);
    if (task->shown == SHOW_ARROWS && is_any_angle(task->asked.rule))
        return failure("any-angle moves have no arrows; give --picture FILE.png");
    return !shows_search(task) ||
           (task->traced = solver_to_trace(&task->all, chosen->entries, task->asked.rule));
}

static bool set_up(const char *path, job *task) {
    if (!open_given_solvers(&task->all) || !parse_rule(given_rule(), &task->asked.rule) ||
        !parse_real("--timeout", timeout_text, 0.001, 1e6, &task->request.timeout) ||
        !choose_display(&task->shown) || !read_given_maze(path, &task->given))
        return false;
    add_map(&task->asked, task->given.grid);
    if (!settle_ends(path, &task->given))
        return false;
    add_query(&task->asked, task->given.start, task->given.goal);
    if (!choose_solvers(&task->all, &task->asked, shows_search(task), &task->chosen) ||
        !require_rule_fits(path, &task->given, task->asked.rule) || !check_display(task))
        return false;
    const size_t count = task->chosen.count;
    task->request.is_timed = count > 1;
    task->solved =
        (solved_maze){&task->given, task->asked.rule, KEPT_ARRAY(count, sizeof(solution)), count};
    return !picture_path ||
           (check_picture_name(picture_path, count) && (task->picture = output_open(picture_path)));
}

/* A picture shows a solver's own steps or none. */
static exit_status watch(job *task, const solver *entry, solution *found) {
    const mb_grid *grid = &task->given.grid;
    const bool is_drawn =
        task->shown == SHOW_SUMMARY && task->solved.count == 1 && fits_terminal(stdout, grid);
    search_recorder recorder = {&task->given, .trace = task->shown == SHOW_TRACE ? stdout : NULL};
    if (task->shown == SHOW_ARROWS)
        open_arrow_map(grid, recorder.arrows = &found->arrows);
    if (entry->can_watch && (picture_path || is_drawn))
        open_exploration(grid,
                         picture_path ? picture_blocks(picture_path, &task->solved) : MB_MAX_SIDE,
                         recorder.explored = &found->explored);
    if (task->traced && !entry->can_watch)
        fprintf(stderr, "mazebench: %s does not report its steps; these are the steps of %s\n",
                entry->algorithm->name, task->traced->algorithm->name);
    if (!task->traced && !recorder.explored)
        return EXIT_DONE;
    return watch_search(&task->request, task->traced ? task->traced : entry, &recorder, found);
}

static exit_status run_solver(job *task, const solver *entry, solution *found) {
    const exit_status status = find_solution(&task->request, entry, found);
    return status == EXIT_DONE ? watch(task, entry, found) : status;
}

static bool save_picture(job *task) {
    if (!write_picture(task->picture->stream, picture_path, &task->solved))
        return false;
    output *drawn = task->picture;
    task->picture = NULL;
    return output_commit(drawn);
}

static void print_results(const job *task) {
    const solution *first = task->solved.solutions;
    if (task->shown == SHOW_PATH && has_path(first)) {
        first->kind->print(stdout, &first->shown, task->asked.rule);
        putchar('\n');
    } else if (task->shown == SHOW_ARROWS) {
        const scene shown = scene_of(&task->given, first);
        draw_arrows(stdout, &shown, &first->arrows);
    } else if (task->shown == SHOW_JSON) {
        print_json_summary(stdout, &task->solved);
    } else if (task->shown == SHOW_SUMMARY) {
        print_summary(stdout, &task->solved);
    }
    fflush(stdout);
}

static exit_status conclude(const solved_maze *solved) {
    const char *reason = NULL;
    const char *advice = solved->given->advice;
    bool all_are_sound = true;
    for (const solution *found = solved->solutions; found < solved->solutions + solved->count;
         found++) {
        all_are_sound &= found->is_sound;
        if (!reason && (reason = why_no_path(solved->given, found)))
            fprintf(stderr, "mazebench: no path: %s%s%s\n", reason, advice ? "; give " : "",
                    advice ? advice : "");
        if (verifies && found->is_sound)
            fprintf(stderr, "mazebench: the answer of %s is right\n", found->algorithm->name);
    }
    return all_are_sound && (!reason || verifies) ? EXIT_DONE : EXIT_NO;
}

/* Among several solvers, one at fault costs only its own row. */
static exit_status run_job(job *task) {
    for (size_t i = 0; i < task->solved.count; i++) {
        const exit_status status =
            run_solver(task, &task->chosen.entries[i], &task->solved.solutions[i]);
        if (status == EXIT_TROUBLE || (status == EXIT_NO && task->solved.count == 1))
            return status;
    }
    if (task->picture && !save_picture(task))
        return EXIT_TROUBLE;
    print_results(task);
    return conclude(&task->solved);
}

static exit_status solve(const char *const *operands, size_t count) {
    (void)count;
    job task = {.request = {&task.given, &task.asked, .timeout = 60, .verifies = verifies}};
    const exit_status status = set_up(operands[0], &task) ? run_job(&task) : EXIT_TROUBLE;
    clear_query_set(&task.asked);
    output_discard(task.picture);
    return status;
}

const command solve_command = {.name = "solve",
                               .operands = "MAZE",
                               .summary = "Find a path through a maze, and show how it was found",
                               .least_operands = 1,
                               .most_operands = 1,
                               .options = options,
                               .run = solve};
