#include "sweep/sweep.h"
#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "cli/solver_options.h"
#include "plan/options.h"
#include "run/folder.h"
#include "run/record.h"
#include "sweep/summary.h"
#include "system/memory.h"
#include "text/values.h"

#include <string.h>

static sweep_options given;
static const char *out, *shard_text;
static int wants_resume;

static struct poptOption options[] = {
    {"families", 0, POPT_ARG_STRING, &given.families, 0, "maze families, as in prim,random:0.3",
     "A,B"},
    {"sizes", 0, POPT_ARG_STRING, &given.sizes, 0, "sides or ROWSxCOLS", "33,65"},
    {"algorithms", 0, POPT_ARG_STRING, &given.algorithms, 0, "algorithms (default: all that apply)",
     "A,B"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, rule_option_table, 0, NULL, NULL},
    {"seed", 0, POPT_ARG_STRING, &given.seed, 0, "seed of the mazes (default: 1)", "N"},
    {"mazes", 0, POPT_ARG_STRING, &given.mazes, 0,
     "how many of each family and size (default: the suite's)", "N"},
    {"queries", 0, POPT_ARG_STRING, &given.queries, 0,
     "ask N random queries of each maze, or N of a scenario's", "N"},
    {"unreachable", 0, POPT_ARG_STRING, &given.unreachable, 0,
     "give this share of the random queries no path, as in 0.1", "SHARE"},
    {"edits", 0, POPT_ARG_STRING, &given.edits, 0, "change the maps between queries",
     "doors|robot"},
    {"goals", 0, POPT_ARG_STRING, &given.goals, 0, "time fields with N random goals each", "N"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_end_options, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, solver_options, 0, NULL, NULL},
    {"out", 0, POPT_ARG_STRING, &out, 0, "the run's folder (default: a new one under results/)",
     "DIR"},
    {"timeout", 0, POPT_ARG_STRING, &given.timeout, 0,
     "limit for one query (default: 10, plus 1 per million cells)", "SECONDS"},
    {"prepare-timeout", 0, POPT_ARG_STRING, &given.prepare_timeout, 0,
     "limit for preprocessing one map (default: 600)", "SECONDS"},
    {"resume", 0, POPT_ARG_NONE, &wants_resume, 0, "finish the run in --out", NULL},
    {"shard", 0, POPT_ARG_STRING, &shard_text, 0, "run only share I of N, for 'merge' to join",
     "I/N"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, "Reading maze files:", NULL},
    POPT_TABLEEND};

static bool parse_shard(const char *text, shard_choice *shard) {
    *shard = (shard_choice){0};
    if (!text)
        return true;
    char *count = copy_text(text);
    const char *index = strsep(&count, "/");
    return (count && parse_whole("", count, 1, MOST_SHARDS, &shard->count) &&
            parse_whole("", index, 1, shard->count, &shard->index)) ||
           failure("--shard is I/N, with I from 1 to N and N at most %d, not '%s'", MOST_SHARDS,
                   text);
}

static exit_status sweep_into_folder(const sweep_plan *plan, shard_choice shard) {
    const char *folder = out ? out : make_new_folder();
    if (!claim_folder(folder))
        return EXIT_TROUBLE;
    if (holds_run(folder) && !wants_resume)
        return trouble(
            "%s holds a run already; choose a new folder, or finish that run with --resume", out);
    results rows = {0};
    return run_sweep(plan, shard, folder, &rows) ? conclude_run(folder, &rows) : EXIT_TROUBLE;
}

static exit_status run(const char *const *operands, size_t count) {
    shard_choice shard;
    if (wants_resume && !out)
        return trouble("--resume needs the run's folder; add --out DIR");
    if (!parse_shard(shard_text, &shard) || !given_maze_hints(&given.hints))
        return EXIT_TROUBLE;
    given.rule = given_rule();
    catalog all;
    sweep_settings settings = {0};
    sweep_plan plan = {0};
    const bool is_planned = open_given_solvers(&all) &&
                            settle_settings(operands, count, &given, &all, &settings) &&
                            make_plan(&settings, shard.count ? shard.count : 1, &plan);
    return is_planned ? sweep_into_folder(&plan, shard) : EXIT_TROUBLE;
}

const command sweep_command = {
    .name = "sweep",
    .operands = "[SUITE | MAZE | SCENARIO ...]",
    .summary = "Time, validate and chart algorithms on mazes",
    .most_operands = SIZE_MAX,
    .options = options,
    .run = run,
};
