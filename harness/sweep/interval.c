#include "sweep/interval.h"

#include "system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <sys/param.h>

#define RISK 0.05

/* The margin is relative, and is applied to the logarithm, since times are skewed to the right. */
static double sampling_margin(const double *times_ns, size_t count) {
    return count < 2 ? 0
                     : gsl_cdf_tdist_Qinv(RISK / 2, (double)count - 1) *
                           gsl_stats_sd(times_ns, 1, count) / sqrt((double)count) /
                           gsl_stats_mean(times_ns, 1, count);
}

/* The interval comes from the spread of the largest thing that varied: mazes, queries or passes.
 * That holds the spread of the smaller ones too. */
void estimate_time(const workload_run *run, const participant *one, result_row *row) {
    const size_t maps = run->cursor.map_count, queries = one->record_count;
    row->interval = maps > 1                               ? INTERVAL_MAZES
                    : run->work->is_sampled && queries > 1 ? INTERVAL_QUERIES
                                                           : INTERVAL_CLOCK;
    const size_t units = maps > 1                            ? maps
                         : row->interval == INTERVAL_QUERIES ? queries
                                                             : one->clock.pass_count;
    OWNED double *times_ns = allocate(MAX(units, queries), sizeof *times_ns);
    row->time_ns = 0;
    for (size_t i = 0; i < queries; i++) {
        times_ns[maps > 1 ? run->queries[i].asked.map : i] += one->records[i].time_ns;
        row->time_ns += one->records[i].time_ns / (double)queries;
    }
    for (size_t i = 0; row->interval == INTERVAL_CLOCK && i < units; i++)
        times_ns[i] = one->clock.passes[i].elapsed_ns;
    const double margin = hypot(sampling_margin(times_ns, units), PROCESS_MARGIN);
    row->time_low_ns = row->time_ns / exp(margin);
    row->time_high_ns = row->time_ns * exp(margin);
}
