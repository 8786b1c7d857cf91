#include "compare/runs.h"

#include "compare/comparison.h"
#include "run/record.h"
#include "run/results.h"
#include "run/stored.h"
#include "system/failure.h"
#include "system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    stored_run stored;
    result_index rows;
} compared_run;

static bool open_compared_run(const char *path, bool wants_times, compared_run *run) {
    const results *table = &run->stored.table;
    if (!open_run(path, &run->stored) ||
        !check_counts(path, table, "give the file as the sweep wrote it") ||
        (wants_times && !read_details(&run->stored)))
        return false;
    run->rows = index_results(table);
    return table->count > 0 || failure("%s has no rows; give a finished run", path);
}

static bool differ_in(const compared_run *old, const compared_run *new, const char *setting) {
    return old->stored.record &&
           new->stored.record &&differ_in_setting(old->stored.record, new->stored.record, setting);
}

/* Other algorithms do not make another suite: their rows are new, or have vanished. */
static bool check_same_suite(compared_run *old, const compared_run *new) {
    static const char *const settings[] = {"seed", "families", "sizes", "moves"};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (differ_in(old, new, settings[i]))
            return failure("the runs are not comparable: they differ in their %s; " RENEW_BASELINE,
                           settings[i]);
    for (size_t i = 0; i < new->rows.count; i++) {
        const result_row *newer = new->rows.sorted[i],
                         *older = find_result(&old->rows, newer->workload, NULL);
        if (!older || !is_same_rule(row_rule(older), row_rule(newer)))
            return failure(
                "the runs are not comparable: only the new one has %s with %s; " RENEW_BASELINE,
                newer->workload, rule_name(row_rule(newer)));
        if (older->seed != newer->seed)
            return failure("the runs are not comparable: their seeds are %" PRIu64 " and %" PRIu64
                           "; sweep with the same --seed",
                           older->seed, newer->seed);
    }
    return true;
}

/* Costs are written with six decimals, and a spreadsheet keeps 15 digits. One move more must show
 * even in the huge totals of terrain, so the margin stays below that. A field's costs are exact
 * only to 12 digits. */
static bool are_same_cost(const result_row *row, double before, double after) {
    const double margin =
        fmax(1e-4, row_kind(row)->gives_field ? 2e-12 * before : fmin(1e-14 * before, 0.5));
    return fabs(before - after) <= margin || (isnan(before) && isnan(after));
}

/* A table without digests tells only how many queries there were, and what they cost at best. */
static bool asked_other_queries(const result_row *older, const result_row *newer) {
    if (older->status != RAN_OK || newer->status != RAN_OK)
        return false;
    if (*older->query_digest && *newer->query_digest)
        return strcmp(older->query_digest, newer->query_digest) != 0;
    return older->queries != newer->queries || older->size != newer->size ||
           (older->kind == newer->kind &&
            !are_same_cost(older, older->optimal_cost, newer->optimal_cost));
}

static compared_case *add_row(comparison *result, const result_row *row) {
    return add_case(
        result, format_text("%s%s %s", row->algorithm, rule_suffix(row_rule(row)), row->workload));
}

static bool has_failed(const result_row *row) {
    return row && row->status != RAN_OK && row->status != RAN_SKIPPED;
}

static void judge_status(const result_row *older, const result_row *newer, compared_case *judged) {
    const bool was_ok = older && older->status == RAN_OK;
    judged->failed = (has_failed(older) ? OLD_FAILED : 0) | (has_failed(newer) ? NEW_FAILED : 0);
    judged->verdict = newer->status == RAN_OK       ? CASE_NEW
                      : has_failed(newer) || was_ok ? CASE_BROKEN
                                                    : CASE_SKIPPED;
    if (older || newer->status != RAN_OK)
        judged->note = format_text("status %s, was %s", status_names[newer->status],
                                   older ? status_names[older->status] : "absent");
}

static void judge_totals(const result_row *older, const result_row *newer, compared_case *judged) {
    judged->old_expanded = older->expanded;
    judged->new_expanded = newer->expanded;
    if (!are_same_cost(older, older->cost, newer->cost))
        rule_on(judged, CASE_BROKEN, "cost %.15g, was %.15g", newer->cost, older->cost);
    else if (strcmp(older->count, newer->count) != 0)
        rule_on(judged, CASE_BROKEN, "count %s, was %s", newer->count, older->count);
    else if (newer->expanded > older->expanded || newer->expanded < older->expanded)
        rule_on(judged, newer->expanded > older->expanded ? CASE_BROKEN : CASE_PASSED,
                "%.0f cells expanded, was %.0f", newer->expanded, older->expanded);
}

