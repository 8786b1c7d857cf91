#include "cli/command.h"
#include "cli/compare_builds.h"
#include "compare/builds.h"
#include "compare/hyperfine.h"
#include "compare/json.h"
#include "compare/presentation.h"
#include "compare/runs.h"
#include "run/stored.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MARKDOWN, JUNIT, BENCHMARK_JSON, JSON, BASELINE, TEXT_FORM_COUNT };

static void (*const printers[BASELINE])(FILE *, const comparison *) = {
    print_comparison_markdown, print_comparison_junit, print_benchmark_json, print_comparison_json};

static const char *form_paths[TEXT_FORM_COUNT], *chart_path;
static const char *threshold_text, *risk_text;
static int exact_only;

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
    return is_build(path) ? BUILD : fnmatch("*.json", path, FNM_CASEFOLD) == 0 ? HYPERFINE : RUN;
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

static bool check_options(operand_kind kind) {
    const char *build_option = first_given(build_options);
    const struct {
        const char *name, *purpose;
        bool is_misplaced;
    } limited[] = {{build_option, "builds", build_option && kind != BUILD},
                   {"risk", "hyperfine files", risk_text && kind != HYPERFINE},
                   {"exact", "runs", exact_only && kind != RUN},
                   {"save-baseline", "runs", form_paths[BASELINE] && kind != RUN}};
    for (size_t i = 0; i < COUNT_OF(limited); i++)
        if (limited[i].is_misplaced)
            return failure("--%s is for %s, and OLD is %s; leave it out", limited[i].name,
                           limited[i].purpose, kind_texts[kind]);
    return true;
}

static bool compare_operands(const char *const *paths, size_t count, operand_kind kind,
                             comparison *result) {
    double percent = NAN, risk = 100 * INTERVAL_RISK;
    if (!parse_real("--threshold", threshold_text, 0.1, 10000, &percent) ||
        !parse_real("--risk", risk_text, 1e-6, 50, &risk))
        return false;
    result->threshold = percent / 100;
    return kind == BUILD       ? compare_given_builds(paths, count, result)
           : kind == HYPERFINE ? compare_hyperfine(paths[OLD], paths[NEW], risk / 100, result)
                               : compare_runs(paths[OLD], paths[NEW], exact_only, result);
}

/* A run's table stands for the whole of its run. */
static void protect_operand(const char *path) {
    const char *folder = run_folder_of(path);
    protect_input(path);
    if (folder)
        protect_input(folder);
}

/* Before the long work. */
static bool open_forms(const char *const *paths, output **files) {
    for (; *paths; paths++)
        protect_operand(*paths);
    for (int form = 0; form < TEXT_FORM_COUNT; form++) {
        files[form] = form_paths[form] ? output_open(form_paths[form]) : NULL;
        if (form_paths[form] && !files[form])
            return false;
    }
    return !chart_path || can_draw_comparison(chart_path);
}

/* A form that is sent to "-" takes the table's place. */
static bool present(const char *new_path, comparison *result, output **files) {
    sort_worst_first(result);
    bool wants_table = true;
    for (int form = 0; form < TEXT_FORM_COUNT; form++)
        wants_table &= !files[form] || files[form]->stream != stdout;
    if (wants_table)
        print_comparison(stdout, result);
    for (int form = 0; form < TEXT_FORM_COUNT; form++) {
        output *file = files[form];
        if (!file)
            continue;
        if (form != BASELINE)
            printers[form](file->stream, result);
        else if (!print_baseline(file->stream, new_path))
            return false;
        files[form] = NULL;
        if (!output_commit(file))
            return false;
    }
    return !chart_path || draw_comparison(chart_path, result);
}

static exit_status conclude(const comparison *result) {
    if (count_regressions(result))
        return EXIT_NO;
    const size_t undecided = count_verdicts(result, CASE_UNDECIDED);
    const size_t incomparable = count_verdicts(result, CASE_INCOMPARABLE);
    if (incomparable)
        return trouble("%zu of %zu cases asked different queries; " RENEW_BASELINE, incomparable,
                       result->count);
    if (undecided)
        return trouble(
            "could not decide %zu of %zu cases; measure for longer or on a quieter machine",
            undecided, result->count);
    if (count_verdicts(result, CASE_SKIPPED) == result->count)
        return trouble("every case was skipped; the note column of results.csv says why");
    return EXIT_DONE;
}

static exit_status run(const char *const *paths, size_t count) {
    operand_kind kind = BUILD;
    comparison result = {0};
    output *files[TEXT_FORM_COUNT] = {NULL};
    const bool is_done = (are_solvers_given() || check_paths(paths, count, &kind)) &&
                         check_options(kind) && open_forms(paths, files) &&
                         compare_operands(paths, count, kind, &result) &&
                         present(kind == RUN ? paths[NEW] : NULL, &result, files);
    const exit_status status = is_done ? conclude(&result) : EXIT_TROUBLE;
    for (int form = 0; form < TEXT_FORM_COUNT; form++)
        output_discard(files[form]);
    return status;
}

const command compare_command = {
    .name = "compare",
    .operands = "OLD NEW [SUITE | MAZE | SCENARIO ...]",
    .summary = "Look for regressions between two runs, plugins, solvers or hyperfine files",
    .most_operands = SIZE_MAX,
    .options = options,
    .run = run};
