#include "report/findings/by_length.h"

#include <math.h>

static void add_queries(length_bins *bins, double count, double cost, double time_ns) {
    const double index = floor(log2(cost) * bins->bins_per_octave + 1e-9);
    if (!(index >= 0 && index < LENGTH_BINS))
        return;
    length_bin *bin = &bins->of[(size_t)index];
    bin->queries += count;
    bin->cost += count * cost;
    bin->time_ns += count * time_ns;
}

static void add_measurement(length_bins *bins, const measurement *one) {
    for (size_t i = 0; i < one->row->query_row_count; i++)
        add_queries(bins, 1, one->row->query_rows[i].optimal_cost, one->row->query_rows[i].time_ns);
    for (size_t i = 0; i < one->row->length_row_count && one->row->query_row_count == 0; i++)
        add_queries(bins, (double)one->row->length_rows[i].queries,
                    one->row->length_rows[i].optimal_cost, one->row->length_rows[i].time_ns);
}

void add_to_bins(length_bins *bins, const measurement *one, const measurement *baseline) {
    if (!baseline) {
        add_measurement(bins, one);
        return;
    }
    length_bins own = {.bins_per_octave = bins->bins_per_octave}, others = own;
    add_measurement(&own, one);
    add_measurement(&others, baseline);
    for (size_t i = 0; i < LENGTH_BINS; i++) {
        const length_bin *part = &own.of[i];
        if (part->queries != others.of[i].queries || !(part->time_ns * others.of[i].time_ns > 0))
            continue;
        bins->of[i].queries += part->queries;
        bins->of[i].cost += part->cost;
        bins->of[i].time_ns += part->time_ns;
        bins->of[i].log_speed_up += part->queries * log(others.of[i].time_ns / part->time_ns);
    }
}