/* Returns whether the two rows asked the same and both got through it. */
static bool judge_row(const result_row *older, const result_row *newer, compared_case *judged) {
    if (newer->status == RAN_OK)
        judged->new_ns = row_time(newer);
    if (!older || older->status != RAN_OK || newer->status != RAN_OK) {
        judge_status(older, newer, judged);
        return false;
    }
    if (!asked_other_queries(older, newer))
        judge_totals(older, newer, judged);
    else if (older->queries == newer->queries)
        rule_on(judged, CASE_INCOMPARABLE, "asked other mazes or queries");
    else
        rule_on(judged, CASE_INCOMPARABLE, "asked %" PRIu64 " queries, was %" PRIu64,
                newer->queries, older->queries);
    return judged->verdict != CASE_INCOMPARABLE;
}

static void judge_absence(const compared_run *old, compared_run *new, const result_row *older,
                          compared_case *judged) {
    const result_row *other = find_result(&new->rows, older->workload, NULL);
    if (other ? asked_other_queries(older, other) : differ_in(old, new, "files"))
        rule_on(judged, CASE_INCOMPARABLE, "the new run's suite lacks this workload");
    else
        rule_on(judged, CASE_BROKEN, "vanished");
}

typedef struct {
    const result_row *older, *newer;
    size_t case_index; /* in the comparison */
} row_pair;

/* Above the spread between sweeps of one build, as measured in docs/regressions.md. The median of
 * an algorithm's rows strays less than one row, and gets this share of the threshold. */
#define ROW_THRESHOLD 1.0
#define OVERALL_SHARE 0.3

/* Both were timed on the same CPU and instruction set. */
static bool have_comparable_times(const result_row *older, const result_row *newer) {
    return older->status == RAN_OK && newer->status == RAN_OK && older->time_ns > 0 &&
           newer->time_ns > 0 && *older->cpu && strcmp(older->cpu, newer->cpu) == 0 &&
           strcmp(older->isa, newer->isa) == 0;
}

/* Such an interval mostly shows how the mazes differ, which tells nothing here: both runs had the
 * same ones. */
static bool covers_more_than_the_clock(const row_pair *pair) {
    return pair->older->interval != INTERVAL_CLOCK || pair->newer->interval != INTERVAL_CLOCK;
}

static bool is_paired(const row_pair *pair) {
    return covers_more_than_the_clock(pair) && pair->older->query_row_count > 1 &&
           pair->older->query_row_count == pair->newer->query_row_count;
}

static interval ratio_of(const row_pair *pair) {
    return ratio_interval(compare_times(pair->newer, pair->older), USUAL_RISK);
}

/* No interval covers the drift between runs, so none could show that nothing changed. A case
 * passes if its estimate is within the threshold. */
static case_verdict judge_drifting(interval ratio, double threshold) {
    const case_verdict verdict = judge_ratio(ratio, threshold);
    if (ratio.value > 1 + threshold)
        return verdict == CASE_SLOWER ? CASE_SLOWER : CASE_UNDECIDED;
    return verdict == CASE_FASTER ? CASE_FASTER : CASE_PASSED;
}

/* On a busy machine some rows' readings scatter widely, and whatever delayed some readings of those
 * rows may have delayed every reading of another. So a slowdown must be larger than that scatter:
 * the factor that the clock's noise spans in the noisiest rows, leaving out one in a hundred. */
static double measure_disturbance(const row_pair *pairs, size_t count) {
    OWNED double *spans = allocate(count, sizeof *spans);
    for (size_t i = 0; i < count; i++) {
        const interval noise =
            is_paired(&pairs[i]) ? ratio_of(&pairs[i]) : row_time(pairs[i].newer);
        spans[i] = is_paired(&pairs[i]) || !covers_more_than_the_clock(&pairs[i])
                       ? fmax(noise.high / noise.low, 1)
                       : 1;
    }
    return percentile(spans, count, 99);
}

