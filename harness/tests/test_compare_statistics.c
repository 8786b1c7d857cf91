/* The gate's decisions, on seeded synthetic samples. */
#include "support/program.h"

#include "compare/verdict.h"
#include "system/memory.h"

#include <gsl/gsl_randist.h>
#include <math.h>

enum { CASES = 80, TRIALS = 2000 };
#define THRESHOLD 0.015

static gsl_rng *rng;

/* Student's t with 3 degrees of freedom has the outliers of real timings. */
static case_verdict decide(double slowdown, double noise, size_t most_samples) {
    sequential_test test = start_test(THRESHOLD, CASES);
    for (size_t i = 0; i < most_samples && test.verdict == CASE_UNDECIDED; i++)
        add_sample(&test, log1p(slowdown) + noise * gsl_ran_tdist(rng, 3));
    free_all_kept();
    return test.verdict;
}

static case_verdict decide_alone(double slowdown, double noise) {
    sequential_test test = start_test(THRESHOLD, 1);
    for (size_t i = 0; i < 256 && test.verdict == CASE_UNDECIDED; i++)
        add_sample(&test, log1p(slowdown) + gsl_ran_gaussian_ziggurat(rng, noise));
    free_all_kept();
    return test.verdict;
}

static int count_of(case_verdict verdict, int trials, double slowdown, double noise,
                    size_t most_samples) {
    int count = 0;
    for (int i = 0; i < trials; i++)
        count += decide(slowdown, noise, most_samples) == verdict;
    return count;
}

/* Mean 0.045 and standard error 0.00866025. The first look has a fifth of the risk of 1%, for which
 * t is 4.785290 at 7 degrees of freedom. */
static void the_interval_is_students(void **state) {
    (void)state;
    sequential_test test = start_test(THRESHOLD, CASES);
    for (int i = 1; i <= FIRST_LOOK; i++) {
        assert_true(isnan(test.ratio.value));
        add_sample(&test, 0.01 * i);
    }
    assert_float_equal(log(test.ratio.value), 0.045, 1e-7);
    assert_float_equal(log(test.ratio.low), 0.0035582, 1e-6);
    assert_float_equal(log(test.ratio.high), 0.0864418, 1e-6);
}

/* Of 20 samples, the 4th and the 17th enclose the median with 99.7%, the 5th and 16th with 98.8%.
 */
static void the_medians_interval_ignores_outliers(void **state) {
    (void)state;
    double samples[20] = {[18] = 50, [19] = -50};
    for (int i = 0; i < 18; i++)
        samples[i] = 0.01 * (19 - i);
    const interval median = median_of(samples, 20, 0.01);
    assert_float_equal(median.value, 0.105, 1e-7);
    assert_float_equal(median.low, 0.04, 1e-7);
    assert_float_equal(median.high, 0.17, 1e-7);
}

static void the_whole_interval_decides(void **state) {
    (void)state;
    assert_int_equal(judge_ratio((interval){1.03, 1.016, 1.05}, THRESHOLD), CASE_SLOWER);
    assert_int_equal(judge_ratio((interval){1.03, 1.014, 1.05}, THRESHOLD), CASE_UNDECIDED);
    assert_int_equal(judge_ratio((interval){1.00, 0.969, 1.031}, THRESHOLD), CASE_UNDECIDED);
    assert_int_equal(judge_ratio((interval){1.00, 0.971, 1.029}, THRESHOLD), CASE_PASSED);
    assert_int_equal(judge_ratio((interval){1.021, 1.014, 1.028}, THRESHOLD), CASE_UNDECIDED);
    assert_int_equal(judge_ratio((interval){0.97, 0.96, 0.98}, THRESHOLD), CASE_FASTER);
    assert_int_equal(judge_ratio((interval){NAN, NAN, NAN}, THRESHOLD), CASE_UNDECIDED);
}

static void a_suspect_is_cleared_by_its_rerun(void **state) {
    (void)state;
    sequential_test test = start_test(THRESHOLD, CASES);
    for (int i = 0; i < FIRST_LOOK; i++)
        add_sample(&test, 0.5);
    assert_int_equal(test.verdict, CASE_UNDECIDED);
    for (int i = 0; i < FIRST_LOOK; i++)
        add_sample(&test, 0);
    assert_int_equal(test.verdict, CASE_PASSED);
    free_all_kept();
}

static void unchanged_suites_raise_no_alarm(void **state) {
    (void)state;
    assert_in_range(count_of(CASE_SLOWER, 200 * CASES, 0, 0.005, 1000), 0, 1);
    assert_in_range(count_of(CASE_SLOWER, 200 * CASES, 0, 0.02, 1000), 0, 1);
}

static void real_slowdowns_are_caught(void **state) {
    (void)state;
    assert_in_range(count_of(CASE_SLOWER, TRIALS, 0.03, 0.005, 1000), TRIALS * 95 / 100, TRIALS);
    assert_in_range(count_of(CASE_SLOWER, TRIALS, 0.03, 0.02, 1000), TRIALS * 95 / 100, TRIALS);
    assert_in_range(count_of(CASE_SLOWER, TRIALS, 0.05, 0.02, 1000), TRIALS * 99 / 100, TRIALS);
}

/* The worst case for each wrong verdict is a truth right on its edge, alone in its suite. */
static void all_looks_together_keep_the_stated_risk(void **state) {
    (void)state;
    enum { MANY = 6000, ALLOWED = MANY / 200 };
    static const double noises[] = {0.003, 0.01, 0.03};
    for (size_t n = 0; n < sizeof noises / sizeof *noises; n++) {
        int passes = 0, alarms = 0;
        for (int i = 0; i < MANY; i++) {
            passes += decide_alone(2 * THRESHOLD, noises[n]) == CASE_PASSED;
            alarms += decide_alone(THRESHOLD, noises[n]) == CASE_SLOWER;
        }
        assert_in_range(passes, 0, ALLOWED);
        assert_in_range(alarms, 0, ALLOWED);
    }
}

static void the_sign_test_keeps_the_stated_risk(void **state) {
    (void)state;
    enum { MANY = 10000 };
    for (size_t count = 1; count <= 20; count++) {
        int misses = 0;
        for (int i = 0; i < MANY; i++) {
            double samples[20];
            for (size_t j = 0; j < count; j++)
                samples[j] = gsl_ran_cauchy(rng, 0.1);
            const interval median = median_of(samples, count, INTERVAL_RISK);
            misses += median.low > 0 || median.high < 0;
        }
        assert_in_range(misses, count >= 8, MANY / 100);
    }
}

static void noise_does_not_pass_as_no_change(void **state) {
    (void)state;
    assert_in_range(count_of(CASE_UNDECIDED, TRIALS, 0.03, 0.3, 16), TRIALS * 95 / 100, TRIALS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_interval_is_students),
                                       cmocka_unit_test(the_medians_interval_ignores_outliers),
                                       cmocka_unit_test(the_whole_interval_decides),
                                       cmocka_unit_test(a_suspect_is_cleared_by_its_rerun),
                                       cmocka_unit_test(unchanged_suites_raise_no_alarm),
                                       cmocka_unit_test(real_slowdowns_are_caught),
                                       cmocka_unit_test(all_looks_together_keep_the_stated_risk),
                                       cmocka_unit_test(the_sign_test_keeps_the_stated_risk),
                                       cmocka_unit_test(noise_does_not_pass_as_no_change)};
    rng = gsl_rng_alloc(gsl_rng_taus2);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gsl_rng_free(rng);
    return failures;
}
