#include "compare/runs.h"

#include "run/record.h"
#include "run/stored.h"
#include "run/times.h"
#include "system/failure.h"
#include "system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Above the spread between sweeps of one build. The median of an algorithm's rows strays less than
 * one row, and gets this share of the threshold. */
#define ROW_THRESHOLD 1.0
#define OVERALL_SHARE 0.3

typedef struct {
    stored_run stored; /* with its rows in the order of their algorithms */
    result_index rows;
} compared_run;

static int by_algorithm(const void *left, const void *right) {
    const result_row *a = left, *b = right;
    return strcmp(a->algorithm, b->algorithm);
}

static bool open_compared_run(const char *path, bool wants_times, compared_run *run) {
    const results *table = &run->stored.table;
    if (!open_run(path, &run->stored) ||
        !check_counts(path, table, "give the file as the sweep wrote it"))
        return false;
    if (table->count == 0)
        return failure("%s has no rows; give a finished run", path);
    qsort(table->rows, table->count, sizeof *table->rows, by_algorithm);
    run->rows = index_results(table);
    return !wants_times || read_details(&run->stored);
}

static bool differ_in(const compared_run *old, const compared_run *new, const char *setting) {
    const json_t *before = old->stored.record, *after = new->stored.record;
    return before && after && differ_in_setting(before, after, setting);
}

static const result_row *find_family_and_size(const results *table, const result_row *like) {
    for (const result_row *row = table->rows; row < table->rows + table->count; row++)
        if (*like->family && strcmp(row->family, like->family) == 0 && row->rows == like->rows &&
            row->cols == like->cols)
            return row;
    return NULL;
}

/* Other algorithms do not make another suite: their rows are new, or have vanished. Nor does one
 * more workload, such as that with random ends, on a family and size that the old run has. */
