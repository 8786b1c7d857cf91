#include "compare/runs.h"

#include "compare/run_times.h"
#include "run/folder.h"
#include "run/record.h"
#include "system/failure.h"
#include "system/memory.h"

#include <mazebench/plugin.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    results table;    /* sorted by_case */
    char *folder;     /* NULL for a table that stands alone */
    json_t *record;   /* likewise */
    bool has_digests; /* as every run has from format 2 on */
} stored_run;

static int by_workload(const void *left, const void *right) {
    const result_row *a = left, *b = right;
    const int order = strcmp(a->workload, b->workload);
    return order ? order : (a->moves > b->moves) - (a->moves < b->moves);
}

static int by_case(const void *left, const void *right) {
    const result_row *a = left, *b = right;
    const int order = by_workload(a, b);
    return order ? order : strcmp(a->algorithm, b->algorithm);
}

static const result_row *find_row(const stored_run *run, const result_row *like,
                                  int (*order)(const void *, const void *)) {
    return bsearch(like, run->table.rows, run->table.count, sizeof *like, order);
}

static const result_row *end_of(const stored_run *run) {
    return run->table.rows + run->table.count;
}

char *run_folder_of(const char *path) {
    if (holds_run(path))
        return format_text("%s", path);
    const char *name = basename(path);
    OWNED char *folder = format_text("%.*s.", (int)(name - path), path);
    return strcmp(name, result_layout.file_name) == 0 && holds_run(folder)
               ? format_text("%s", folder)
               : NULL;
}

static bool open_run(const char *path, stored_run *run) {
    if (!read_results(path, &run->table))
        return false;
    if (run->table.count == 0)
        return failure("%s has no rows; give a finished run", path);
    qsort(run->table.rows, run->table.count, sizeof *run->table.rows, by_case);
    for (const result_row *row = run->table.rows; row < end_of(run); row++) {
        if (count_was_rounded(row->count))
            return failure("%s: a spreadsheet rounded the count of %s on %s to %s; give the file "
                           "as the sweep wrote it",
                           path, row->algorithm, row->workload, row->count);
        run->has_digests |= *row->query_digest != '\0';
    }
    run->folder = run_folder_of(path);
    run->record = run->folder ? read_record(run->folder) : NULL;
    return run->record || !run->folder;
}

static void close_run(stored_run *run) {
    free_results(&run->table);
    free(run->folder);
    json_decref(run->record);
}

static bool differ_in(const stored_run *old, const stored_run *new, const char *setting) {
    const json_t *before = json_object_get(json_object_get(old->record, "settings"), setting);
    const json_t *after = json_object_get(json_object_get(new->record, "settings"), setting);
    return old->record && new->record &&before != after && !json_equal(before, after);
}

/* Names a setting that makes the two runs different suites, or is NULL. Other algorithms do not:
 * their rows are new, or have vanished. The suites themselves changed with format 2, so across it
 * only the rows can tell. */
static const char *find_other_setting(const stored_run *old, const stored_run *new) {
    enum { ALWAYS, IN_ONE_FORMAT, WITHOUT_DIGESTS };
    static const struct {
        const char *name;
        int matters;
    } settings[] = {{"seed", ALWAYS},           {"families", IN_ONE_FORMAT},
                    {"sizes", IN_ONE_FORMAT},   {"moves", IN_ONE_FORMAT},
                    {"files", WITHOUT_DIGESTS}, {"cells", WITHOUT_DIGESTS}};
    const int strictness = old->has_digests != new->has_digests ? ALWAYS
                           : old->has_digests                   ? IN_ONE_FORMAT
                                                                : WITHOUT_DIGESTS;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (settings[i].matters <= strictness && differ_in(old, new, settings[i].name))
            return settings[i].name;
    return NULL;
}

