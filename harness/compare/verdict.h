/* From timed samples to a verdict. Samples are logarithms of new time ÷ old time. */
#pragma once

#include "statistics/interval.h"

#include <stdbool.h>

/* Worst first. */
typedef enum {
    CASE_BROKEN, /* a wrong or changed answer, a crash, more work: no timing involved */
    CASE_SLOWER,
    CASE_INCOMPARABLE, /* the runs asked different queries */
    CASE_UNDECIDED,
    CASE_FASTER,
    CASE_PASSED,
    CASE_NEW,     /* the old side has nothing to compare it with */
    CASE_SKIPPED, /* the new side was not meant to run it */
    CASE_VERDICT_COUNT
} case_verdict;

/* The chance that an interval misses the truth, before allowing for the number of cases. */
#define INTERVAL_RISK 0.01

/* New time ÷ old time, with Student's interval. One sample gives an unbounded interval. */
interval estimate_ratio(const double *samples, size_t count, double risk);

/* The same from the median and the sign test, for wall times, where outliers are many. Sorts the
 * samples. */
interval estimate_median_ratio(double *samples, size_t count, double risk);

/* Slower if the whole interval lies above 1 + threshold. Passed, or faster, if the estimate is
 * within the threshold and the interval rules out twice that slowdown. Otherwise undecided. */
case_verdict judge_ratio(interval ratio, double threshold);

/* A test that takes samples until it can decide. It looks after FIRST_LOOK, 12, 16, 24, 32, 48...
 * samples, and shares INTERVAL_RISK among all its looks. A case that looks slower is only a
 * suspect: its samples are dropped, and a rerun must confirm it with the risk also divided among
 * the cases. */
enum { FIRST_LOOK = 8 };
typedef struct {
    double threshold;
    size_t case_count;
    double *samples;
    size_t count, looks;
    bool is_rerun;
    interval ratio;
    case_verdict verdict;
} sequential_test;

sequential_test start_test(double threshold, size_t case_count);
void add_sample(sequential_test *test, double sample);

/* How many more samples the next look needs. */
size_t samples_to_next_look(const sequential_test *test);
