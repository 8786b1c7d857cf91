#include "check/check.h"
#include "check/given.h"
#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "cli/solver_options.h"
#include "system/memory.h"
#include "text/values.h"

enum { MOST_MAZES = 100000 };

static const char *names, *seed_text, *timeout_text, *out_folder, *queries_path;
static const char **query_texts;
static int is_thorough, stops_at_fault;

static struct poptOption options[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, solver_options, 0, NULL, NULL},
    {"algorithms", 0, POPT_ARG_STRING, &names, 0, "which to check (default: your own, or else all)",
     "A,B"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, rule_option_table, 0, NULL, NULL},
    {"seed", 0, POPT_ARG_STRING, &seed_text, 0, "for the random mazes and ends (default 1)", "N"},
    {"thorough", 0, POPT_ARG_NONE, &is_thorough, 0,
     "ask all ends on every 4x4 grid, ten times the random mazes, and larger ones", NULL},
    {"fail-fast", 0, POPT_ARG_NONE, &stops_at_fault, 0, "stop at each algorithm's first fault",
     NULL},
    {"timeout", 0, POPT_ARG_STRING, &timeout_text, 0,
     "when one query counts as a hang (default 2, more for a large MAZE or a --solver)", "SECONDS"},
    {"out", 0, POPT_ARG_STRING, &out_folder, 0,
     "where failing mazes go (default results/counterexamples)", "DIR"},
    {"query", 0, POPT_ARG_ARGV, &query_texts, 0,
     "ask this of MAZE, or of the Nth, in place of random ends; may be repeated",
     "[N/]ROW,COL:ROW,COL[:TIMES]"},
    {"queries", 0, POPT_ARG_STRING, &queries_path, 0, "the same, with one a line", "FILE"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, NULL, NULL},
    POPT_TABLEEND};

static bool read_given_set(const char *const *paths, size_t count, query_set *set) {
    if (count == 0)
        return (!query_texts && !queries_path) || failure("--query needs a MAZE to ask it of");
    maze *mazes = KEPT_ARRAY(count, sizeof *mazes);
    for (size_t i = 0; i < count; i++) {
        if (!read_given_maze(paths[i], &mazes[i]))
            return false;
        add_map(set, mazes[i].grid);
    }
    return add_given_steps(query_texts, queries_path, mazes, set);
}

static bool read_request(check_request *asked) {
    maze_hints hints;
    if (!given_maze_hints(&hints))
        return false;
    *asked = (check_request){
        .plan = {.choice = {.seed = 1, .thorough = is_thorough}, .only_terrain = hints.has_costs},
        .rule = given_rule(),
        .stops_at_fault = stops_at_fault,
        .folder = out_folder ? out_folder : "results/counterexamples"};
    return parse_rule(given_rule(), &asked->plan.choice.asked.rule) &&
           parse_whole("--seed", seed_text, 0, UINT64_MAX, &asked->plan.choice.seed) &&
           parse_real("--timeout", timeout_text, 0.05, 1e6, &asked->timeout);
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
    query_set given = {0};
    catalog all, chosen = {0};
    const bool is_ready = read_request(&asked) && read_given_set(operands, count, &given) &&
                          open_given_solvers(&all) &&
                          choose_checked(&all, asked.plan.only_terrain, &chosen);
    asked.plan.choice.given = count ? &given : NULL;
    const exit_status status = is_ready ? check_solvers(&asked, &chosen) : EXIT_TROUBLE;
    clear_query_set(&given);
    return status;
}

const command check_command = {.name = "check",
                               .operands = "[MAZE...]",
                               .summary = "Test algorithms, and shrink any maze that they fail on",
                               .most_operands = MOST_MAZES,
                               .options = options,
                               .run = check};
