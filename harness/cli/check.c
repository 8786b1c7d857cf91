#include "check/check.h"
#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/solver_options.h"
#include "system/memory.h"
#include "text/values.h"

#include <string.h>

enum { MOST_REPEATS = 1000000 };

static const char *names, *moves_text, *seed_text, *timeout_text, *out_folder;
static const char **query_texts;
static int is_thorough;

static struct poptOption options[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, solver_options, 0, NULL, NULL},
    {"algorithms", 0, POPT_ARG_STRING, &names, 0, "which to check (default: your own, or else all)",
     "A,B"},
    {"moves", 0, POPT_ARG_STRING, &moves_text, 0, "default: whichever each algorithm takes", "4|8"},
    {"seed", 0, POPT_ARG_STRING, &seed_text, 0, "for the random mazes and ends (default 1)", "N"},
    {"thorough", 0, POPT_ARG_NONE, &is_thorough, 0,
     "ask all ends on every 4x4 grid, and ten times the random mazes", NULL},
    {"timeout", 0, POPT_ARG_STRING, &timeout_text, 0,
     "when one query counts as a hang (default 2, more for a large MAZE or a --solver)", "SECONDS"},
    {"out", 0, POPT_ARG_STRING, &out_folder, 0,
     "where failing mazes go (default results/counterexamples)", "DIR"},
    {"query", 0, POPT_ARG_ARGV, &query_texts, 0,
     "ask this of MAZE, in place of random ends; may be repeated", "ROW,COL:ROW,COL[:TIMES]"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, NULL, NULL},
    POPT_TABLEEND};

static bool take_cell(char **rest, const maze *given, mb_cell *cell) {
    const char *text = strsep(rest, ":");
    if (!text || !parse_cell("", text, cell) || cell->row >= user_size(given).row ||
        cell->col >= user_size(given).col)
        return false;
    *cell = to_grid_cell(given, *cell);
    return true;
}

static bool parse_query(const char *text, const maze *given, query_set *set) {
    char *rest = copy_text(text);
    mb_cell start, goal;
    uint64_t repeats = 1;
    if (!take_cell(&rest, given, &start) || !take_cell(&rest, given, &goal) ||
        !parse_whole("", rest, 1, MOST_REPEATS, &repeats))
        return failure("--query must be ROW,COL:ROW,COL within the %dx%d maze, then perhaps :TIMES "
                       "up to %d, not '%s'",
                       user_size(given).row, user_size(given).col, MOST_REPEATS, text);
    while (repeats-- > 0)
        add_query(set, start, goal);
    return true;
}

static bool read_given_case(const char *path, query_set *set) {
    if (!path)
        return !query_texts || failure("--query needs a MAZE to ask it of");
    maze given;
    if (!read_given_maze(path, &given))
        return false;
    add_map(set, given.grid);
    for (const char **text = query_texts; text && *text; text++)
        if (!parse_query(*text, &given, set))
            return false;
    return true;
}

static bool read_request(const char *maze_path, check_request *asked) {
    maze_hints hints;
    if (!given_maze_hints(&hints))
        return false;
    *asked = (check_request){
        .plan = {.choice = {.seed = 1, .thorough = is_thorough}, .only_terrain = hints.has_costs},
        .folder = out_folder ? out_folder : "results/counterexamples"};
    return parse_moves(moves_text, &asked->plan.choice.asked.rule) &&
           parse_whole("--seed", seed_text, 0, UINT64_MAX, &asked->plan.choice.seed) &&
           parse_real("--timeout", timeout_text, 0.05, 1e6, &asked->timeout) &&
           read_given_case(maze_path, &asked->given);
}

/* The user's own solvers stand last. */
static bool choose_checked(const catalog *all, bool on_terrain, catalog *chosen) {
    if (names)
        return catalog_select(all, names, chosen);
    const bool has_own = all->entries[all->count - 1].origin != ORIGIN_BUILT_IN;
    for (const solver *entry = all->entries; entry < all->entries + all->count; entry++)
        if (has_own ? entry->origin != ORIGIN_BUILT_IN
                    : !on_terrain || entry->algorithm->traits & MB_COSTS)
            catalog_add(chosen, entry);
    return true;
}

static exit_status check(const char *const *operands, size_t count) {
    check_request asked = {0};
    catalog all, chosen = {0};
    const bool is_ready = read_request(count ? *operands : NULL, &asked) &&
                          open_given_solvers(&all) &&
                          choose_checked(&all, asked.plan.only_terrain, &chosen);
    const exit_status status = is_ready ? check_solvers(&asked, &chosen) : EXIT_TROUBLE;
    clear_query_set(&asked.given);
    return status;
}

const command check_command = {.name = "check",
                               .operands = "[MAZE]",
                               .summary = "Test algorithms, and shrink any maze that they fail on",
                               .most_operands = 1,
                               .options = options,
                               .run = check};
