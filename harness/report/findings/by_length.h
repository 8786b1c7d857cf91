/* Queries pooled by the cost of their best path. */
#pragma once

#include "report/data/run_data.h"

enum { LENGTH_BINS = 512 };

/* Bin i holds the costs from 2^(i / bins_per_octave) up to the next bin's. */
typedef struct {
    double queries;
    double cost, time_ns; /* totals */
    double log_speed_up;  /* a total too: each query has that of its workload's part of the bin */
} length_bin;

typedef struct {
    double bins_per_octave;
    length_bin of[LENGTH_BINS];
} length_bins;

/* Adds a timed measurement's queries, or if it has none, its rows of lengths.csv. `baseline` is
 * the one on the same workload to take speed-ups over, or NULL. */
void add_to_bins(length_bins *bins, const measurement *one, const measurement *baseline);
