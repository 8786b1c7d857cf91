#include "report/findings/spread.h"

#include <math.h>

double query_time(const query_row *query) {
    return query->time_ns;
}

/* The costs are stored to six decimals. */
double suboptimality(const query_row *query) {
    if (!(query->optimal_cost > 0))
        return NAN;
    return query->cost < query->optimal_cost + 1e-5 ? 1 : query->cost / query->optimal_cost;
}

void find_worst(worst_query *worst, const measurement *one, query_value *value_of) {
    for (size_t i = 0; i < one->row->query_row_count; i++) {
        const query_row *query = &one->row->query_rows[i];
        if (value_of(query) > worst->value)
            *worst = (worst_query){value_of(query), query, one};
    }
}

void add_paths(path_quality *quality, const measurement *one) {
    if (one->row->status != RAN_OK || !one->algorithm->is_search || !(one->row->optimal_cost > 0))
        return;
    const double ratio = took_longer_paths(one->row) ? one->row->cost / one->row->optimal_cost : 1;
    quality->mean += (ratio - quality->mean) / (double)++quality->count;
    find_worst(&quality->worst, one, suboptimality);
}

path_quality quality_of(const measurement *one) {
    path_quality quality = {0};
    add_paths(&quality, one);
    return quality;
}

path_quality overall_quality(const run_data *run, const series *search, bool only_on_terrain) {
    path_quality quality = {0};
    for (size_t i = 0; i < run->measurement_count; i++) {
        const measurement *one = &run->measurements[i];
        if (one->algorithm == search && (!only_on_terrain || one->row->ground == GROUND_TERRAIN))
            add_paths(&quality, one);
    }
    return quality;
}
