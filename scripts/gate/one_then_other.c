/* The usual way to gate, which scripts/gate-rates measures beside the paired one: repeat each case
 * on the old build, then on the new, and apply a Mann-Whitney U test. It gets the paired gate's
 * cases, clock, threshold, allowance for the number of cases and least time for a case.
 *
 *     one_then_other OLD.so NEW.so */
#include "compare/block.h"
#include "compare/statistics.h"
#include "system/failure.h"
#include "system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { REPETITIONS = 16, REPETITION_NS = 1000 * 1000, BLOCK_QUERIES = 4 };

typedef struct {
    size_t blocks; /* in a repetition; settled by the first one */
    double ns[SIDE_COUNT][REPETITIONS];
} series;

static double repeat_once(const paired_case *of, const mb_algorithm *algorithm, gsl_rng *random,
                          size_t *blocks) {
    gsl_rng_set(random, 1);
    double total_ns = 0;
    size_t done = 0;
    for (; *blocks ? done < *blocks : total_ns < REPETITION_NS; done++) {
        block asked;
        block_time time;
        draw_block(of, BLOCK_QUERIES, random, &asked);
        time_block(algorithm, &asked, &time);
        total_ns += time.ns;
    }
    *blocks = done;
    return total_ns;
}

static bool time_build(const build *timed, side which, const paired_suite *suite, series *all) {
    gsl_rng *random = must_have(gsl_rng_alloc(gsl_rng_taus2));
    size_t i = 0;
    for (; i < suite->count; i++) {
        const mb_algorithm *algorithm = load_algorithm(timed, 0, suite->cases[i].entry->name);
        if (!algorithm)
            break;
        repeat_once(&suite->cases[i], algorithm, random, &all[i].blocks); /* warms up */
        for (int turn = 0; turn < REPETITIONS; turn++)
            all[i].ns[which][turn] =
                repeat_once(&suite->cases[i], algorithm, random, &all[i].blocks);
    }
    gsl_rng_free(random);
    return i == suite->count;
}

static bool is_slower(series *timed, double threshold, double risk) {
    const double n = REPETITIONS;
    double u = 0;
    for (int i = 0; i < REPETITIONS; i++)
        for (int j = 0; j < REPETITIONS; j++)
            u += timed->ns[NEW][i] > timed->ns[OLD][j];
    const double z = (u - n * n / 2) / sqrt(n * n * (2 * n + 1) / 12);
    return gsl_cdf_ugaussian_Q(z) < risk / 2 &&
           gsl_stats_median(timed->ns[NEW], 1, REPETITIONS) >
               (1 + threshold) * gsl_stats_median(timed->ns[OLD], 1, REPETITIONS);
}

static exit_status judge(const build *builds, const paired_suite *suite) {
    OWNED series *all = allocate(suite->count, sizeof *all);
    if (!time_build(&builds[OLD], OLD, suite, all) || !time_build(&builds[NEW], NEW, suite, all))
        return EXIT_TROUBLE;
    exit_status status = EXIT_DONE;
    for (size_t i = 0; i < suite->count; i++) {
        OWNED char *name = paired_case_name(&suite->cases[i]);
        const bool slower = is_slower(&all[i], case_threshold(&suite->cases[i], PLACED_THRESHOLD),
                                      INTERVAL_RISK / (double)suite->count);
        printf("%s  %s\n", name, slower ? "slower" : "passed");
        status = slower ? EXIT_NO : status;
    }
    return status;
}

int main(int argc, char **argv) {
    build builds[SIDE_COUNT] = {{0}};
    paired_suite suite = {0};
    const bool is_ready = (argc == 3 || failure("give OLD.so and NEW.so")) &&
                          open_build(argv[1], &builds[OLD]) && open_build(argv[2], &builds[NEW]) &&
                          make_paired_suite(&builds[NEW], (suite_choice){0}, &suite);
    const exit_status status = is_ready ? judge(builds, &suite) : EXIT_TROUBLE;
    if (status == EXIT_TROUBLE)
        fprintf(stderr, "one_then_other: %s\n", failure_message());
    free_paired_suite(&suite);
    close_build(&builds[OLD]);
    close_build(&builds[NEW]);
    return (int)status;
}
