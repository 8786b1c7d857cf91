/* From timed samples to a verdict. Samples are logarithms of new time ÷ old time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Worst first. */
typedef enum {
    CASE_BROKEN, /* a wrong or changed answer, a crash, more work: no timing involved */
    CASE_SLOWER,
    CASE_UNDECIDED,
    CASE_FASTER,
    CASE_PASSED,
    CASE_NEW, /* the old side has nothing to compare it with */
    CASE_VERDICT_COUNT
} case_verdict;

typedef struct {
    double value, low, high;
} estimate;

/* The chance that an interval misses the truth, before allowing for the number of cases. */
#define INTERVAL_RISK 0.01

/* New time ÷ old time, with Student's interval. One sample gives an unbounded interval. */
estimate estimate_ratio(const double *samples, size_t count, double risk);

/* The same from the median and the sign test, for wall times, where outliers are many. Sorts the
 * samples. Too few for the risk give their whole range, and fewer than the least no bounds. */
enum { LEAST_FOR_MEDIAN = 6 };
estimate estimate_median_ratio(double *samples, size_t count, double risk);

/* Slower if the whole interval lies above 1 + threshold. Passed, or faster, if the estimate is
 * within the threshold and the interval rules out twice that slowdown. Otherwise undecided. */
case_verdict judge_ratio(estimate ratio, double threshold);

/* A case's verdict is looked for after every so many samples. */
enum { SAMPLES_PER_LOOK = 4 };

/* A test that takes samples until it can decide. A case that looks slower is only a suspect: its
 * samples are dropped, and a rerun must convict it with the risk divided among all the cases. */
typedef struct {
    double threshold;
    size_t case_count;
    double *samples; /* the owner frees them */
    size_t count;
    bool is_rerun;
    estimate ratio;
    case_verdict verdict;
} sequential_test;

sequential_test start_test(double threshold, size_t case_count);
void add_sample(sequential_test *test, double sample);
