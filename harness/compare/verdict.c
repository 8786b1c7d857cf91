#include "compare/verdict.h"

#include "system/memory.h"
#include "text/units.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

const char *const verdict_names[] = {"broken", "slower", "incomparable", "undecided", "faster",
                                     "passed", "new",    "skipped",      NULL};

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

/* Every look comes at a multiple of four samples, since each four code placements put a function
 * in every quarter of a cache line. */
static size_t samples_to_next_look(const sequential_test *test) {
    const size_t base = test->looks % 2 ? FIRST_LOOK * 3 / 2 : FIRST_LOOK;
    return (base << test->looks / 2) - test->count;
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
    test->ratio = log_interval(exp(gsl_stats_mean(test->samples, 1, test->count)),
                               mean_margin(test->samples, test->count, risk_of_next_look(test)));
    test->verdict = judge_ratio(test->ratio, test->threshold);
    test->looks++;
    if (test->verdict == CASE_SLOWER && !test->is_rerun) {
        test->verdict = CASE_UNDECIDED;
        test->is_rerun = true;
        test->count = test->looks = 0;
    }
}

const char *why_undecided(const sequential_test *test) {
    const char *suspicion = test->is_rerun ? "looked slower, but " : "";
    const size_t missing = samples_to_next_look(test);
    if (test->count == 0 && !test->is_rerun)
        return "not measured; raise --seconds";
    if (test->looks == 0)
        return format_text("%sneeds %zu more sample%s; raise --seconds", suspicion, missing,
                           plural_s(missing));
    if (test->ratio.high / test->ratio.low < 1 + test->threshold)
        return "too near the threshold for the time allowed";
    return join_text(suspicion, "too noisy for the time allowed");
}
