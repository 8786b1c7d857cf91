#include "compare/statistics.h"

#include "run/median.h"
#include "system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

estimate estimate_ratio(const double *samples, size_t count, double risk) {
    const double mean = gsl_stats_mean(samples, 1, count);
    const double margin = count < 2 ? INFINITY
                                    : gsl_cdf_tdist_Qinv(risk / 2, (double)count - 1) *
                                          gsl_stats_sd(samples, 1, count) / sqrt((double)count);
    return (estimate){exp(mean), exp(mean - margin), exp(mean + margin)};
}

estimate estimate_median_ratio(double *samples, size_t count, double risk) {
    const median found = estimate_median(samples, count, risk);
    return count < LEAST_FOR_MEDIAN
               ? (estimate){exp(found.middle), 0, INFINITY}
               : (estimate){exp(found.middle), exp(found.low), exp(found.high)};
}

case_verdict judge_ratio(estimate ratio, double threshold) {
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

void add_sample(sequential_test *test, double sample) {
    APPEND(test->samples, test->count, sample);
    if (test->count % SAMPLES_PER_LOOK != 0)
        return;
    const double risk = test->is_rerun ? INTERVAL_RISK / (double)test->case_count : INTERVAL_RISK;
    test->ratio = estimate_ratio(test->samples, test->count, risk);
    test->verdict = judge_ratio(test->ratio, test->threshold);
    if (test->verdict == CASE_SLOWER && !test->is_rerun) {
        test->verdict = CASE_UNDECIDED;
        test->is_rerun = true;
        test->count = 0;
    }
}
