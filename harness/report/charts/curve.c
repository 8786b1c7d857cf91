#include "report/charts/curve.h"

#include "report/findings/by_length.h"
#include "report/findings/ranking.h"
#include "report/findings/spread.h"
#include "system/memory.h"

#include <gsl/gsl_sort_double.h>

#include <math.h>

enum {
    FEWEST_IN_DISTRIBUTION = 5,
    DISTRIBUTION_STEPS = 100,
    LENGTHS_CSV_BINS_PER_OCTAVE = 12 /* keeps apart its rows, which are pooled already */
};

const workload_data *largest_workloads(const curve *line) {
    return line->is_pool ? line->group->first : line->group->end - 1;
}

static const char *title_at_largest(const curve *line) {
    return line->is_pool ? line->group->title : line->group->end[-1].title;
}

void add_row_mark(plot *chart, const char *panel_title, const curve *line,
                  const workload_data *workload, mark point) {
    const measurement *one = find_measurement(workload, line->algorithm);
    if (!one)
        return;
    const bool is_ok = one->row->status == RAN_OK;
    point.algorithm = line->algorithm;
    point.x = is_ok && line->x ? line->x(one).value : point.x;
    point.y = is_ok ? line->y(one) : (interval){NAN, NAN, NAN};
    point.failed = is_ok ? point.failed : one->row;
    add_mark(chart, panel_title, point);
}

static void trace_sizes_beside(plot *chart, const curve *line, const series *reference) {
    const char *title = chart->layout == LAYOUT_DOTS ? title_at_largest(line) : line->group->title;
    for (const workload_data *each = line->group->first; each < line->group->end; each++) {
        const measurement *other = find_measurement(each, reference);
        add_row_mark(chart, title, line, each,
                     (mark){.x = each->side,
                            .size = each,
                            .failed = other && other->row->status != RAN_OK ? other->row : NULL});
    }
}

void trace_sizes(plot *chart, const curve *line) {
    trace_sizes_beside(chart, line, NULL);
}

void trace_speed_ups(plot *chart, const curve *line) {
    trace_sizes_beside(chart, line, line->algorithm->reference);
}

void trace_ends(plot *chart, const curve *line) {
    static const workload_data places[] = {{.size_name = "corners", .side = 1},
                                           {.size_name = "random", .side = 10}};
    const workload_group *extra = extra_of(line->run, line->group);
    if (!extra)
        return;
    const workload_data *sides[] = {line->group->first, extra->first};
    while (sides[0] < line->group->end && sides[0]->cells != sides[1]->cells)
        sides[0]++;
    const char *title = format_text("%s-%s", line->group->title, sides[1]->size_name);
    for (size_t i = sides[0] == line->group->end; i < COUNT_OF(places); i++)
        add_row_mark(chart, title, line, sides[i], (mark){.x = places[i].side, .size = &places[i]});
}

void trace_points(plot *chart, const curve *line) {
    for (const workload_data *each = largest_workloads(line); each < line->group->end; each++)
        add_row_mark(chart, title_at_largest(line), line, each, (mark){.x = NAN});
}

void trace_trade_offs(plot *chart, const curve *line) {
    for (const workload_data *each = largest_workloads(line); each < line->group->end; each++) {
        const measurement *one = find_timed(each, line->algorithm);
        const bool is_unbeaten = one && !line->algorithm->was_wrong && !is_dominated(one);
        add_row_mark(chart, title_at_largest(line), line, each,
                     (mark){.x = NAN, .is_ringed = is_unbeaten});
    }
}

static void trace_lengths(plot *chart, const curve *line, const series *reference) {
    length_bins bins = {.bins_per_octave = 1};
    for (const workload_data *each = line->group->first; each < line->group->end; each++) {
        const measurement *one = find_measurement(each, line->algorithm);
        const measurement *other = find_timed(each, reference);
        if (!one || (reference && !other))
            continue;
        if (one->row->query_row_count == 0 && !line->is_pool && one->row->length_row_count > 0)
            bins.bins_per_octave = LENGTHS_CSV_BINS_PER_OCTAVE;
        if (is_timed(one))
            add_to_bins(&bins, one, other);
        else
            add_mark(chart, line->group->title,
                     (mark){line->algorithm, NAN, .y = {NAN, NAN, NAN}, .failed = one->row});
    }
    for (const length_bin *bin = bins.of; bin < bins.of + LENGTH_BINS; bin++) {
        const double y =
            reference ? exp(bin->log_speed_up / bin->queries) : bin->time_ns / bin->queries;
        add_mark(chart, line->group->title,
                 (mark){line->algorithm, bin->cost / bin->queries, .y = {y, y, y}});
    }
}

void trace_time_by_length(plot *chart, const curve *line) {
    trace_lengths(chart, line, NULL);
}

void trace_speed_up_by_length(plot *chart, const curve *line) {
    trace_lengths(chart, line, line->algorithm->reference);
}

/* Many queries are thinned out to a step for each percentile, which ends with the worst. */
static void trace_distribution(plot *chart, const curve *line,
                               double (*value_of)(const query_row *)) {
    OWNED double *values = NULL;
    size_t count = 0;
    for (const workload_data *each = largest_workloads(line); each < line->group->end; each++) {
        const measurement *one = find_timed(each, line->algorithm);
        for (size_t i = 0; one && i < one->row->query_row_count; i++)
            if (value_of(&one->row->query_rows[i]) > 0)
                APPEND(values, count, value_of(&one->row->query_rows[i]));
    }
    if (count < FEWEST_IN_DISTRIBUTION)
        return;
    gsl_sort(values, 1, count);
    const size_t steps = count < DISTRIBUTION_STEPS ? count : DISTRIBUTION_STEPS;
    for (size_t step = 0; step <= steps; step++) {
        const size_t rank = step * count / steps;
        const double share = (double)rank / (double)count;
        add_mark(chart, title_at_largest(line),
                 (mark){line->algorithm, values[rank ? rank - 1 : 0], .y = {share, share, share}});
    }
}

static double time_of(const query_row *query) {
    return query->time_ns;
}

void trace_time_distribution(plot *chart, const curve *line) {
    trace_distribution(chart, line, time_of);
}

void trace_suboptimality_distribution(plot *chart, const curve *line) {
    trace_distribution(chart, line, suboptimality);
}
