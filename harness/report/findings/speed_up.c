#include "report/findings/speed_up.h"

#include "report/findings/counts.h"
#include "run/times.h"
#include "system/memory.h"

#include <math.h>

/* An entry of the table is worked out when it is first wanted. */
time_ratio speed_up_over(const measurement *one, const measurement *other) {
    if (!one || !other || !is_timed(one) || !is_timed(other))
        return (time_ratio){.value = NAN};
    workload_data *workload = one->workload;
    const ptrdiff_t count = workload->end - workload->first;
    if (!workload->speed_ups)
        workload->speed_ups = KEPT_ARRAY((size_t)(count * count), sizeof(time_ratio));
    time_ratio *entry =
        &workload->speed_ups[(one - workload->first) * count + (other - workload->first)];
    if (entry->value == 0)
        *entry = compare_times(other->row, one->row);
    return *entry;
}

pooled_speed_up pool_speed_ups(const run_data *run, const series *one, const series *other,
                               bool of_extras) {
    pooled_speed_up pool = {0};
    OWNED time_ratio *ratios = allocate(run->workload_count, sizeof *ratios);
    double log_cells = 0, lowest_high = 0, highest_low = 0;
    for (size_t i = 0; i < run->workload_count; i++) {
        const workload_data *each = &run->workloads[i];
        const measurement *own = find_timed(each, one), *others = find_timed(each, other);
        if (!own || !others || each->group->is_extra != of_extras ||
            has_little_to_count(each->group, one->kind))
            continue;
        const time_ratio here = speed_up_over(own, others);
        /* The extremes are chosen by the cautious end of each interval. By the estimates, they
         * would often be rows with one disturbed reading. */
        const interval range = ratio_interval(here, USUAL_RISK);
        const double high = fmax(range.high, here.value), low = fmin(range.low, here.value);
        if (pool.count == 0 || high < lowest_high) {
            lowest_high = high;
            pool.least = here.value;
            pool.least_on = each;
        }
        if (pool.count == 0 || low > highest_low) {
            highest_low = low;
            pool.most = here.value;
            pool.most_on = each;
        }
        ratios[pool.count++] = here;
        log_cells += log(others->row->expanded) - log(own->row->expanded);
    }
    pool.mean = pooled_ratio(ratios, pool.count);
    pool.fewer_cells = isfinite(log_cells) ? exp(log_cells / (double)pool.count) : NAN;
    return pool;
}
