#include "statistics/ratio.h"

#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define MARGIN_OF_TWO (M_SQRT2 * PROCESS_MARGIN)

time_ratio paired_ratio(const double *above, const double *below, size_t count) {
    double above_total = 0, below_total = 0, log_total = 0;
    for (size_t i = 0; i < count; i++) {
        above_total += above[i];
        below_total += below[i];
        log_total += log(above[i] / below[i]);
    }
    OWNED double *left_out = allocate(count, sizeof *left_out);
    for (size_t i = 0; i < count; i++)
        left_out[i] = log((above_total - above[i]) / (below_total - below[i]));
    const double value = above_total / below_total, freedom = (double)count - 1;
    return (time_ratio){
        value, count < 2 ? NAN : sqrt(gsl_stats_tss(left_out, 1, count) * freedom / (double)count),
        freedom, MARGIN_OF_TWO, !(log_total * log(value) < 0)};
}

time_ratio unpaired_ratio(interval above, interval below, double freedom) {
    const double margin =
        hypot(fmax(log_margin(above), PROCESS_MARGIN), fmax(log_margin(below), PROCESS_MARGIN));
    return (time_ratio){above.value / below.value, margin / t_quantile(USUAL_RISK, freedom),
                        freedom, 0, true};
}

/* The degrees of freedom are Welch and Satterthwaite's. */
time_ratio pooled_ratio(const time_ratio *ratios, size_t count) {
    double log_total = 0, variance = 0, weights = 0;
    for (const time_ratio *each = ratios; each < ratios + count; each++) {
        log_total += log(each->value);
        variance += pow(each->error, 2);
        weights += pow(each->error, 4) / each->freedom;
    }
    return (time_ratio){exp(log_total / (double)count), sqrt(variance) / (double)count,
                        variance * variance / weights, MARGIN_OF_TWO, true};
}

interval ratio_interval(time_ratio ratio, double risk) {
    return log_interval(ratio.value,
                        hypot(t_quantile(risk, ratio.freedom) * ratio.error, ratio.margin));
}
