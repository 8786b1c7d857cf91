#include "support/made_up_run.h"

#include "support/program.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_MAZES = 20, SHORTEST_PATH = 100 };

static const char *copy_or(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static void describe_row(result_row *row, const made_up_series *told, uint64_t side) {
    const bool is_old = told->is_format_1, is_ok = side < 129 || told->fails == RAN_OK;
    const char *colon = told->family ? strchr(told->family, ':') : NULL;
    const uint64_t queries = told->mazes ? told->mazes : USUAL_MAZES;
    const interval_scope sampled = told->scenario ? INTERVAL_QUERIES : INTERVAL_MAZES;
    *row = (result_row){
        .workload = told->scenario ? copy_or(told->scenario, "")
                                   : format_text("%s-%d%s", told->family, (int)side,
                                                 told->has_random_ends ? "-random-ends" : ""),
        .size = side,
        .rows = side,
        .cols = side,
        .moves = told->moves == MB_ANY_ANGLE ? 0
                 : told->moves               ? (uint64_t)told->moves
                                             : 4,
        .diagonal = NAN,
        .ends = told->scenario          ? ENDS_SCENARIO
                : told->has_random_ends ? ENDS_RANDOM
                                        : ENDS_CORNERS,
        .edits = told->edit_share > 0 ? queries : 0,
        .grid_cost = told->moves == MB_ANY_ANGLE ? 1.25 * SHORTEST_PATH * (double)queries : NAN,
        .queries = queries,
        .passes = 9,
        .algorithm = copy_or(told->algorithm, ""),
        .status = is_ok ? RAN_OK : told->fails,
        .prepare_ns = told->prepare_ns > 0 ? told->prepare_ns : 1000,
        .peak_bytes = (double)side,
        .expanded = (told->cells > 0 ? told->cells : (double)side) * (double)queries,
        .cost = SHORTEST_PATH * (double)queries * (1 + told->excess),
        .optimal_cost = SHORTEST_PATH * (double)queries,
        .count = copy_or(told->count, ""),
        .family = copy_or(told->family, ""),
        .source = told->scenario ? SOURCE_SCENARIO : SOURCE_FAMILY,
        .kind = told->kind,
        .textbook = copy_or(told->textbook, ""),
        .cpu = copy_or(told->cpu, "Alpha"),
        .isa = copy_or("avx2", ""),
        .host = copy_or("h", ""),
        .note = copy_or(is_ok ? "" : "went astray", ""),
        .parameter = colon && !is_old ? strtod(colon + 1, NULL) : NAN,
        .mazes = is_old           ? 0
                 : told->scenario ? 1
                                  : queries / (told->has_random_ends ? 2 : 1),
        .interval = is_old || queries == 1 ? INTERVAL_CLOCK : sampled,
        .ground = told->ground,
        .pipe_ns = NAN,
        .index_bytes = told->index_bytes > 0 ? told->index_bytes : NAN,
        .traits = copy_or(is_old ? "" : told->traits, "optimal"),
        .origin = copy_or(is_old ? "" : told->origin, "built-in"),
        .query_digest = copy_or("", "")};
}

static void write_series(FILE *results_csv, FILE *queries_csv, const made_up_series *told,
                         uint64_t side, gsl_rng *rng) {
    result_row *row = KEPT_ARRAY(1, sizeof *row);
    describe_row(row, told, side);
    const size_t count = row->queries;
    OWNED double *times = allocate(count, sizeof *times);
    for (size_t i = 0; i < count; i++) {
        const double difficulty = 0.3 + 1.4 * ((double)i + 0.5) / (double)count;
        times[i] = told->factor * pow((double)side, told->exponent) * difficulty *
                   gsl_ran_lognormal(rng, 0, told->scatter);
        const double excess = told->excess * (i == 0 ? 2 : i == 1 ? 0 : 1);
        if (row->status == RAN_OK && !told->is_format_1)
            write_row(queries_csv, &query_layout,
                      &(query_row){row->workload, row->algorithm, i, i * row->mazes / count, 70 + i,
                                   0, 1, side - 1, side - 1, times[i], TIMED_ALONE,
                                   SHORTEST_PATH * (1 + excess), SHORTEST_PATH, side,
                                   told->edit_share > 0 ? told->edit_share * times[i] : NAN});
    }
    row->time_ns = gsl_stats_mean(times, 1, count);
    row->cold_ns = row->time_ns * told->cold_factor;
    const double margin = row->interval == INTERVAL_CLOCK
                              ? 0.02
                              : gsl_cdf_tdist_Qinv(0.025, (double)count - 1) *
                                    gsl_stats_sd(times, 1, count) / sqrt((double)count) /
                                    row->time_ns;
    const double whole_margin = hypot(margin, told->is_format_1 ? 0 : PROCESS_MARGIN);
    row->time_low_ns = row->time_ns * exp(-whole_margin);
    row->time_high_ns = row->time_ns * exp(whole_margin);
    write_row(results_csv, &result_layout, row);
}

void make_up_run(const made_up_series *all, size_t count, unsigned seed) {
    assert_int_equal(shell("rm -rf run && mkdir run").status, 0);
    FILE *results_csv = fopen("run/results.csv", "w"), *queries_csv = fopen("run/queries.csv", "w");
    assert_true(results_csv && queries_csv);
    write_header(results_csv, &result_layout);
    write_header(queries_csv, &query_layout);
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, seed);
    for (uint64_t side = 33; side <= 257; side = 2 * side - 1)
        for (size_t i = 0; i < count; i++)
            if (!all[i].only_side || all[i].only_side == side)
                write_series(results_csv, queries_csv, &all[i], side, rng);
    gsl_rng_free(rng);
    assert_true(fclose(results_csv) == 0 && fclose(queries_csv) == 0);
}

const char *report_summary(const char *options) {
    const outcome run = shell("mazebench report run %s", options);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return read_text("run/summary.md");
}
