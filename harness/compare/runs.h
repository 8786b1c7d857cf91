/* The exact check: two runs' folders or CSV files. */
#pragma once

#include "compare/comparison.h"

#define RENEW_BASELINE                                                                             \
    "to renew the baseline, sweep the old code with this mazebench and the new run's options, or " \
    "keep the new run in its place"

/* Fails for runs of different seeds or suites. Unless `exact_only`, also judges the times of rows
 * that ran on the same CPU. */
bool compare_runs(const char *old_path, const char *new_path, bool exact_only, comparison *result);
