/* Judges the times of two separate runs, which drift too far apart to show small changes. */
#pragma once

#include "compare/comparison.h"
#include "run/results.h"

typedef struct {
    const result_row *older, *newer;
    size_t case_index; /* in the comparison */

    /* From queries.csv: the old times, and sums over the queries that both runs timed. */
    double *old_times;
    size_t old_count, count;

    double old_sum, new_sum, old_squares, new_squares, products;
} row_pair;

/* Both were timed on the same CPU and instruction set. */
bool have_comparable_times(const result_row *older, const result_row *newer);

/* Reads the runs' queries.csv, unless one of them has none or its folder is NULL. The pairs are
 * sorted by workload and algorithm. */
bool pair_query_times(const char *old_folder, const char *new_folder, row_pair *pairs,
                      size_t count);

/* Judges each pair's case, and adds a case for each algorithm over all its workloads. Reorders the
 * pairs. Returns a sentence on the method, for the caller to free. */
char *judge_run_times(row_pair *pairs, size_t count, comparison *result);
