#include "report/data/groups.h"

#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SEPARATE_FILES = 20, FEWEST_VALUES = 3 };

static int by_size(const void *left, const void *right) {
    const workload_data *a = left, *b = right;
    return a->place != b->place ? ORDER(a->place, b->place) : ORDER(a->first, b->first);
}

static void put_smallest_first(workload_group *group) {
    const size_t count = (size_t)(group->end - group->first);
    workload_data *sorted = KEPT_ARRAY(count, sizeof *sorted);
    qsort(memcpy(sorted, group->first, count * sizeof *sorted), count, sizeof *sorted, by_size);
    group->first = sorted;
    group->end = sorted + count;
}

group_list groups_by_size(const run_data *run) {
    size_t files = 0;
    for (size_t i = 0; i < run->group_count; i++)
        files += run->groups[i].is_file;
    group_list list = {0};
    for (size_t i = 0; i < run->group_count; i++) {
        workload_group group = run->groups[i];
        if (group.is_file && files > MOST_SEPARATE_FILES) {
            group.title = join_text("all files", group.first->setting->suffix);
            while (i + 1 < run->group_count && group.end->setting == group.first->setting)
                group.end = run->groups[++i].end;
            put_smallest_first(&group);
        }
        if (!group.is_extra)
            APPEND_KEPT(list.of, list.count, group);
    }
    return list;
}

group_list groups_at_largest(const run_data *run) {
    const group_list list = groups_by_size(run);
    for (workload_group *group = list.of; group < list.of + list.count; group++)
        if (!group->is_file) {
            group->first = group->end - 1;
            group->title = group->first->title;
        }
    return list;
}

static workload_data placed_at(workload_data workload, double place, const char *name) {
    workload.place = place;
    workload.place_name = name;
    return workload;
}

group_list groups_by_ends(const run_data *run) {
    group_list list = {0};
    for (size_t i = 0; i < run->workload_count; i++) {
        const workload_data *corners = &run->workloads[i];
        const workload_group *extra = extra_of(run, corners->group);
        if (!extra || extra->first->cells != corners->cells)
            continue;
        workload_data *both = KEPT_ARRAY(2, sizeof *both);
        both[0] = placed_at(*corners, 1, "corners");
        both[1] = placed_at(*extra->first, 10, "random");
        APPEND_KEPT(list.of, list.count, (workload_group){corners->title, both, .end = both + 2});
    }
    return list;
}

/* 0 for one family in one setting, whatever the values of its parameter. */
static int by_family(const workload_data *a, const workload_data *b) {
    const int order = ORDER(a->setting, b->setting);
    return order ? order : strcmp(a->family, b->family);
}

/* The largest comes first. */
static int by_family_and_size(const workload_data *a, const workload_data *b) {
    const int order = by_family(a, b) ? by_family(a, b) : ORDER(b->cells, a->cells);
    return order ? order : ORDER(a->row->rows, b->row->rows);
}

static int by_family_size_and_value(const void *left, const void *right) {
    const workload_data *a = left, *b = right;
    const int order = by_family_and_size(a, b);
    return order ? order : ORDER(a->place, b->place);
}

static workload_group parameter_group(const run_data *run, const workload_data *first,
                                      const workload_data *end) {
    const char *meaning = json_string_value(
        json_object_get(json_object_get(run->stored.record, "parameter_names"), first->family));
    if (meaning && strncmp(meaning, "the ", strlen("the ")) == 0)
        meaning += strlen("the ");
    const char *size = first->first->workload->place_name;
    return (workload_group){format_text("%s-%s%s", first->family, size, first->setting->suffix),
                            first, end, .parameter = meaning ? meaning : "parameter"};
}

group_list groups_by_parameter(const run_data *run) {
    workload_data *all = KEPT_ARRAY(run->workload_count, sizeof *all), *all_end = all;
    for (size_t i = 0; i < run->workload_count; i++) {
        const double value = run->workloads[i].row->parameter;
        if (isfinite(value) && !run->workloads[i].group->is_extra)
            *all_end++ = placed_at(run->workloads[i], value, format_text("%g", value));
    }
    qsort(all, (size_t)(all_end - all), sizeof *all, by_family_size_and_value);
    group_list list = {0};
    for (const workload_data *first = all, *end = all; first < all_end; first = end) {
        size_t values = 0;
        for (; end < all_end && by_family_and_size(first, end) == 0; end++)
            values += end == first || end->place != end[-1].place;
        const bool has_larger = list.count > 0 && !by_family(list.of[list.count - 1].first, first);
        if (values >= FEWEST_VALUES && !has_larger)
            APPEND_KEPT(list.of, list.count, parameter_group(run, first, end));
    }
    return list;
}
