#include "report/findings/speed_up.h"

#include "report/findings/counts.h"
#include "system/memory.h"

#include <math.h>

/* An entry of the table is worked out when it is first wanted. */
speed_up speed_up_over(const measurement *one, const measurement *other) {
    if (!one || !other || !is_timed(one) || !is_timed(other))
        return (speed_up){{.value = NAN}, NAN};
    workload_data *workload = one->workload;
    const ptrdiff_t count = workload->end - workload->first;
    if (!workload->speed_ups)
        workload->speed_ups = KEPT_ARRAY((size_t)(count * count), sizeof(speed_up));
    speed_up *entry =
        &workload->speed_ups[(one - workload->first) * count + (other - workload->first)];
    const double fewer_cells = other->row->expanded / one->row->expanded;
    if (entry->time.value == 0)
        *entry = (speed_up){compare_times(other->row, one->row),
                            isnormal(fewer_cells) ? fewer_cells : NAN};
    return *entry;
}

pooled_speed_up pool_speed_ups(const run_data *run, const series *one, const series *other,
                               bool of_extras) {
    pooled_speed_up pool = {0};
    OWNED time_ratio *ratios = allocate(run->workload_count, sizeof *ratios);
    double log_cells_sum = 0;
    for (const workload_data *each = run->workloads; each < run->workloads + run->workload_count;
         each++) {
        const speed_up here = speed_up_over(find_timed(each, one), find_timed(each, other));
        if (isnan(here.time.value) || each->group->is_extra != of_extras ||
            has_little_to_count(each->group, one->kind))
            continue;
        if (!pool.count || here.time.value < pool.least.time.value)
            pool.least = here, pool.least_on = each;
        if (!pool.count || here.time.value > pool.most.time.value)
            pool.most = here, pool.most_on = each;
        ratios[pool.count++] = here.time;
        log_cells_sum += log(here.fewer_cells);
    }
    pool.mean =
        (speed_up){pooled_ratio(ratios, pool.count), exp(log_cells_sum / (double)pool.count)};
    return pool;
}
