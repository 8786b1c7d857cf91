#include "compare/run_times.h"

#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Above the spread between sweeps of one build, as measured in docs/regressions.md. The median of
 * an algorithm's rows strays less than one row, and gets this share of the threshold. */
#define ROW_THRESHOLD 1.0
#define OVERALL_SHARE 0.3

bool have_comparable_times(const result_row *older, const result_row *newer) {
    return older->status == ROW_OK && newer->status == ROW_OK && older->time_ns > 0 &&
           newer->time_ns > 0 && *older->cpu && strcmp(older->cpu, newer->cpu) == 0 &&
           strcmp(older->isa, newer->isa) == 0;
}

/* An interval that misses its own median says nothing of it. */
static estimate time_of(const result_row *row) {
    const bool has_interval = row->time_low_ns <= row->time_ns && row->time_ns <= row->time_high_ns;
    return has_interval ? (estimate){row->time_ns, row->time_low_ns, row->time_high_ns}
                        : (estimate){row->time_ns, row->time_ns, row->time_ns};
}

/* No interval covers the drift between runs, so none could show that nothing changed. A case
 * passes if its estimate is within the threshold. */
static case_verdict judge_drifting(estimate ratio, double threshold) {
    const case_verdict verdict = judge_ratio(ratio, threshold);
    if (ratio.value > 1 + threshold)
        return verdict == CASE_SLOWER ? CASE_SLOWER : CASE_UNDECIDED;
    return verdict == CASE_FASTER ? CASE_FASTER : CASE_PASSED;
}

/* How far apart the passes of one row lie in the new run, at worst but for one row in a hundred.
 * What held up some passes of those rows can hold up every pass of another. */
static double measure_disturbance(const row_pair *pairs, size_t count) {
    OWNED double *spreads = allocate(count, sizeof *spreads);
    for (size_t i = 0; i < count; i++)
        spreads[i] = time_of(pairs[i].newer).high / time_of(pairs[i].newer).low;
    return gsl_stats_select(spreads, 1, count, count * 99 / 100);
}

static void judge_row(const row_pair *pair, double disturbance, comparison *result) {
    const estimate before = time_of(pair->older), after = time_of(pair->newer);
    compared_case *judged = &result->cases[pair->case_index];
    judged->old_ns = before.value;
    judged->ratio =
        (estimate){after.value / before.value, after.low / before.high, after.high / before.low};
    if (judged->verdict == CASE_PASSED)
        judged->verdict = judge_drifting(judged->ratio, result->threshold);
    if (judged->verdict == CASE_SLOWER && judged->ratio.low < disturbance)
        rule_on(judged, CASE_UNDECIDED, "the new run's own passes differ by as much");
}

static void judge_algorithm(const row_pair *pairs, size_t count, comparison *result) {
    if (count < LEAST_FOR_MEDIAN)
        return;
    OWNED double *samples = allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = log(pairs[i].newer->time_ns / pairs[i].older->time_ns);
    compared_case *judged = add_case(result, format_text("%s overall", pairs->newer->algorithm));
    judged->ratio = estimate_median_ratio(samples, count, INTERVAL_RISK);
    judged->verdict = judge_drifting(judged->ratio, OVERALL_SHARE * result->threshold);
}

static int by_algorithm(const void *left, const void *right) {
    const row_pair *a = left, *b = right;
    return strcmp(a->newer->algorithm, b->newer->algorithm);
}

char *judge_run_times(row_pair *pairs, size_t count, comparison *result) {
    if (count == 0)
        return format_text("Times are not judged: no row was timed twice on the same CPU and ISA.");
    default_threshold(result, ROW_THRESHOLD);
    const double disturbance = measure_disturbance(pairs, count);
    qsort(pairs, count, sizeof *pairs, by_algorithm);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && by_algorithm(&pairs[first], &pairs[end]) == 0; end++)
            judge_row(&pairs[end], disturbance, result);
        judge_algorithm(&pairs[first], end - first, result);
    }
    return format_text("Times from separate runs drift, so they are judged only on the same CPU "
                       "and ISA (%zu rows), by a wide threshold: %+g%% for a row, %+g%% for an "
                       "algorithm overall. scripts/regress sees smaller changes.",
                       count, 100 * result->threshold, 100 * OVERALL_SHARE * result->threshold);
}
