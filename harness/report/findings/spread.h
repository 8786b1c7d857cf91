/* How queries differ from each other, in time and in the cost of their paths. */
#pragma once

#include "report/data/run_data.h"

/* Percentiles are by nearest rank, so each is some query's own time. */
typedef struct {
    double median, percentile_99;
    const query_row *slowest;
} time_spread;

/* For a measurement that has its queries. */
time_spread spread_of_times(const measurement *one);

/* A path's cost over the least possible; NAN without a path, or where the ends are one cell. */
double suboptimality(const query_row *query);

/* Suboptimality over some measurements of one search. It starts zeroed. */
typedef struct {
    size_t count;
    double mean; /* over the measurements, of their total cost over the least */
    const measurement *worst_in;
    const query_row *worst; /* NULL without queries.csv */
} path_quality;

void add_paths(path_quality *quality, const measurement *one);
path_quality quality_of(const measurement *one);
path_quality overall_quality(const run_data *run, const series *search);
