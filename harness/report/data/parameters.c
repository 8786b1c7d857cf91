#include "report/data/parameters.h"

#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_VALUES = 3 };

static int by_family_and_setting(const workload_data *a, const workload_data *b) {
    const size_t a_length = strcspn(a->row->family, ":"), b_length = strcspn(b->row->family, ":");
    if (a->setting != b->setting)
        return a->setting < b->setting ? -1 : 1;
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return strncmp(a->row->family, b->row->family, a_length);
}

/* The largest size comes first. */
static int by_range(const workload_data *a, const workload_data *b) {
    const int order = by_family_and_setting(a, b);
    if (order || a->cells == b->cells)
        return order ? order : strcmp(a->size_name, b->size_name);
    return a->cells > b->cells ? -1 : 1;
}

static int by_range_and_value(const void *left, const void *right) {
    const workload_data *a = *(const workload_data *const *)left;
    const workload_data *b = *(const workload_data *const *)right;
    const int order = by_range(a, b);
    return order ? order : ORDER(a->row->parameter, b->row->parameter);
}

static void name_range(const run_data *run, parameter_range *range) {
    const workload_data *first = range->workloads[0];
    const char *family = keep(strndup(first->row->family, strcspn(first->row->family, ":")));
    const char *meaning = json_string_value(
        json_object_get(json_object_get(run->stored.record, "parameter_names"), family));
    meaning = meaning ? meaning : "parameter";
    range->meaning = meaning + (strncmp(meaning, "the ", strlen("the ")) == 0 ? strlen("the ") : 0);
    range->title =
        format_text("%s-%s%s", family, first->size_name, run->settings[first->setting].suffix);
}

parameter_ranges find_parameter_ranges(const run_data *run) {
    OWNED const workload_data **all = allocate(run->workload_count, sizeof *all);
    size_t count = 0;
    for (size_t i = 0; i < run->workload_count; i++)
        if (isfinite(run->workloads[i].row->parameter) && !run->workloads[i].group->is_extra)
            all[count++] = &run->workloads[i];
    qsort(all, count, sizeof *all, by_range_and_value);
    parameter_ranges found = {0};
    for (size_t first = 0, end = 0; first < count; first = end) {
        parameter_range range = {0};
        for (; end < count && by_range(all[first], all[end]) == 0; end++)
            if (end == first || all[end]->row->parameter != all[end - 1]->row->parameter)
                APPEND_KEPT(range.workloads, range.count, all[end]);
        if (range.count < FEWEST_VALUES)
            continue;
        name_range(run, &range);
        APPEND_KEPT(found.of, found.count, range);
        while (end < count && by_family_and_setting(all[first], all[end]) == 0)
            end++;
    }
    return found;
}
