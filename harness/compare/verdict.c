#include "compare/verdict.h"

#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

interval estimate_ratio(const double *samples, size_t count, double risk) {
    return log_interval(exp(gsl_stats_mean(samples, 1, count)),
                        count < 2 ? INFINITY : mean_margin(samples, count, risk));
}

interval estimate_median_ratio(double *samples, size_t count, double risk) {
    const interval found = median_of(samples, count, risk);
    return (interval){exp(found.value), exp(found.low), exp(found.high)};
}

case_verdict judge_ratio(interval ratio, double threshold) {
    if (ratio.low > 1 + threshold)
        return CASE_SLOWER;
    if (ratio.high < 1 / (1 + threshold))
        return CASE_FASTER;
    const bool is_clear = ratio.value <= 1 + threshold && ratio.high < 1 + 2 * threshold;
    return is_clear ? CASE_PASSED : CASE_UNDECIDED;
}

sequential_test start_test(double threshold, size_t case_count) {
    return (sequential_test){.threshold = threshold,
                             .case_count = case_count,
                             .ratio = {NAN, NAN, NAN},
                             .verdict = CASE_UNDECIDED};
}

/* Every look comes at a multiple of four, over which the code placements are balanced. */
size_t samples_to_next_look(const sequential_test *test) {
    const size_t due = (size_t)(test->looks % 2 ? FIRST_LOOK * 3 / 2 : FIRST_LOOK)
                       << test->looks / 2;
    return due - test->count;
}

/* The looks' shares, 3/12, 3/20, 3/30..., add up to 1 however many there are. A rerun is another
 * chance to pass wrongly, so a fifth of the risk is kept for it. */
static double risk_of_next_look(const sequential_test *test) {
    const double share = 3.0 / (double)((test->looks + 3) * (test->looks + 4));
    return share * INTERVAL_RISK * (test->is_rerun ? fmin(0.2, 1 / (double)test->case_count) : 0.8);
}

void add_sample(sequential_test *test, double sample) {
    APPEND_KEPT(test->samples, test->count, sample);
    if (samples_to_next_look(test) > 0)
        return;
    test->ratio = estimate_ratio(test->samples, test->count, risk_of_next_look(test));
    test->verdict = judge_ratio(test->ratio, test->threshold);
    test->looks++;
    if (test->verdict == CASE_SLOWER && !test->is_rerun) {
        test->verdict = CASE_UNDECIDED;
        test->is_rerun = true;
        test->count = test->looks = 0;
    }
}
