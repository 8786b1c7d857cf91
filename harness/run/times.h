/* What follows from the times of a row's single queries and passes. */
#pragma once

#include "run/results.h"
#include "statistics/ratio.h"

/* Fills in the row's mean time, and its 95% interval over what `interval` names. */
void estimate_time(result_row *row);

/* The time of one row over that of another that asked the same. They are paired maze by maze, or on
 * one map query by query, if they have their details. */
time_ratio compare_times(const result_row *above, const result_row *below);
