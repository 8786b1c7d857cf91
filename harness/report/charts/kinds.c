#include "report/charts/kinds.h"

#include "report/charts/overview.h"
#include "report/findings/counts.h"
#include "report/findings/ranking.h"
#include "report/findings/spread.h"

#include <math.h>
#include <string.h>

enum { MOST_CURVES = 6 }; /* that one can follow in a small panel */

/* Which curves a chart shows */

static size_t rows_with(const workload_group *group, const series *algorithm, run_status least,
                        run_status most) {
    size_t count = 0;
    for (const measurement *each = group->first->first; each < group->end[-1].end; each++)
        count +=
            each->algorithm == algorithm && each->row->status >= least && each->row->status <= most;
    return count;
}

static bool shows_search(const curve *line) {
    return line->algorithm->is_search;
}

/* Where the searches are too many, the textbook forms get a chart of their own. */
static bool sets_textbook_apart(const run_data *run) {
    size_t searches = 0, textbook_forms = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *each = &run->algorithms.of[i];
        searches += each->is_shown && each->is_search;
        textbook_forms += each->is_shown && each->is_search && each->is_textbook;
    }
    return searches > MOST_CURVES && textbook_forms > 0;
}

static bool shows_tuned(const curve *line) {
    const measurement *one = find_timed(line->group->first, line->algorithm);
    return shows_search(line) && !(sets_textbook_apart(line->run) &&
                                   (line->algorithm->is_textbook || (one && one->is_twin)));
}

static bool shows_textbook(const curve *line) {
    return shows_search(line) && sets_textbook_apart(line->run) &&
           (line->algorithm->is_textbook || line->algorithm->is_users);
}

static bool shows_field(const curve *line) {
    return line->algorithm->kind == MB_FIELD;
}

static bool has_reference(const curve *line) {
    return line->algorithm->reference && (!line->algorithm->is_counter || line->run->baseline);
}

static bool has_baseline(const curve *line) {
    return line->run->baseline && has_reference(line);
}

static bool has_varied_ends(const curve *line) {
    const result_row *row = line->group->end[-1].row;
    return shows_search(line) &&
           (row->source == SOURCE_SCENARIO || (row->mazes > 0 && row->queries > row->mazes));
}

static bool takes_longer_paths(const curve *line) {
    for (const workload_data *each = largest_workloads(line); each < line->group->end; each++) {
        const measurement *one = find_measurement(each, line->algorithm);
        if (one && shows_search(line) && took_longer_paths(one->row))
            return true;
    }
    return false;
}

/* Where some search gives up quality: those that do, and the fastest optimal one to compare with.
 */
static bool bears_on_path_quality(const curve *line) {
    const measurement *best = fastest_in_class(line->group->end - 1, OPTIMAL_SEARCHES, NULL);
    if (!best || best->algorithm != line->algorithm)
        return takes_longer_paths(line);
    curve other = *line;
    for (size_t i = 0; i < line->run->algorithms.count; i++) {
        other.algorithm = &line->run->algorithms.of[i];
        if (takes_longer_paths(&other))
            return true;
    }
    return false;
}

/* Where some search preprocesses: those that do, and the optimal online ones. */
static bool bears_on_preprocessing(const curve *line) {
    bool has_preprocessing = false;
    for (const measurement *each = largest_workloads(line)->first; each < line->group->end[-1].end;
         each++)
        has_preprocessing |= each->algorithm->traits & MB_PREPROCESSES;
    return has_preprocessing && shows_search(line) &&
           line->algorithm->traits & (MB_OPTIMAL | MB_PREPROCESSES);
}

static bool is_busy_counter(const workload_group *group, const series *algorithm) {
    return algorithm->is_counter && rows_with(group, algorithm, RAN_OK, RAN_OK) > 0 &&
           !has_little_to_count(group, algorithm->kind);
}

/* An idle counter would only crowd the chart, unless it failed or has nothing else to show. */
static bool is_notable_counter(const curve *line) {
    if (!line->algorithm->is_counter)
        return false;
    if (is_busy_counter(line->group, line->algorithm) ||
        rows_with(line->group, line->algorithm, RAN_WRONG, RAN_SKIPPED) > 0)
        return true;
    for (size_t i = 0; i < line->run->group_count; i++)
        if (is_busy_counter(&line->run->groups[i], line->algorithm))
            return false;
    return true;
}

