#include "cli/command.h"
#include "cli/maze_options.h"
#include "cli/rule_options.h"
#include "compare/forms.h"
#include "compare/hyperfine.h"
#include "compare/paired.h"
#include "compare/runs.h"
#include "plan/options.h"
#include "plan/suite.h"
#include "run/stored.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MARKDOWN, JUNIT, BENCHMARK_JSON, JSON, BASELINE, TEXT_FORM_COUNT };

static void (*const printers[BASELINE])(FILE *, const comparison *) = {
    print_comparison_markdown, print_comparison_junit, print_benchmark_json, print_comparison_json};

static const char *form_paths[TEXT_FORM_COUNT], *chart_path, *threshold_text, *risk_text;
static int exact_only;
static const char *seconds_text, *check_text, *timeout_text, *algorithms, *script_words;
static const char **commands;
static sweep_options given;

static struct poptOption build_options[] = {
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

static struct poptOption options[] = {
    {"threshold", 0, POPT_ARG_STRING, &threshold_text, 0,
     "the slowdown to tolerate (the default suits what is compared)", "PERCENT"},
    {"exact", 0, POPT_ARG_NONE, &exact_only, 0, "runs: do not judge times", NULL},
    {"risk", 0, POPT_ARG_STRING, &risk_text, 0,
     "hyperfine files: the chance of a false verdict (1)", "PERCENT"},
    {"chart", 0, POPT_ARG_STRING, &chart_path, 0, "draw the changes as .svg, .pdf or .png", "FILE"},
    {"markdown", 0, POPT_ARG_STRING, &form_paths[MARKDOWN], 0, "write Markdown for a pull request",
     "FILE"},
    {"json", 0, POPT_ARG_STRING, &form_paths[JSON], 0, "write the cases as JSON", "FILE"},
    {"junit", 0, POPT_ARG_STRING, &form_paths[JUNIT], 0, "write JUnit XML", "FILE"},
    {"benchmark-json", 0, POPT_ARG_STRING, &form_paths[BENCHMARK_JSON], 0,
     "write NEW's times for github-action-benchmark", "FILE"},
    {"save-baseline", 0, POPT_ARG_STRING, &form_paths[BASELINE], 0,
     "runs: write NEW's exact columns, to compare later runs with", "FILE"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, build_options, 0, "For plugins and solvers:", NULL},
    POPT_TABLEEND};

typedef enum { RUN, BUILD, HYPERFINE } operand_kind;

static const char *const kind_texts[] = {"a run", "a build", "a hyperfine file"};

static operand_kind kind_of_operand(const char *path) {
    if (is_build(path))
        return BUILD;
    return has_extension(path, ".json") ? HYPERFINE : RUN;
}

static bool check_paths(const char *const *paths, size_t count, operand_kind *kind) {
    if (count < SIDE_COUNT)
        return failure("compare needs OLD NEW, or --solver twice; see 'mazebench compare --help'");
    for (side each = 0; each < SIDE_COUNT; each++)
        if (access(paths[each], R_OK) != 0)
            return failure("cannot read %s: %s; give two runs, two plugins or two hyperfine files",
                           paths[each], strerror(errno));
    const operand_kind other = kind_of_operand(paths[NEW]);
    *kind = kind_of_operand(paths[OLD]);
    if (*kind != other)
        return failure("%s is %s but %s is %s; give two of a kind", paths[OLD], kind_texts[*kind],
                       paths[NEW], kind_texts[other]);
    return *kind == BUILD || count == SIDE_COUNT ||
           failure("compare does not expect '%s': only builds take workloads, and %s is %s",
                   paths[SIDE_COUNT], paths[OLD], kind_texts[*kind]);
}

static bool check_option(const char *name, bool is_given, operand_kind purpose, operand_kind kind) {
    static const char *const plurals[] = {"runs", "builds", "hyperfine files"};
    return !is_given || kind == purpose ||
           failure("--%s is for %s, and OLD is %s; leave it out", name, plurals[purpose],
                   kind_texts[kind]);
}

static bool check_options(operand_kind kind) {
    const char *build_option = first_given(build_options);
    return check_option(build_option, build_option, BUILD, kind) &&
           check_option("risk", risk_text, HYPERFINE, kind) &&
           check_option("exact", exact_only, RUN, kind) &&
           check_option("save-baseline", form_paths[BASELINE], RUN, kind);
}

/* As for a sweep, but the families and sizes stay empty unless the user chose them, since the gate
 * has defaults of its own. A suite's list of algorithms is not used, but must name known ones. */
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
static const char *own_command(const char *const *sources, const char *const *workloads) {
    const char *line = script_words ? script_words : "mazebench compare";
    for (side each = 0; !script_words && each < SIDE_COUNT; each++)
        append_text(&line, " %s%s", commands ? "--solver " : "", shell_word(sources[each]));
    for (; *workloads; workloads++)
        append_text(&line, " %s", shell_word(*workloads));
    append_given_options(&line, build_options);
    return line;
}

static bool compare_given_builds(const char *const *operands, size_t count, comparison *result) {
    if (commands && (!commands[NEW] || commands[SIDE_COUNT]))
        return failure("give --solver twice: the old command, then the new one");
    const char *const *sources = commands ? commands : operands;
    const solver_origin origin = commands ? ORIGIN_EXTERNAL : ORIGIN_PLUGIN;
    const size_t first_workload = commands ? 0 : SIDE_COUNT;
    paired_settings settings = {
        .algorithms = algorithms, .seconds = NAN, .timeout = 5, .check_seconds = NAN};
    result->command = own_command(sources, operands + first_workload);
    return parse_real("--seconds", seconds_text, 0, 86400, &settings.seconds) &&
           parse_real("--check-seconds", check_text, 0.01, 86400, &settings.check_seconds) &&
           parse_real("--timeout", timeout_text, 0.01, 86400, &settings.timeout) &&
           open_build(origin, sources[OLD], &settings.builds[OLD]) &&
           open_build(origin, sources[NEW], &settings.builds[NEW]) &&
           read_workloads(operands + first_workload, count - first_workload, &settings.builds[NEW],
                          &settings.workloads) &&
           compare_builds(&settings, result);
}

static bool compare_operands(const char *const *paths, size_t count, operand_kind kind,
                             comparison *result) {
    double percent = NAN, risk = 100 * INTERVAL_RISK;
    if (!parse_real("--threshold", threshold_text, 0.1, 10000, &percent) ||
        !parse_real("--risk", risk_text, 1e-6, 50, &risk))
        return false;
    result->threshold = percent / 100;
    if (kind == BUILD)
        return compare_given_builds(paths, count, result);
    return kind == RUN ? compare_runs(paths[OLD], paths[NEW], exact_only, result)
                       : compare_hyperfine(paths[OLD], paths[NEW], risk / 100, result);
}

/* Before the long work. A run's table protects the whole of its folder from being replaced. */
static bool open_forms(const char *const *paths, output **files) {
    for (; *paths; paths++) {
        const char *folder = run_folder_of(*paths);
        protect_input(*paths);
        if (folder)
            protect_input(folder);
    }
    for (int form = 0; form < TEXT_FORM_COUNT; form++)
        if (form_paths[form] && !(files[form] = output_open(form_paths[form])))
            return false;
    return !chart_path || can_draw_comparison(chart_path);
}

/* A form that is sent to "-" takes the table's place. */
static bool present(const char *const *paths, comparison *result, output **files) {
    sort_worst_first(result);
    bool wants_table = true;
    for (int form = 0; form < TEXT_FORM_COUNT; form++)
        wants_table &= !files[form] || files[form]->stream != stdout;
    if (wants_table)
        print_comparison(stdout, result);
    for (int form = 0; form < BASELINE; form++) {
        if (!files[form])
            continue;
        printers[form](files[form]->stream, result);
        if (!output_commit(files[form]))
            return false;
    }
    output *baseline = files[BASELINE];
    return (!baseline ||
            (print_baseline(baseline->stream, paths[NEW]) && output_commit(baseline))) &&
           (!chart_path || draw_comparison(chart_path, result));
}

static exit_status conclude(const comparison *result) {
    const case_verdict worst = worst_verdict(result);
    const size_t count = count_verdicts(result, worst);
    if (worst == CASE_INCOMPARABLE)
        return trouble("%zu of %zu cases asked different queries; " RENEW_BASELINE, count,
                       result->count);
    if (worst == CASE_UNDECIDED)
        return trouble(
            "could not decide %zu of %zu cases; measure for longer or on a quieter machine", count,
            result->count);
    if (worst == CASE_SKIPPED)
        return trouble("every case was skipped; the note column of results.csv says why");
    return worst <= CASE_SLOWER ? EXIT_NO : EXIT_DONE;
}

static exit_status run(const char *const *paths, size_t count) {
    operand_kind kind = BUILD;
    comparison result = {0};
    output *files[TEXT_FORM_COUNT] = {NULL};
    const bool is_done = (commands || check_paths(paths, count, &kind)) && check_options(kind) &&
                         open_forms(paths, files) &&
                         compare_operands(paths, count, kind, &result) &&
                         present(paths, &result, files);
    return is_done ? conclude(&result) : EXIT_TROUBLE;
}

const command compare_command = {
    .name = "compare",
    .operands = "OLD NEW [SUITE | MAZE | SCENARIO ...]",
    .summary = "Look for regressions between two runs, plugins, solvers or hyperfine files",
    .most_operands = SIZE_MAX,
    .options = options,
    .run = run};