static bool check_same_suite(compared_run *old, const compared_run *new) {
    static const char *const settings[] = {"seed", "families", "sizes", "moves"};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (differ_in(old, new, settings[i]))
            return failure("the runs are not comparable: they differ in their %s; " RENEW_BASELINE,
                           settings[i]);
    for (size_t i = 0; i < new->rows.count; i++) {
        const result_row *newer = new->rows.sorted[i],
                         *older = find_result(&old->rows, newer->workload, NULL);
        if (!older)
            older = find_family_and_size(&old->stored.table, newer);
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

/* Costs are written with six decimals, and a spreadsheet keeps 15 digits. But the margin stays
 * below the cost of one move, even in the huge totals of terrain. A field's costs are exact only to
 * 12 digits. */
static bool are_same_cost(const result_row *row, double before, double after) {
    const double margin =
        fmax(1e-4, row_kind(row)->gives_field ? 2e-12 * before : fmin(1e-14 * before, 0.5));
    return fabs(before - after) <= margin || (isnan(before) && isnan(after));
}

static bool is_ok(const result_row *row) {
    return row && row->status == RAN_OK;
}

/* A table without digests tells only how many queries there were, and what they cost at best. */
static bool asked_other_queries(const result_row *older, const result_row *newer) {
    if (!is_ok(older) || !is_ok(newer))
        return false;
    if (*older->query_digest && *newer->query_digest)
        return strcmp(older->query_digest, newer->query_digest) != 0;
    return older->queries != newer->queries || older->size != newer->size ||
           (older->kind == newer->kind &&
            !are_same_cost(older, older->optimal_cost, newer->optimal_cost));
}

static compared_case *add_row(comparison *result, const result_row *row) {
    const char *name =
        format_text("%s%s %s", row->algorithm, rule_suffix(row_rule(row)), row->workload);
    return add_case(result, new_case(name, CASE_PASSED));
}

static bool has_failed(const result_row *row) {
    return row && row->status != RAN_OK && row->status != RAN_SKIPPED;
}

/* For a row that is not ok in both runs. */
static void judge_status(const result_row *older, const result_row *newer, compared_case *judged) {
    judged->failed = (has_failed(older) ? OLD_FAILED : 0) | (has_failed(newer) ? NEW_FAILED : 0);
    if (newer->status == RAN_OK)
        judged->verdict = CASE_NEW;
    else
        judged->verdict = has_failed(newer) || is_ok(older) ? CASE_BROKEN : CASE_SKIPPED;
    if (older || newer->status != RAN_OK)
        judged->note = format_text("status %s, was %s", status_names[newer->status],
                                   older ? status_names[older->status] : "absent");
}

static void judge_totals(const result_row *older, const result_row *newer, compared_case *judged) {
    record_cells(judged, older->expanded, newer->expanded);
    if (!are_same_cost(older, older->cost, newer->cost))
        rule_on(judged, CASE_BROKEN,
                format_text("cost %.15g, was %.15g", newer->cost, older->cost));
    else if (strcmp(older->count, newer->count) != 0)
        rule_on(judged, CASE_BROKEN, format_text("count %s, was %s", newer->count, older->count));
    else if (newer->expanded > older->expanded)
        judged->verdict = CASE_BROKEN;
}

/* Returns whether the two rows' times can be compared: they asked the same, both got through it,
 * and they ran on the same CPU and instruction set. */
static bool judge_row(const result_row *older, const result_row *newer, compared_case *judged) {
    if (is_ok(newer))
        judged->new_ns = row_time(newer);
    if (!is_ok(older) || !is_ok(newer)) {
        judge_status(older, newer, judged);
        return false;
    }
    if (asked_other_queries(older, newer)) {
        rule_on(judged, CASE_INCOMPARABLE,
                older->queries == newer->queries
                    ? "asked other mazes or queries"
                    : format_text("asked %" PRIu64 " queries, was %" PRIu64, newer->queries,
                                  older->queries));
        return false;
    }
    judge_totals(older, newer, judged);
    return older->time_ns > 0 && newer->time_ns > 0 && *older->cpu &&
           strcmp(older->cpu, newer->cpu) == 0 && strcmp(older->isa, newer->isa) == 0;
}

/* For the rows that only the old run has. */
static void add_absent_rows(const compared_run *old, compared_run *new, comparison *result) {
    for (size_t i = 0; i < old->rows.count; i++) {
        const result_row *older = old->rows.sorted[i];
        if (find_result(&new->rows, older->workload, older->algorithm))
            continue;
        const result_row *other = find_result(&new->rows, older->workload, NULL);
        if (other ? asked_other_queries(older, other) : differ_in(old, new, "files"))
            rule_on(add_row(result, older), CASE_INCOMPARABLE,
                    "the new run's suite lacks this workload");
        else
            rule_on(add_row(result, older), CASE_BROKEN, "vanished");
    }
}

/* A machine's speed drifts between runs by more than any interval knows, so none can prove that
 * nothing changed. A case therefore passes if its estimate is within the threshold. */
static case_verdict judge_drifting(interval ratio, double threshold) {
    const case_verdict verdict = judge_ratio(ratio, threshold);
    if (ratio.value > 1 + threshold)
        return verdict == CASE_SLOWER ? CASE_SLOWER : CASE_UNDECIDED;
    return verdict == CASE_FASTER ? CASE_FASTER : CASE_PASSED;
}

/* Returns the factor over which the clock's noise spreads the row's time, or 1 if that is unknown.
 * A row's own interval tells it only if the row is one query. Otherwise that mostly shows how the
 * mazes differ, and the two runs' times must be paired query by query. */
static double judge_time(const result_row *older, const result_row *newer, compared_case *judged) {
    const bool is_one_query =
        older->interval == INTERVAL_CLOCK && newer->interval == INTERVAL_CLOCK;
    const bool is_paired =
        older->query_row_count > 1 && older->query_row_count == newer->query_row_count;
    judged->old_ns = older->time_ns;
    judged->ratio = ratio_interval(compare_times(newer, older), USUAL_RISK);
    if (judged->verdict == CASE_PASSED)
        judged->verdict = judge_drifting(judged->ratio, judged->threshold);
    if (is_one_query)
        return fmax(newer->time_high_ns / newer->time_low_ns, 1);
    if (judged->verdict == CASE_UNDECIDED && !is_paired)
        judged->note = "give the runs' folders, whose queries.csv can tell";
    return is_paired ? fmax(judged->ratio.high / judged->ratio.low, 1) : 1;
}

/* Adds a case for the median of the cases from `first` on, which are one algorithm's. */
static void add_overall(const char *algorithm, size_t first, comparison *result) {
    OWNED double *logarithms = NULL;
    size_t count = 0;
    for (size_t i = first; i < result->count; i++)
        if (!isnan(result->cases[i].old_ns))
            APPEND(logarithms, count, log(result->cases[i].ratio.value));
    if (count < least_for_median(INTERVAL_RISK))
        return;
    compared_case *judged =
        add_case(result, new_case(join_text(algorithm, " overall"), CASE_PASSED));
    const interval median = median_of(logarithms, count, INTERVAL_RISK);
    judged->ratio = (interval){exp(median.value), exp(median.low), exp(median.high)};
    judged->threshold = OVERALL_SHARE * result->threshold;
    judged->verdict = judge_drifting(judged->ratio, judged->threshold);
}

/* On a busy machine some rows' readings scatter widely, and whatever delayed some readings of those
 * rows may have delayed every reading of another. So a row is slower only if it is so by more than
 * the noise of the noisiest rows, leaving out one in a hundred. */
static void allow_for_noise(double *noises, size_t count, comparison *result) {
    const double noise = percentile(noises, count, 99);
    for (compared_case *each = result->cases; each < result->cases + result->count; each++)
        if (each->verdict == CASE_SLOWER && !isnan(each->old_ns) && each->ratio.low < noise)
            rule_on(each, CASE_UNDECIDED, "other rows' own timings differ by as much");
}

/* Returns how many had their times judged. */
static size_t add_new_rows(compared_run *old, const results *table, bool judges_times,
                           comparison *result) {
    OWNED double *noises = NULL;
    size_t timed = 0;
    for (size_t i = 0, first_case = 0; i < table->count; i++) {
        const result_row *newer = &table->rows[i];
        const result_row *older = find_result(&old->rows, newer->workload, newer->algorithm);
        compared_case *judged = add_row(result, newer);
        if (judge_row(older, newer, judged) && judges_times) {
            default_threshold(result, ROW_THRESHOLD);
            judged->threshold = result->threshold;
            APPEND(noises, timed, judge_time(older, newer, judged));
        }
        if (i + 1 == table->count || by_algorithm(newer, newer + 1) != 0) {
            add_overall(newer->algorithm, first_case, result);
            first_case = result->count;
        }
    }
    if (timed > 0)
        allow_for_noise(noises, timed, result);
    return timed;
}

static const char *describe_method(const comparison *result, bool exact_only, size_t timed) {
    const char *text = "Status, cost, count and cells expanded are compared exactly. ";
    if (timed > 0)
        append_text(&text,
                    "Times from separate runs drift, so they are judged only on the same CPU and "
                    "ISA (%zu rows), by a wide threshold: %+g%% for a row, %+g%% for an algorithm "
                    "overall. mazebench-regress sees smaller changes.",
                    timed, 100 * result->threshold, 100 * OVERALL_SHARE * result->threshold);
    else
        append_text(&text, "Times are not judged%s.",
                    exact_only
                        ? ""
                        : ": no row was timed twice in one run format, on the same CPU and ISA");
    if (count_verdicts(result, CASE_INCOMPARABLE))
        append_text(&text, " Incomparable rows are no regression; " RENEW_BASELINE ".");
    return text;
}

bool compare_runs(const char *old_path, const char *new_path, bool exact_only, comparison *result) {
    compared_run old = {0}, new = {0};
    const bool are_comparable = open_compared_run(old_path, !exact_only, &old) &&
                                open_compared_run(new_path, !exact_only, &new) &&
                                check_same_suite(&old, &new);
    if (are_comparable) {
        const bool judges_times = !exact_only && old.stored.timing_rule == new.stored.timing_rule;
        const size_t timed = add_new_rows(&old, &new.stored.table, judges_times, result);
        add_absent_rows(&old, &new, result);
        result->method = describe_method(result, exact_only, timed);
    }
    json_decref(old.stored.record);
    json_decref(new.stored.record);
    return are_comparable;
}
