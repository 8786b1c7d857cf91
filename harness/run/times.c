#include "run/times.h"

#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <sys/param.h>

/* The total time of each of the things that the row's interval is over: its mazes, its queries or
 * its passes. For the caller to free. */
static double *times_by_unit(const result_row *row, size_t *count) {
    const bool is_by_pass = row->interval == INTERVAL_CLOCK;
    const size_t readings = is_by_pass ? row->sample_row_count : row->query_row_count;
    double *times_ns = allocate(readings, sizeof *times_ns);
    for (size_t i = 0; i < readings; i++) {
        const size_t unit = row->interval == INTERVAL_MAZES ? row->query_rows[i].maze : i;
        times_ns[unit] +=
            is_by_pass ? (double)row->sample_rows[i].elapsed_ns : row->query_rows[i].time_ns;
        *count = MAX(*count, unit + 1);
    }
    return times_ns;
}

/* Times are skewed to the right, so the margin is taken on their logarithm. */
void estimate_time(result_row *row) {
    size_t count = 0;
    OWNED double *times_ns = times_by_unit(row, &count);
    const double margin =
        mean_margin(times_ns, count, USUAL_RISK) / gsl_stats_mean(times_ns, 1, count);
    row->time_ns = 0;
    for (size_t i = 0; i < row->query_row_count; i++)
        row->time_ns += row->query_rows[i].time_ns / (double)row->query_row_count;
    const interval time = log_interval(row->time_ns, hypot(margin, PROCESS_MARGIN));
    row->time_low_ns = time.low;
    row->time_high_ns = time.high;
}

time_ratio compare_times(const result_row *above, const result_row *below) {
    const uint64_t sampled = above->interval == INTERVAL_MAZES ? above->mazes : above->queries;
    const time_ratio unpaired =
        unpaired_ratio(row_time(above), row_time(below),
                       above->interval == INTERVAL_CLOCK ? 1000 : (double)sampled - 1);
    if (above->interval == INTERVAL_CLOCK || above->interval != below->interval ||
        above->query_row_count != below->query_row_count)
        return unpaired;
    size_t count = 0;
    OWNED double *above_ns = times_by_unit(above, &count), *below_ns = times_by_unit(below, &count);
    time_ratio paired = paired_ratio(above_ns, below_ns, count);
    paired.is_typical |= above->interval != INTERVAL_MAZES;
    return isfinite(paired.error) ? paired : unpaired;
}