static void judge_row_time(const row_pair *pair, double disturbance, comparison *result) {
    compared_case *judged = &result->cases[pair->case_index];
    judged->old_ns = pair->older->time_ns;
    judged->ratio = ratio_of(pair);
    judged->threshold = result->threshold;
    if (judged->verdict == CASE_PASSED)
        judged->verdict = judge_drifting(judged->ratio, judged->threshold);
    if (judged->verdict == CASE_SLOWER && judged->ratio.low < disturbance)
        rule_on(judged, CASE_UNDECIDED, "other rows' own timings differ by as much");
    else if (judged->verdict == CASE_UNDECIDED && covers_more_than_the_clock(pair) &&
             !is_paired(pair))
        rule_on(judged, CASE_UNDECIDED, "give the runs' folders, whose queries.csv can tell");
}

static void judge_algorithm(const row_pair *pairs, size_t count, comparison *result) {
    if (count < least_for_median(INTERVAL_RISK))
        return;
    OWNED double *samples = allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = log(ratio_of(&pairs[i]).value);
    compared_case *judged = add_case(result, format_text("%s overall", pairs->newer->algorithm));
    judged->ratio = estimate_median_ratio(samples, count, INTERVAL_RISK);
    judged->threshold = OVERALL_SHARE * result->threshold;
    judged->verdict = judge_drifting(judged->ratio, judged->threshold);
}

static int by_algorithm(const void *left, const void *right) {
    const row_pair *a = left, *b = right;
    return strcmp(a->newer->algorithm, b->newer->algorithm);
}

/* Judges each pair's case, and adds a case for each algorithm over all its workloads. Reorders the
 * pairs. Returns a sentence on the method. */
static const char *judge_run_times(row_pair *pairs, size_t count, comparison *result) {
    if (count == 0)
        return "Times are not judged: no row was timed twice in one run format, on the "
               "same CPU and ISA.";
    default_threshold(result, ROW_THRESHOLD);
    const double disturbance = measure_disturbance(pairs, count);
    qsort(pairs, count, sizeof *pairs, by_algorithm);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && by_algorithm(&pairs[first], &pairs[end]) == 0; end++)
            judge_row_time(&pairs[end], disturbance, result);
        judge_algorithm(&pairs[first], end - first, result);
    }
    return format_text("Times from separate runs drift, so they are judged only on the same CPU "
                       "and ISA (%zu rows), by a wide threshold: %+g%% for a row, %+g%% for an "
                       "algorithm overall. mazebench-regress sees smaller changes.",
                       count, 100 * result->threshold, 100 * OVERALL_SHARE * result->threshold);
}

static void match_rows(compared_run *old, compared_run *new, bool exact_only, comparison *result) {
    const bool judges_times = !exact_only && old->stored.timing_rule == new->stored.timing_rule;
    row_pair *timed = NULL;
    size_t timed_count = 0;
    for (size_t i = 0; i < new->rows.count; i++) {
        const result_row *newer = new->rows.sorted[i];
        const result_row *older = find_result(&old->rows, newer->workload, newer->algorithm);
        if (judge_row(older, newer, add_row(result, newer)) && judges_times &&
            have_comparable_times(older, newer))
            APPEND_KEPT(timed, timed_count, (row_pair){older, newer, result->count - 1});
    }
    for (size_t i = 0; i < old->rows.count; i++) {
        const result_row *older = old->rows.sorted[i];
        if (!find_result(&new->rows, older->workload, older->algorithm))
            judge_absence(old, new, older, add_row(result, older));
    }
    const char *on_times =
        exact_only ? "Times are not judged." : judge_run_times(timed, timed_count, result);
    result->method =
        format_text("Status, cost, count and cells expanded are compared exactly. %s%s", on_times,
                    count_verdicts(result, CASE_INCOMPARABLE)
                        ? " Incomparable rows are no regression; " RENEW_BASELINE "."
                        : "");
}

bool compare_runs(const char *old_path, const char *new_path, bool exact_only, comparison *result) {
    compared_run old = {0}, new = {0};
    const bool are_comparable = open_compared_run(old_path, !exact_only, &old) &&
                                open_compared_run(new_path, !exact_only, &new) &&
                                check_same_suite(&old, &new);
    if (are_comparable)
        match_rows(&old, &new, exact_only, result);
    json_decref(old.stored.record);
    json_decref(new.stored.record);
    return are_comparable;
}
