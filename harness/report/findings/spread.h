/* How queries differ from each other, in time and in the cost of their paths. */
#pragma once

#include "report/data/run_data.h"

typedef double query_value(const query_row *query);

double query_time(const query_row *query);

/* A path's cost over the least possible; NAN without a path, or where the ends are one cell. */
double suboptimality(const query_row *query);

/* The query with the highest value. It starts zeroed, and stays so without queries.csv. */
typedef struct {
    double value;
    const query_row *query;
    const measurement *in;
} worst_query;

/* Replaces `worst` if the measurement has a worse one. */
void find_worst(worst_query *worst, const measurement *one, query_value *value_of);

/* Suboptimality over some measurements of one search. It starts zeroed. */
typedef struct {
    size_t count;
    double mean; /* over the measurements, of their total cost over the least */
    worst_query worst;
} path_quality;

void add_paths(path_quality *quality, const measurement *one);
path_quality quality_of(const measurement *one);
path_quality overall_quality(const run_data *run, const series *search, bool only_on_terrain);
