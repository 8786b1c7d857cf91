#include "cli/compare_builds.h"

#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "compare/paired.h"
#include "plan/options.h"
#include "plan/suite.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <math.h>

static const char *seconds_text, *check_text, *timeout_text, *algorithms, *script_words;
static const char **commands;
static sweep_options given;

struct poptOption build_options[] = {
    {"solver", 0, POPT_ARG_ARGV, &commands, 0, "twice, in place of OLD and NEW", "COMMAND"},
    {"seconds", 0, POPT_ARG_STRING, &seconds_text, 0,
     "the time allowed for timing (1 a case, and at least 60)", "N"},
    {"check-seconds", 0, POPT_ARG_STRING, &check_text, 0,
     "the time for each algorithm and rule in 'check' (at most 2)", "N"},
    {"timeout", 0, POPT_ARG_STRING, &timeout_text, 0, "what counts as a hang (5)", "SECONDS"},
    {"algorithms", 0, POPT_ARG_STRING, &algorithms, 0, "only these algorithms", "A,B"},
    {"families", 0, POPT_ARG_STRING, &given.families, 0, "these maze families", "A,B"},
    {"sizes", 0, POPT_ARG_STRING, &given.sizes, 0, "these sizes", "33,65"},
    {"unreachable", 0, POPT_ARG_STRING, &given.unreachable, 0,
     "give this share of the random queries no path", "SHARE"},
    {"edits", 0, POPT_ARG_STRING, &given.edits, 0, "change the maps between queries",
     "doors|robot"},
    {"goals", 0, POPT_ARG_STRING, &given.goals, 0, "give each field N random goals", "N"},
    {"repeat-as", 0, POPT_ARG_STRING, &script_words, 0,
     "for a script: what to show as the way to repeat a fault", "COMMAND"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, rule_option_table, 0, NULL, NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, maze_hint_options, 0, NULL, NULL},
    POPT_TABLEEND};

bool are_solvers_given(void) {
    return commands != NULL;
}

static bool open_builds(const char *const *operands, build *builds) {
    if (commands && (!commands[NEW] || commands[SIDE_COUNT]))
        return failure("give --solver twice: the old command, then the new one");
    const char *const *sources = commands ? commands : operands;
    const solver_origin origin = commands ? ORIGIN_EXTERNAL : ORIGIN_PLUGIN;
    return open_build(origin, sources[OLD], &builds[OLD]) &&
           open_build(origin, sources[NEW], &builds[NEW]);
}

/* A suite means what it does to a sweep, where a user's own solvers run whatever it names. */
static bool read_workloads(const char *const *operands, size_t count, const build *subject,
                           sweep_settings *read) {
    if (!given_maze_hints(&given.hints))
        return false;
    given.rule = given_rule();
    bool has_suite = false;
    for (size_t i = 0; i < count; i++)
        has_suite |= is_suite(operands[i]);
    const bool wants_families = given.families || (given.hints.has_costs && count == 0);
    if (wants_families && !has_suite && !given.sizes)
        given.sizes = "129";
    catalog known;
    catalog_open(&known, NULL, NULL);
    for (size_t i = 0; i < subject->solvers.count; i++)
        catalog_add(&known, &subject->solvers.entries[i]);
    if (!settle_workloads(operands, count, &given, &known, read))
        return false;
    read->family_count = wants_families || count ? read->family_count : 0;
    read->size_count = has_suite || given.sizes ? read->size_count : 0;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): tables include tables
static void append_given_options(const char **line, const struct poptOption *table) {
    for (; table->longName || table->arg; table++) {
        const unsigned type = table->argInfo & POPT_ARG_MASK;
        if (type == POPT_ARG_INCLUDE_TABLE)
            append_given_options(line, table->arg);
        else if (type == POPT_ARG_NONE && *(const int *)table->arg)
            append_text(line, " --%s", table->longName);
        else if (type == POPT_ARG_STRING && *(const char **)table->arg &&
                 table->arg != &algorithms && table->arg != &script_words)
            append_text(line, " --%s %s", table->longName, shell_word(*(const char **)table->arg));
    }
}

/* A script's builds are gone when it ends, so its own words stand for them. */
static const char *own_command(const char *const *operands, size_t count) {
    const char *line = script_words ? script_words : "mazebench compare";
    for (side each = 0; !script_words && each < SIDE_COUNT; each++)
        append_text(&line, " %s%s", commands ? "--solver " : "",
                    shell_word((commands ? commands : operands)[each]));
    for (size_t i = commands ? 0 : SIDE_COUNT; i < count; i++)
        append_text(&line, " %s", shell_word(operands[i]));
    append_given_options(&line, build_options);
    return line;
}

bool compare_given_builds(const char *const *operands, size_t count, comparison *result) {
    const size_t sides = commands ? 0 : SIDE_COUNT;
    build builds[SIDE_COUNT] = {{0}};

    paired_settings settings = {
        .algorithms = algorithms, .seconds = NAN, .timeout = 5, .check_seconds = NAN};
    if (!parse_real("--seconds", seconds_text, 0, 86400, &settings.seconds) ||
        !parse_real("--check-seconds", check_text, 0.01, 86400, &settings.check_seconds) ||
        !parse_real("--timeout", timeout_text, 0.01, 86400, &settings.timeout) ||
        !open_builds(operands, builds))
        return false;
    settings.command = own_command(operands, count);
    return read_workloads(operands + sides, count - sides, &builds[NEW], &settings.workloads) &&
           compare_builds(builds, &settings, result);
}