/* Counters of a kind agree, so the one that got furthest stands for them all. */
static bool speaks_for_its_kind(const curve *line) {
    if (!is_busy_counter(line->group, line->algorithm))
        return false;
    const size_t reach = rows_with(line->group, line->algorithm, RAN_OK, RAN_OK);
    for (size_t i = 0; i < line->run->algorithms.count; i++) {
        const series *other = &line->run->algorithms.of[i];
        if (other->kind == line->algorithm->kind &&
            rows_with(line->group, other, RAN_OK, RAN_OK) + (other < line->algorithm) > reach)
            return false;
    }
    return true;
}

static bool gives_catalan_numbers(const curve *line) {
    const result_row *smallest = line->group->first->row;
    return line->algorithm->kind == MB_COUNT_CATALAN && smallest->rows == smallest->cols &&
           strcmp(smallest->family, "open") == 0;
}

/* What a chart measures */

static interval exactly(double value) {
    return (interval){value, value, value};
}

static interval time_per_query(const measurement *one) {
    return row_time(one->row);
}

static interval time_per_cell(const measurement *one) {
    const interval time = row_time(one->row);
    const double cells = one->workload->cells;
    return (interval){time.value / cells, time.low / cells, time.high / cells};
}

static interval cells_expanded(const measurement *one) {
    return exactly(one->row->expanded / (double)one->row->queries);
}

static interval peak_memory(const measurement *one) {
    return exactly(one->row->peak_bytes);
}

static interval kept_memory(const measurement *one) {
    return exactly(kept_bytes(one));
}

static interval preparation_time(const measurement *one) {
    return exactly(one->row->prepare_ns);
}

static interval count_digits(const measurement *one) {
    return exactly(floor(count_magnitude(one->row)) + 1);
}

/* The bar reaches up to the worst query. */
static interval cost_over_best(const measurement *one) {
    const path_quality quality = quality_of(one);
    return (interval){quality.mean, quality.mean,
                      quality.worst ? suboptimality(quality.worst) : NAN};
}

static interval speed_up_over_reference(const measurement *one) {
    return ratio_interval(
        speed_up_over(one, find_timed(one->workload, one->algorithm->reference)).time, USUAL_RISK);
}

const chart_kind chart_kinds[] = {
    {"parameter", shows_search, NULL, cells_expanded, time_per_query, .layout = LAYOUT_PARAMETER},
    {"overview", is_in_overview, trace_sizes, .y = time_per_query},
    {"time", shows_tuned, trace_sizes, .y = time_per_query},
    {"time-textbook", shows_textbook, trace_sizes, .y = time_per_query},
    {"ends", shows_tuned, trace_ends, .y = time_per_query},
    {"speed-up", has_reference, trace_speed_ups, .y = speed_up_over_reference},
    {"speed-up-by-length", has_baseline, .trace = trace_speed_up_by_length},
    {"path-length", has_varied_ends, .trace = trace_time_by_length},
    {"path-quality", bears_on_path_quality, trace_points, time_per_query, cost_over_best,
     .layout = LAYOUT_POINTS},
    {"preparation", bears_on_preprocessing, trace_trade_offs, preparation_time, time_per_query,
     .layout = LAYOUT_POINTS},
    {"index-size", bears_on_preprocessing, trace_trade_offs, kept_memory, time_per_query,
     .layout = LAYOUT_POINTS},
    {"field-time", shows_field, trace_sizes, .y = time_per_query},
    {"counter-time", is_notable_counter, trace_sizes, .y = time_per_query},
    {"expanded", shows_search, trace_sizes, .y = cells_expanded, .is_detail = true},
    {"time-per-cell", shows_tuned, trace_sizes, .y = time_per_cell, .is_detail = true},
    {"time-distribution", shows_tuned, trace_time_distribution, .layout = LAYOUT_STEPS,
     .is_detail = true},
    {"suboptimality", takes_longer_paths, trace_suboptimality_distribution, .layout = LAYOUT_STEPS,
     .is_detail = true},
    {"memory", shows_search, trace_sizes, .y = peak_memory, .is_detail = true},
    {"counter-growth", speaks_for_its_kind, trace_sizes, .y = count_digits, .is_detail = true},
    {"counter-memory", is_notable_counter, trace_sizes, .y = peak_memory, .is_detail = true},
    {"catalan-methods", gives_catalan_numbers, trace_sizes, .y = time_per_query, .is_detail = true},
    {0}};