static bool check_same_suite(const stored_run *old, const stored_run *new) {
    const char *setting = find_other_setting(old, new);
    if (setting)
        return failure("the runs are not comparable: they differ in their %s; " RENEW_BASELINE,
                       setting);
    for (const result_row *newer = new->table.rows; newer < end_of(new); newer++) {
        const result_row *older = find_row(old, newer, by_workload);
        if (!older && old->has_digests == new->has_digests)
            return failure("the runs are not comparable: only the new one has %s with %" PRIu64
                           " moves; " RENEW_BASELINE,
                           newer->workload, newer->moves);
        if (older && older->seed != newer->seed)
            return failure("the runs are not comparable: their seeds are %" PRIu64 " and %" PRIu64
                           "; sweep with the same --seed",
                           older->seed, newer->seed);
    }
    return true;
}

/* Costs are written with six decimals, and a spreadsheet keeps 15 digits. One step more must show
 * even in the huge totals of terrain, so the margin stays below that. */
static bool are_same_cost(double before, double after) {
    const double margin = fmax(1e-4, fmin(1e-14 * before, 0.5));
    return fabs(before - after) <= margin || (isnan(before) && isnan(after));
}

/* Without digests, the number of queries must tell, or across formats their shortest costs. */
static bool asked_the_same(const result_row *older, const result_row *newer) {
    if (*older->query_digest && *newer->query_digest)
        return strcmp(older->query_digest, newer->query_digest) == 0;
    return older->queries == newer->queries && older->size == newer->size &&
           (*older->query_digest == *newer->query_digest ||
            are_same_cost(older->optimal_cost, newer->optimal_cost));
}

/* A counter's row has no costs, so it goes by the searches beside it too. */
static bool workload_asked_the_same(const stored_run *old, const stored_run *new,
                                    const result_row *older, const result_row *newer) {
    if (!asked_the_same(older, newer))
        return false;
    if (old->has_digests == new->has_digests)
        return true;
    for (const result_row *other = new->table.rows; other < end_of(new); other++) {
        const result_row *before = by_workload(other, newer) ? NULL : find_row(old, other, by_case);
        if (before && before->status == ROW_OK && other->status == ROW_OK &&
            before->queries == other->queries && !asked_the_same(before, other))
            return false;
    }
    return true;
}

static compared_case *add_row(comparison *result, const result_row *row) {
    return add_case(
        result, format_text("%s%s %s", row->algorithm, row->moves == 8 ? "/8" : "", row->workload));
}

static bool has_failed(const result_row *row) {
    return row && row->status != ROW_OK && row->status != ROW_SKIPPED;
}

static void judge_status(const result_row *older, const result_row *newer, compared_case *judged) {
    const bool was_ok = older && older->status == ROW_OK;
    judged->failed = (has_failed(older) ? OLD_FAILED : 0) | (has_failed(newer) ? NEW_FAILED : 0);
    if (newer->status == ROW_OK && !older)
        judged->verdict = CASE_NEW;
    else
        rule_on(judged,
                newer->status == ROW_OK       ? CASE_NEW
                : has_failed(newer) || was_ok ? CASE_BROKEN
                                              : CASE_SKIPPED,
                "status %s, was %s", row_status_names[newer->status],
                older ? row_status_names[older->status] : "absent");
}

/* A format 1 run had an earlier release's searches, which are no baseline for today's work, nor for
 * paths that need not be shortest. */
static bool is_changed_built_in(const result_row *older, const result_row *newer) {
    return !*older->query_digest && *newer->query_digest &&
           strcmp(newer->origin, "built-in") == 0 && strcmp(older->count, newer->count) == 0 &&
           (are_same_cost(older->cost, newer->cost) ? newer->expanded > older->expanded
                                                    : !(row_traits(newer) & MB_OPTIMAL));
}

static void judge_answers(const result_row *older, const result_row *newer, compared_case *judged) {
    judged->old_expanded = older->expanded;
    judged->new_expanded = newer->expanded;
    if (is_changed_built_in(older, newer))
        rule_on(judged, CASE_INCOMPARABLE,
                "this built-in has changed since the release that made the old run");
    else if (!are_same_cost(older->cost, newer->cost))
        rule_on(judged, CASE_BROKEN, "cost %.15g, was %.15g", newer->cost, older->cost);
    else if (strcmp(older->count, newer->count) != 0)
        rule_on(judged, CASE_BROKEN, "count %s, was %s", newer->count, older->count);
    else if (newer->expanded > older->expanded || newer->expanded < older->expanded)
        rule_on(judged, newer->expanded > older->expanded ? CASE_BROKEN : CASE_PASSED,
                "%.0f cells expanded, was %.0f", newer->expanded, older->expanded);
}

