/* The report's intervals and verdicts, by simulation. */
#include "statistics/growth.h"
#include "statistics/ratio.h"
#include "support/program.h"
#include "system/memory.h"

#include <gsl/gsl_randist.h>

#include <math.h>

enum { MOST_MAZES = 64 };

/* On each maze, `one` takes `ratio` times as long as `other`, give or take `scatter`, and on a
 * `rare_share` of them `rare_factor` times that. */
typedef struct {
    size_t mazes;
    double ratio, scatter, rare_share, rare_factor;
} population;

static time_ratio draw_speed_up(gsl_rng *rng, population all) {
    double one[MOST_MAZES], other[MOST_MAZES];
    for (size_t i = 0; i < all.mazes; i++) {
        const double time = gsl_ran_lognormal(rng, 0, 0.5);
        const double rare = gsl_rng_uniform(rng) < all.rare_share ? all.rare_factor : 1;
        const double noise = gsl_ran_lognormal(rng, -all.scatter * all.scatter / 2, all.scatter);
        other[i] = time;
        one[i] = time * all.ratio * rare * noise;
    }
    return paired_ratio(other, one, all.mazes);
}

static void intervals_hold_the_true_speed_up(void **state) {
    (void)state;
    enum { TRIALS = 2000 };
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t mazes = 4; mazes <= MOST_MAZES; mazes *= 4) {
        int covered = 0;
        for (int i = 0; i < TRIALS; i++) {
            const time_ratio found = draw_speed_up(rng, (population){mazes, 0.5, .scatter = 0.6});
            const interval range = ratio_interval(found, USUAL_RISK);
            covered += range.low <= 2 && 2 <= range.high;
        }
        assert_true(covered > 0.92 * TRIALS && covered < 0.99 * TRIALS);
    }
    gsl_rng_free(rng);
}

/* The last two are usually quicker, and yet as slow or slower on average. */
static void no_two_seeds_give_opposite_verdicts(void **state) {
    (void)state;
    static const population populations[] = {{8, 1, .scatter = 0.1},  {8, 1, .scatter = 0.8},
                                             {24, 1, .scatter = 0.4}, {64, 1, .scatter = 1.2},
                                             {12, 0.5, 0.1, 0.1, 11}, {48, 0.5, 0.1, 0.2, 20}};
    enum { TRIALS = 100, SEEDS = 20, COMPARISONS = 70 };
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < sizeof populations / sizeof *populations; i++)
        for (int trial = 0; trial < TRIALS; trial++) {
            bool was_faster = false, was_slower = false;
            for (int seed = 0; seed < SEEDS; seed++) {
                time_ratio found = draw_speed_up(rng, populations[i]);
                was_faster |= is_clearly_above_1(found, shared_risk(COMPARISONS));
                found.value = 1 / found.value;
                was_slower |= is_clearly_above_1(found, shared_risk(COMPARISONS));
            }
            assert_false(was_faster && was_slower);
        }
    int found = 0;
    for (int i = 0; i < TRIALS; i++)
        found += is_clearly_above_1(draw_speed_up(rng, (population){24, 1 / 1.5, .scatter = 0.3}),
                                    shared_risk(COMPARISONS));
    assert_true(found > 0.8 * TRIALS);
    gsl_rng_free(rng);
}

static void fits_recover_known_exponents(void **state) {
    (void)state;
    enum { SIZES = 7, TRIALS = 2000 };
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    int covered = 0;
    for (int i = 0; i < TRIALS; i++) {
        const double exponent = gsl_ran_flat(rng, 0, 3);
        growth_point points[SIZES];
        for (int k = 0; k < SIZES; k++)
            points[k] = (growth_point){
                32 << k, 5 * pow(32 << k, exponent) * gsl_ran_lognormal(rng, 0, 0.1), 1.96 * 0.1};
        const size_t first = first_settled(points, SIZES);
        const power_law fit = fit_power_law(points + first, SIZES - first);
        covered += fabs(fit.exponent - exponent) <= fit.margin;
    }
    gsl_rng_free(rng);
    assert_in_range(covered, TRIALS * 90 / 100, TRIALS * 99 / 100);
}

static void a_fixed_cost_does_not_bend_the_exponent(void **state) {
    (void)state;
    enum { SIZES = 6 };
    growth_point points[SIZES];
    for (int k = 0; k < SIZES; k++)
        points[k] = (growth_point){32 << k, 6000 + pow(32 << k, 2), 0.1};
    assert_true(fit_power_law(points, SIZES).exponent < 1.6);
    const size_t first = first_settled(points, SIZES);
    assert_true(fit_power_law(points + first, SIZES - first).exponent > 1.93);
}

static void a_fit_needs_enough_sizes(void **state) {
    (void)state;
    const growth_point points[] = {{10, 1, NAN}, {10, 1, NAN}, {100, 1000, NAN}};
    assert_true(isnan(fit_power_law(points, 0).exponent));
    assert_true(isnan(fit_power_law(points, 2).exponent));
    const power_law fit = fit_power_law(points + 1, 2);
    assert_true(fabs(fit.exponent - 3) < 1e-12 && isnan(fit.margin));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_hold_the_true_speed_up),
        cmocka_unit_test(no_two_seeds_give_opposite_verdicts),
        cmocka_unit_test(fits_recover_known_exponents),
        cmocka_unit_test(a_fixed_cost_does_not_bend_the_exponent),
        cmocka_unit_test(a_fit_needs_enough_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
