#include "report/findings/spread.h"

#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>

#include <math.h>

time_spread spread_of_times(const measurement *one) {
    const size_t count = one->row->query_row_count;
    OWNED double *times = allocate(count, sizeof *times);
    for (size_t i = 0; i < count; i++)
        times[i] = one->row->query_rows[i].time_ns;
    time_spread spread = {.slowest = &one->row->query_rows[gsl_stats_max_index(times, 1, count)]};
    spread.median = percentile(times, count, 50);
    spread.percentile_99 = percentile(times, count, 99);
    return spread;
}

/* The costs are stored to six decimals. */
static double cost_ratio(double cost, double optimal_cost) {
    return !(optimal_cost > 0) ? NAN : cost < optimal_cost + 1e-5 ? 1 : cost / optimal_cost;
}

double suboptimality(const query_row *query) {
    return cost_ratio(query->cost, query->optimal_cost);
}

void add_paths(path_quality *quality, const measurement *one) {
    if (one->row->status != RAN_OK || !one->algorithm->is_search || !(one->row->optimal_cost > 0))
        return;
    const double ratio = took_longer_paths(one->row) ? one->row->cost / one->row->optimal_cost : 1;
    quality->mean += (ratio - quality->mean) / (double)++quality->count;
    for (size_t i = 0; i < one->row->query_row_count; i++)
        if (suboptimality(&one->row->query_rows[i]) >
            (quality->worst ? suboptimality(quality->worst) : 0)) {
            quality->worst = &one->row->query_rows[i];
            quality->worst_in = one;
        }
}

path_quality quality_of(const measurement *one) {
    path_quality quality = {0};
    add_paths(&quality, one);
    return quality;
}

path_quality overall_quality(const run_data *run, const series *search) {
    path_quality quality = {0};
    for (size_t i = 0; i < run->measurement_count; i++)
        if (run->measurements[i].algorithm == search)
            add_paths(&quality, &run->measurements[i]);
    return quality;
}
