/* From the ratio of a new time to an old one, to a verdict. */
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

extern const char *const verdict_names[CASE_VERDICT_COUNT + 1]; /* ends with NULL */

/* The chance that an interval misses the truth, before allowing for the number of cases. */
#define INTERVAL_RISK 0.01

/* Slower if the whole interval lies above 1 + threshold. Passed, or faster, if the estimate is
 * within the threshold and the interval rules out twice that slowdown. Otherwise undecided. */
case_verdict judge_ratio(interval ratio, double threshold);

/* A test that takes samples until it can decide. It looks at their Student's interval after
 * FIRST_LOOK, 12, 16, 24, 32, 48... samples, and shares INTERVAL_RISK among all its looks. A case
 * that looks slower is only a suspect: its samples are dropped, and a rerun must confirm it with
 * the risk also divided among the cases. */
enum { FIRST_LOOK = 8 };
typedef struct {
    double threshold;
    size_t case_count;
    double *samples; /* each the logarithm of a ratio */
    size_t count, looks;
    bool is_rerun;
    interval ratio;
    case_verdict verdict;
} sequential_test;

sequential_test start_test(double threshold, size_t case_count);
void add_sample(sequential_test *test, double sample);

/* For a test whose time ran out: what it still lacks. */
const char *why_undecided(const sequential_test *test);
