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
    for (const measurement *each = group->first->first; each < group->end[-1].end; each++)
        if (each->row->kind == kind && !isnan(count_magnitude(each->row))) {
            counts++;
            small_counts += count_magnitude(each->row) < magnitude;
        }
    return 2 * small_counts > counts;
}

bool has_little_to_count(const workload_group *group, mb_kind kind) {
    return is_mostly_under(group, kind, ROUNDING);
}

bool paths_die_out(const workload_group *group, mb_kind kind) {
    return is_mostly_under(group, kind, -ROUNDING);
}
