/* Families that ran at several values of their parameter. */
#pragma once

#include "report/data/run_data.h"

/* One family, size and machine at three or more values, lowest first. */
typedef struct {
    const char *title;   /* "random-257" */
    const char *meaning; /* "share of walls" */
    const workload_data **workloads;
    size_t count;
} parameter_range;

typedef struct {
    parameter_range *of;
    size_t count;
} parameter_ranges;

/* For each family and machine, the largest size that has enough values. */
parameter_ranges find_parameter_ranges(const run_data *run);
