#include "report/charts/curve.h"

#include "report/findings/ranking.h"
#include "system/memory.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <sys/param.h>

enum {
    FEWEST_IN_DISTRIBUTION = 5,
    DISTRIBUTION_STEPS = 100,
    LENGTH_BINS = 512,
    LENGTHS_CSV_BINS_PER_OCTAVE = 12 /* keeps apart its rows, which are pooled already */
};

static void trace_rows(panel *into, const curve *line, const curve_figures *figures) {
    const series *reference = figures->is_speed_up ? line->algorithm->reference : NULL;
    for (const workload_data *each = line->group->first; each < line->group->end; each++) {
        const measurement *one = find_measurement(each, line->algorithm);
        const measurement *other = find_measurement(each, reference);
        if (!one)
            continue;
        mark point = {line->algorithm, each->place, .x_name = each->place_name};
        if (figures->x)
            point = (mark){line->algorithm, .x = is_timed(one) ? figures->x(one).value : NAN};
        if (one->row->status != RAN_OK)
            point.failed = one->row;
        else if (other && other->row->status != RAN_OK)
            point.failed = other->row;
        else
            point.y = figures->y(one);
        point.is_ringed =
            figures->rings_unbeaten && !line->algorithm->was_wrong && !is_dominated(one);
        add_mark(into, point);
    }
}

/* Totals over the queries whose best paths cost about the same. */
typedef struct {
    double queries, cost, time_ns;
} length_bin;

static void add_to_bin(length_bin *bins, double per_octave, length_row queries) {
    const double index = floor(log2(queries.optimal_cost) * per_octave + 1e-9);
    if (!(index >= 0 && index < LENGTH_BINS))
        return;
    bins[(size_t)index].queries += (double)queries.queries;
    bins[(size_t)index].cost += (double)queries.queries * queries.optimal_cost;
    bins[(size_t)index].time_ns += (double)queries.queries * queries.time_ns;
}

/* Its queries, or if it has none, its rows of lengths.csv. */
static void fill_bins(length_bin *bins, double per_octave, const result_row *row) {
    for (size_t i = 0; i < row->query_row_count; i++)
        add_to_bin(bins, per_octave,
                   (length_row){.optimal_cost = row->query_rows[i].optimal_cost,
                                .queries = 1,
                                .time_ns = row->query_rows[i].time_ns});
    for (size_t i = 0; i < row->length_row_count && row->query_row_count == 0; i++)
        add_to_bin(bins, per_octave, row->length_rows[i]);
}

static void trace_lengths(panel *into, const curve *line, const series *reference) {
    const workload_data *first = line->group->first;
    const bool is_pooled_already = first + 1 == line->group->end && !first->row->query_row_count;
    const double per_octave = is_pooled_already ? LENGTHS_CSV_BINS_PER_OCTAVE : 1;
    length_bin own[LENGTH_BINS] = {0}, others[LENGTH_BINS] = {0};
    for (const workload_data *each = first; each < line->group->end; each++) {
        const measurement *one = find_measurement(each, line->algorithm);
        const measurement *other = reference ? find_timed(each, reference) : one;
        if (one && one->row->status != RAN_OK) {
            add_mark(into, (mark){line->algorithm, NAN, .failed = one->row});
        } else if (one && other && one->row->query_row_count == other->row->query_row_count) {
            fill_bins(own, per_octave, one->row);
            fill_bins(others, per_octave, other->row);
        }
    }
    for (size_t i = 0; i < LENGTH_BINS; i++) {
        const double y =
            reference ? others[i].time_ns / own[i].time_ns : own[i].time_ns / own[i].queries;
        if (own[i].queries == others[i].queries)
            add_mark(into, (mark){line->algorithm, own[i].cost / own[i].queries, .y = {y, y, y}});
    }
}

/* Many queries are thinned out to a step for each percentile, which ends with the worst. */
static void trace_distribution(panel *into, const curve *line, query_value *value_of) {
    OWNED double *values = NULL;
    size_t count = 0;
    for (const workload_data *each = line->group->first; each < line->group->end; each++) {
        const measurement *one = find_timed(each, line->algorithm);
        for (size_t i = 0; one && i < one->row->query_row_count; i++)
            if (value_of(&one->row->query_rows[i]) > 0)
                APPEND(values, count, value_of(&one->row->query_rows[i]));
    }
    if (count < FEWEST_IN_DISTRIBUTION)
        return;
    gsl_sort(values, 1, count);
    const size_t steps = MIN(count, DISTRIBUTION_STEPS);
    for (size_t step = 0; step <= steps; step++) {
        const size_t rank = step * count / steps;
        const double share = (double)rank / (double)count;
        add_mark(into,
                 (mark){line->algorithm, values[rank ? rank - 1 : 0], .y = {share, share, share}});
    }
}

void trace_curve(panel *into, const curve *line, const curve_figures *figures) {
    if (figures->is_by_length)
        trace_lengths(into, line, figures->is_speed_up ? line->algorithm->reference : NULL);
    else if (figures->share_up_to)
        trace_distribution(into, line, figures->share_up_to);
    else
        trace_rows(into, line, figures);
}
