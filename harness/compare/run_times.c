#include "compare/run_times.h"

#include "system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Above the spread between sweeps of one build, as measured in docs/regressions.md. The median of
 * an algorithm's rows strays less than one row, and gets this share of the threshold. */
#define ROW_THRESHOLD 1.0
#define OVERALL_SHARE 0.3

bool have_comparable_times(const result_row *older, const result_row *newer) {
    return older->status == ROW_OK && newer->status == ROW_OK && older->time_ns > 0 &&
           newer->time_ns > 0 && *older->cpu && strcmp(older->cpu, newer->cpu) == 0 &&
           strcmp(older->isa, newer->isa) == 0;
}

typedef struct {
    row_pair *pairs;
    size_t count;
} pair_list;

static int by_query_row(const void *key, const void *element) {
    const query_row *row = key;
    const result_row *newer = ((const row_pair *)element)->newer;
    const int order = strcmp(row->workload, newer->workload);
    return order ? order : strcmp(row->algorithm, newer->algorithm);
}

static row_pair *find_pair(const pair_list *list, const query_row *row) {
    return bsearch(row, list->pairs, list->count, sizeof *list->pairs, by_query_row);
}

/* A spreadsheet may have sorted the rows. */
static void take_old_time(const void *read, size_t line, void *list) {
    (void)line;
    const query_row *row = read;
    row_pair *pair = find_pair(list, row);
    while (pair && pair->old_count <= row->query && row->query < pair->older->queries)
        APPEND(pair->old_times, pair->old_count, NAN);
    if (!pair || row->query >= pair->old_count)
        return;
    pair->old_times[row->query] = row->time_ns;
}

static void take_new_time(const void *read, size_t line, void *list) {
    (void)line;
    const query_row *row = read;
    row_pair *pair = find_pair(list, row);
    if (!pair || row->query >= pair->old_count || isnan(pair->old_times[row->query] + row->time_ns))
        return;
    const double before = pair->old_times[row->query], after = row->time_ns;
    pair->count++;

    pair->old_sum += before;
    pair->new_sum += after;
    pair->old_squares += before * before;
    pair->new_squares += after * after;
    pair->products += before * after;
}

bool pair_query_times(const char *old_folder, const char *new_folder, row_pair *pairs,
                      size_t count) {
    if (!old_folder || !new_folder || count == 0)
        return true;
    OWNED char *old_path = format_text("%s/%s", old_folder, query_layout.file_name);
    OWNED char *new_path = format_text("%s/%s", new_folder, query_layout.file_name);
    if (access(old_path, F_OK) != 0 || access(new_path, F_OK) != 0)
        return true;
    pair_list list = {pairs, count};
    const bool is_read = scan_table(old_path, &query_layout, take_old_time, &list) &&
                         scan_table(new_path, &query_layout, take_new_time, &list);
    for (size_t i = 0; i < count; i++)
        free(pairs[i].old_times);
    return is_read;
}

/* Such an interval mostly shows how the mazes differ, which tells nothing here: both runs had the
 * same ones. */
static bool covers_more_than_the_clock(const row_pair *pair) {
    return pair->older->interval != INTERVAL_CLOCK || pair->newer->interval != INTERVAL_CLOCK;
}

static bool is_paired(const row_pair *pair) {
    return covers_more_than_the_clock(pair) && pair->count > 1 && pair->old_sum > 0 &&
           pair->new_sum > 0;
}

/* The factor that a 95% interval lies within, by Student's method for a ratio of sums. It rests on
 * how far each query's new time is from its old time times that ratio, and holds the margin between
 * runs. */
static double paired_margin(const row_pair *pair) {
    const double ratio = pair->new_sum / pair->old_sum, count = (double)pair->count;
    const double residuals =
        pair->new_squares - 2 * ratio * pair->products + ratio * ratio * pair->old_squares;
    const double error = sqrt(fmax(residuals, 0) * count / (count - 1)) / pair->new_sum;
    return exp(hypot(gsl_cdf_tdist_Qinv(0.025, count - 1) * error, PROCESS_MARGIN));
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

/* How far apart the timings of one row lie, at worst but for one row in a hundred. What held up
 * some timings of those rows can hold up every timing of another. */
static double measure_disturbance(const row_pair *pairs, size_t count) {
    OWNED double *spreads = allocate(count, sizeof *spreads);
    for (size_t i = 0; i < count; i++) {
        const estimate time = time_of(pairs[i].newer);
        spreads[i] = is_paired(&pairs[i])                    ? pow(paired_margin(&pairs[i]), 2)
                     : covers_more_than_the_clock(&pairs[i]) ? 1
                                                             : time.high / time.low;
    }
    return gsl_stats_select(spreads, 1, count, count * 99 / 100);
}

static estimate ratio_of(const row_pair *pair) {
    const estimate before = time_of(pair->older), after = time_of(pair->newer);
    const double ratio = after.value / before.value;
    return is_paired(pair)
               ? (estimate){ratio, ratio / paired_margin(pair), ratio * paired_margin(pair)}
               : (estimate){ratio, after.low / before.high, after.high / before.low};
}

static void judge_row(const row_pair *pair, double disturbance, comparison *result) {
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

char *judge_run_times(row_pair *pairs, size_t count, comparison *result) {
    if (count == 0)
        return format_text("Times are not judged: no row was timed twice in one run format, on the "
                           "same CPU and ISA.");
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
                       "algorithm overall. mazebench-regress sees smaller changes.",
                       count, 100 * result->threshold, 100 * OVERALL_SHARE * result->threshold);
}