static void judge_other_queries(const result_row *older, const result_row *newer,
                                compared_case *judged) {
    if (older->queries == newer->queries)
        rule_on(judged, CASE_INCOMPARABLE, "asked other mazes or queries");
    else
        rule_on(judged, CASE_INCOMPARABLE, "asked %" PRIu64 " queries, was %" PRIu64,
                newer->queries, older->queries);
}

/* Format 1 timed every Catalan and monotone counter on every family, though on most nearly every
 * count is 0. A later sweep leaves out all of them there. */
static bool is_no_longer_timed(const stored_run *new, const result_row *older) {
    if (strcmp(older->kind, kind_names[MB_COUNT_CATALAN]) != 0 &&
        strcmp(older->kind, kind_names[MB_COUNT_MONOTONE]) != 0)
        return false;
    for (const result_row *other = new->table.rows; other < end_of(new); other++)
        if (by_workload(other, older) == 0 && strcmp(other->kind, older->kind) == 0)
            return false;
    return older->source == SOURCE_FAMILY && strcmp(older->family, "open") != 0;
}

static void judge_absence(const stored_run *old, const stored_run *new, const result_row *older,
                          compared_case *judged) {
    const bool crosses_formats = old->has_digests != new->has_digests;
    if (!find_row(new, older, by_workload) && (crosses_formats || differ_in(old, new, "files")))
        rule_on(judged, CASE_INCOMPARABLE, "the new run's suite lacks this workload");
    else if (crosses_formats && new->has_digests && is_no_longer_timed(new, older))
        rule_on(judged, CASE_SKIPPED, "on this family it is now timed only when named");
    else
        rule_on(judged, CASE_BROKEN, "vanished");
}

static bool match_rows(const stored_run *old, const stored_run *new, bool exact_only,
                       comparison *result) {
    OWNED row_pair *timed = NULL;
    size_t timed_count = 0;
    for (const result_row *newer = new->table.rows; newer < end_of(new); newer++) {
        const result_row *older = find_row(old, newer, by_case);
        compared_case *judged = add_row(result, newer);
        if (newer->status == ROW_OK)
            judged->new_ns = (estimate){newer->time_ns, newer->time_low_ns, newer->time_high_ns};
        if (!older || older->status != ROW_OK || newer->status != ROW_OK) {
            judge_status(older, newer, judged);
        } else if (!workload_asked_the_same(old, new, older, newer)) {
            judge_other_queries(older, newer, judged);
        } else {
            judge_answers(older, newer, judged);
            if (!exact_only &&
                old->table.format == new->table.format &&have_comparable_times(older, newer))
                APPEND(timed, timed_count,
                       (row_pair){.older = older, .newer = newer, .case_index = result->count - 1});
        }
    }
    for (const result_row *older = old->table.rows; older < end_of(old); older++)
        if (!find_row(new, older, by_case))
            judge_absence(old, new, older, add_row(result, older));
    if (!pair_query_times(old->folder, new->folder, timed, timed_count))
        return false;
    OWNED char *on_times = exact_only ? format_text("Times are not judged.")
                                      : judge_run_times(timed, timed_count, result);
    result->method =
        format_text("Status, cost, count and cells expanded are compared exactly. %s%s", on_times,
                    count_verdicts(result, CASE_INCOMPARABLE)
                        ? " Incomparable rows are no regression; " RENEW_BASELINE "."
                        : "");
    return true;
}

bool compare_runs(const char *old_path, const char *new_path, bool exact_only, comparison *result) {
    stored_run old = {0}, new = {0};
    const bool compared = open_run(old_path, &old) && open_run(new_path, &new) &&
                          check_same_suite(&old, &new) &&
                          match_rows(&old, &new, exact_only, result);
    close_run(&old);
    close_run(&new);
    return compared;
}
