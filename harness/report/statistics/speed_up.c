#include "report/statistics/speed_up.h"

#include "report/statistics/counts.h"
#include "system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

#include <math.h>

/* Beyond this, Student's t is the normal distribution. */
#define MOST_FREEDOM 1000.0

static double t_quantile(double risk, double freedom) {
    return gsl_cdf_tdist_Qinv(risk / 2, fmax(1, fmin(freedom, MOST_FREEDOM)));
}

static double error_freedom(const result_row *row) {
    const uint64_t units = row->interval == INTERVAL_MAZES ? row->mazes : row->queries;
    return row->interval == INTERVAL_CLOCK ? MOST_FREEDOM : fmax(1, (double)units - 1);
}

double log_margin(const result_row *row) {
    return log(row->time_high_ns / row->time_low_ns) / 2;
}

/* The standard error of the logarithm of a row's time, as its own interval gives it. */
static double log_time_error(const result_row *row) {
    return fmax(log_margin(row), PROCESS_MARGIN) / t_quantile(USUAL_RISK, error_freedom(row));
}

/* The time of each unit that was sampled: a maze, or on one map a query. Returns how many. */
static size_t sum_units(const measurement *one, double *times) {
    size_t count = 0;
    for (size_t i = 0; i < one->query_count; i++) {
        const size_t unit = one->row->interval == INTERVAL_MAZES ? one->queries[i].maze : i;
        times[unit] += one->queries[i].time_ns;
        count = unit < count ? count : unit + 1;
    }
    return count;
}

/* False if there is nothing to pair. */
static bool pair_units(const measurement *one, const measurement *other, speed_up *estimate) {
    if (one->row->interval == INTERVAL_CLOCK || one->query_count != other->query_count)
        return false;
    OWNED double *own = allocate(one->query_count, sizeof *own);
    OWNED double *others = allocate(one->query_count, sizeof *others);
    const size_t count = sum_units(one, own);
    if (count < 2 || sum_units(other, others) != count)
        return false;
    double own_total = 0, others_total = 0, log_ratio_sum = 0;
    for (size_t i = 0; i < count; i++) {
        own_total += own[i];
        others_total += others[i];
        log_ratio_sum += log(others[i] / own[i]);
    }
    OWNED double *left_out = allocate(count, sizeof *left_out);
    for (size_t i = 0; i < count; i++)
        left_out[i] = log((others_total - others[i]) / (own_total - own[i]));
    const double freedom = (double)count - 1;
    const double error = sqrt(gsl_stats_tss(left_out, 1, count) * freedom / (double)count);
    if (!isfinite(error))
        return false;
    estimate->error = error;
    estimate->freedom = freedom;
    estimate->is_typical =
        one->row->interval != INTERVAL_MAZES || !(log_ratio_sum * log(estimate->value) < 0);
    return true;
}

speed_up speed_up_over(const measurement *one, const measurement *other) {
    const double fewer_cells = other->row->expanded / one->row->expanded;
    speed_up estimate = {.value = other->row->time_ns / one->row->time_ns,
                         .fewer_cells = isnormal(fewer_cells) ? fewer_cells : NAN,
                         .is_typical = true};
    if (!pair_units(one, other, &estimate)) {
        estimate.error = hypot(log_time_error(one->row), log_time_error(other->row));
        estimate.freedom = error_freedom(one->row);
        estimate.has_margin = true;
    }
    return estimate;
}

/* Two processes differ by a few percent on every maze alike. No number of mazes averages that out,
 * so each side of the ratio adds its margin. */
ratio_interval speed_up_interval(speed_up estimate, double risk) {
    const double factor = exp(hypot(t_quantile(risk, estimate.freedom) * estimate.error,
                                    estimate.has_margin ? 0 : M_SQRT2 * PROCESS_MARGIN));
    return (ratio_interval){estimate.value / factor, estimate.value * factor};
}

bool is_clearly_faster(speed_up estimate, double risk) {
    return estimate.is_typical && speed_up_interval(estimate, risk).low > 1;
}

/* The degrees of freedom are Welch and Satterthwaite's. */
pooled_speed_up pool_speed_ups(const run_data *run, const series *one, const series *other) {
    pooled_speed_up pool = {0};
    double log_sum = 0, log_cells_sum = 0, variance = 0, satterthwaite_sum = 0;
    for (const workload_group *group = run->groups; group < run->groups + run->group_count;
         group++) {
        if (!one->is_search && has_little_to_count(group, one->kind))
            continue;
        for (const workload_data *each = group->first; each < group->end; each++) {
            const measurement *own = find_timed(each, one), *others = find_timed(each, other);
            if (!own || !others)
                continue;
            const speed_up here = speed_up_over(own, others);
            log_sum += log(here.value);
            log_cells_sum += log(here.fewer_cells);
            variance += pow(here.error, 2);
            satterthwaite_sum += pow(here.error, 4) / here.freedom;
            if (!pool.count || here.value < pool.least.value) {
                pool.least = here;
                pool.least_on = each;
            }
            if (!pool.count++ || here.value > pool.most.value) {
                pool.most = here;
                pool.most_on = each;
            }
        }
    }
    const double count = (double)pool.count;
    pool.mean = (speed_up){exp(log_sum / count),
                           exp(log_cells_sum / count),
                           sqrt(variance) / count,
                           variance * variance / satterthwaite_sum,
                           false,
                           true};
    return pool;
}
