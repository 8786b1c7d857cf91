#include "report/findings/counts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDING 1e-9

double count_magnitude(const result_row *row) {
    if (row->status != RAN_OK || !*row->count)
        return NAN;
    char *rest;
    const long double number = strtold(row->count, &rest);
    const bool is_abridged = strncmp(rest, " digits", strlen(" digits")) == 0;
    const double total = is_abridged ? (double)number - 0.5 : (double)log10l(number);
    return total - log10((double)row->queries);
}

bool counted_many(const result_row *row) {
    return count_magnitude(row) > ROUNDING;
}

static bool is_mostly_under(const workload_group *group, mb_kind kind, double magnitude) {
    size_t counts = 0, small_counts = 0;
    for (const workload_data *workload = group->first; workload < group->end; workload++)
        for (const measurement *each = workload->first; each < workload->end; each++) {
            const double own = each->row->kind == kind ? count_magnitude(each->row) : NAN;
            counts += isnan(own) ? 0 : 1;
            small_counts += own < magnitude;
        }
    return 2 * small_counts > counts;
}

bool has_little_to_count(const workload_group *group, mb_kind kind) {
    return is_mostly_under(group, kind, ROUNDING);
}

bool paths_die_out(const workload_group *group, mb_kind kind) {
    return is_mostly_under(group, kind, -ROUNDING);
}

bool is_idle(const run_data *run, const workload_group *group, const series *counter) {
    if (!has_little_to_count(group, counter->kind))
        return false;
    for (const workload_group *each = run->groups; each < run->groups + run->group_count; each++)
        if (find_timed(each->first, counter) && !has_little_to_count(each, counter->kind))
            return true;
    return false;
}
