#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "cli/solver_options.h"
#include "solve/solving.h"
#include "text/values.h"
#include "view/drawing.h"
#include "view/picture.h"
#include "view/summary.h"
#include "workload/workload.h"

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

static const char *usual_search(const query_set *asked, bool wants_textbook) {
    if (is_any_angle(asked->rule))
        return wants_textbook ? "theta-textbook" : "visibility";
    if (has_diagonals(asked->rule) || is_terrain(asked))
        return wants_textbook ? "astar-textbook" : "astar";
    return wants_textbook ? "bfs-textbook" : "bfs";
}

/* Those that are named, or the user's own first search, or else a built-in one that suits the maze:
 * its textbook form if `wants_textbook`. The rule is settled with them. */
static bool choose_solvers(const catalog *all, bool wants_textbook, solved_maze *solved) {
    query_set *asked = &solved->asked;
    const char *names = algorithm_names ? algorithm_names : own_solver(all, is_search);
    catalog chosen = {0};
    if (names && !catalog_select(all, names, &chosen))
        return false;
    const mb_algorithm **algorithms = KEPT_ARRAY(chosen.count, sizeof *algorithms);
    for (size_t i = 0; i < chosen.count; i++)
        algorithms[i] = chosen.entries[i].algorithm;
    if (!settle_rule(given_rule(), 4, algorithms, chosen.count, &asked->rule) ||
        (!names && !catalog_select(all, usual_search(asked, wants_textbook), &chosen)))
        return false;
    for (const solver *entry = chosen.entries; entry < chosen.entries + chosen.count; entry++) {
        const char *name = entry->algorithm->name;
        if (is_field(entry->algorithm))
            return failure("%s makes fields, not paths; use 'mazebench field'", name);
        if (!require_fitness(entry->algorithm, asked))
            return false;
        if (!is_search(entry->algorithm) && (show_text || picture_path || chosen.count > 1))
            return failure("%s counts paths, so there is none to show; choose a search", name);
        APPEND_KEPT(solved->solutions, solved->count, empty_solution(solved, entry));
    }
    return chosen.count == 1 || !show_text ||
           failure("--show takes one algorithm; name one, or give --json");
}

/* A trace or arrows show the solver's own steps, or if it reports none, those of the textbook form
 * that it names. */
static bool choose_traced(const catalog *all, const solved_maze *solved, const solver **traced) {
    const solver *named = *traced = solved->solutions->by;
    if (named->can_watch)
        return true;
    const char *name = named->algorithm->name, *textbook = named->algorithm->textbook;
    *traced = textbook ? catalog_look_up(all, textbook) : NULL;
    if (!*traced || !(*traced)->can_watch || !takes_rule((*traced)->algorithm, solved->asked.rule))
        return failure("%s does not report its steps; choose another --algorithm, or --show path",
                       name);
    fprintf(stderr, "mazebench: %s does not report its steps; these are the steps of %s\n", name,
            textbook);
    return true;
}

static bool choose_display(display *shown) {
    static const char *const names[] = {"path", "arrows", "trace", NULL};
    *shown = wants_json ? SHOW_JSON : SHOW_SUMMARY;
    if (show_text && wants_json)
        return failure("--show and --json each take all of standard output; give one of them");
    return parse_choice("--show", show_text, names, shown);
}

static bool set_up(const char *path, display shown, solved_maze *solved, solve_request *request) {
    catalog all;
    maze *given = &solved->given;
    if (!open_given_solvers(&all) || !parse_rule(given_rule(), &solved->asked.rule) ||
        !parse_real("--timeout", timeout_text, 0.001, 1e6, &request->timeout) ||
        !read_given_maze(path, given))
        return false;
    add_map(&solved->asked, given->grid);
    if (!settle_ends(path, given))
        return false;
    add_query(&solved->asked, given->start, given->goal);
    const bool shows_steps = shown == SHOW_ARROWS || shown == SHOW_TRACE;
    if (!choose_solvers(&all, shows_steps, solved) ||
        !require_rule_fits(path, given, solved->asked.rule))
        return false;
    if (shown == SHOW_ARROWS && is_any_angle(solved->asked.rule))
        return failure("any-angle moves have no arrows; give --picture FILE.png");
    request->trace = shown == SHOW_TRACE ? stdout : NULL;
    if (picture_path)
        request->block = picture_block(picture_path, solved);
    else if (shown == SHOW_SUMMARY && solved->count == 1 && fits_terminal(stdout, &given->grid))
        request->block = 1;
    return !shows_steps || choose_traced(&all, solved, &request->traced);
}

static void print_results(const solved_maze *solved, display shown) {
    const solution *first = solved->solutions;
    if (shown == SHOW_PATH && has_path(first)) {
        first->kind->print(stdout, &first->answer, solved->asked.rule);
        putchar('\n');
    } else if (shown == SHOW_ARROWS) {
        draw_arrows(stdout, &first->drawn, &first->arrows);
    } else if (shown == SHOW_JSON) {
        print_json_summary(stdout, solved);
    } else if (shown == SHOW_SUMMARY) {
        print_summary(stdout, solved);
    }
    fflush(stdout);
}

static exit_status conclude(const solved_maze *solved) {
    const char *reason = NULL, *advice = solved->given.advice;
    bool all_are_sound = true;
    for (const solution *found = solved->solutions; found < solved->solutions + solved->count;
         found++) {
        all_are_sound &= found->is_sound;
        if (!reason && (reason = why_no_path(&solved->given, found)))
            fprintf(stderr, "mazebench: no path: %s%s\n", reason,
                    advice ? join_text("; give ", advice) : "");
        if (verifies && found->is_sound)
            fprintf(stderr, "mazebench: the answer of %s is right\n", found->by->algorithm->name);
    }
    return all_are_sound && (!reason || verifies) ? EXIT_DONE : EXIT_NO;
}

static exit_status solve(const char *const *operands, size_t count) {
    (void)count;
    static solved_maze solved; /* its grid lasts until the program ends */
    display shown;
    solve_request request = {.timeout = 60, .verifies = verifies};
    output *picture = NULL;
    if (!choose_display(&shown) || !set_up(operands[0], shown, &solved, &request) ||
        (picture_path && !(picture = open_picture(picture_path, &solved))))
        return EXIT_TROUBLE;
    const exit_status status = solve_maze(&solved, &request);
    if (status != EXIT_DONE)
        return status;
    if (picture &&
        !(write_picture(picture->stream, picture_path, &solved) && output_commit(picture)))
        return EXIT_TROUBLE;
    print_results(&solved, shown);
    return conclude(&solved);
}

const command solve_command = {.name = "solve",
                               .operands = "MAZE",
                               .summary = "Find a path through a maze, and show how it was found",
                               .least_operands = 1,
                               .most_operands = 1,
                               .options = options,
                               .run = solve};
