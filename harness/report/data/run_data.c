#include "report/data/run_data.h"

#include "report/data/selection.h"

#include "system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A row with what it is sorted by. */
typedef struct {
    const result_row *row;
    series *algorithm;
    size_t group, setting;
    bool is_extra;
} placed_row;

/* Numbers names in the order met; `numbers` is a JSON object in use as a hash table. */
static size_t number_of(json_t *numbers, const char *name) {
    const json_t *known = json_object_get(numbers, name);
    if (known)
        return (size_t)json_integer_value(known);
    const size_t next = json_object_size(numbers);
    if (json_object_set_new_nocheck(numbers, name, json_integer((json_int_t)next)) != 0)
        out_of_memory();
    return next;
}

static bool is_same_cpu(const setting *one, const setting *other) {
    return strcmp(one->cpu, other->cpu) == 0 && strcmp(one->isa, other->isa) == 0;
}

static size_t find_setting(run_data *run, const result_row *row) {
    const setting wanted = {row->cpu, row->isa, row_rule(row), "", ""};
    for (size_t i = 0; i < run->setting_count; i++)
        if (is_same_cpu(&run->settings[i], &wanted) &&
            is_same_rule(run->settings[i].rule, wanted.rule))
            return i;
    return APPEND_KEPT(run->settings, run->setting_count, wanted);
}

static void name_settings(run_data *run) {
    json_auto_t *cpus = must_have(json_object());
    bool cpus_differ = false, rules_differ = false;
    for (size_t i = 0; i < run->setting_count; i++) {
        cpus_differ |= !is_same_cpu(&run->settings[i], run->settings);
        rules_differ |= !is_same_rule(run->settings[i].rule, run->settings->rule);
    }
    for (size_t i = 0; i < run->setting_count; i++) {
        setting *each = &run->settings[i];
        if (cpus_differ)
            each->suffix = each->cpu_label =
                format_text(" · CPU %zu", number_of(cpus, join_text(each->cpu, each->isa)) + 1);
        if (rules_differ)
            append_text(&each->suffix, " · %s", rule_name(each->rule));
    }
}

static double cells_of(const result_row *row) {
    return row->rows && row->cols ? (double)row->rows * (double)row->cols
                                  : (double)row->size * (double)row->size;
}

static int by_place(const void *left, const void *right) {
    const placed_row *a = left, *b = right;
    const bool is_file = !*a->row->family;
    const int orders[] = {ORDER(is_file, !*b->row->family),
                          is_file ? ORDER(a->setting, b->setting) : 0,
                          ORDER(a->group, b->group),
                          ORDER(a->setting, b->setting),
                          ORDER(a->is_extra, b->is_extra),
                          ORDER(cells_of(a->row), cells_of(b->row)),
                          strcmp(a->row->workload, b->row->workload)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return ORDER(a->algorithm, b->algorithm);
}

/* Sets the run's count of measurements, which is that of the result. */
static placed_row *place_rows(run_data *run, const report_options *options) {
    placed_row *placed = allocate(run->stored.table.count, sizeof *placed);
    json_auto_t *groups = must_have(json_object()), *workloads = must_have(json_object());
    const bool has_curves = has_fixed_ends(&run->stored.table);
    for (size_t i = 0; i < run->stored.table.count; i++) {
        const result_row *row = &run->stored.table.rows[i];
        number_of(workloads, row->workload);
        if (is_selected(options, row))
            placed[run->measurement_count++] =
                (placed_row){row, find_series(&run->algorithms, row->algorithm),
                             number_of(groups, group_name(row)), find_setting(run, row),
                             has_curves && has_random_ends(row)};
    }
    run->stored_workloads = json_object_size(workloads);
    qsort(placed, run->measurement_count, sizeof *placed, by_place);
    return placed;
}

static workload_data new_workload(const run_data *run, const placed_row *first) {
    const result_row *row = first->row;
    return (workload_data){
        .row = row,
        .group = &run->groups[run->group_count - 1],
        .title = format_text("%s%s", row->workload, run->settings[first->setting].suffix),
        .size_name = row->rows == row->cols
                         ? format_text("%" PRIu64, row->size)
                         : format_text("%" PRIu64 "×%" PRIu64, row->rows, row->cols),
        .cells = cells_of(row),
        .side = sqrt(cells_of(row)),
        .setting = first->setting};
}

static void arrange_rows(run_data *run, const report_options *options) {
    OWNED placed_row *placed = place_rows(run, options);
    name_settings(run);
    run->measurements = KEPT_ARRAY(run->measurement_count, sizeof *run->measurements);
    run->workloads = KEPT_ARRAY(run->measurement_count, sizeof *run->workloads);
    run->groups = KEPT_ARRAY(run->measurement_count, sizeof *run->groups);
    for (size_t i = 0; i < run->measurement_count; i++) {
        const placed_row *next = &placed[i];
        const bool opens_group = i == 0 || next->group != next[-1].group ||
                                 next->setting != next[-1].setting ||
                                 next->is_extra != next[-1].is_extra;
        if (opens_group)
            run->groups[run->group_count++] = (workload_group){
                format_text("%s%s%s", group_name(next->row), next->is_extra ? ", random ends" : "",
                            run->settings[next->setting].suffix),
                !*next->row->family, next->is_extra, run->workloads + run->workload_count, NULL};
        if (opens_group || strcmp(next->row->workload, next[-1].row->workload) != 0) {
            run->workloads[run->workload_count] = new_workload(run, next);
            run->workloads[run->workload_count++].first = &run->measurements[i];
        }
        workload_data *workload = &run->workloads[run->workload_count - 1];
        run->measurements[i] =
            (measurement){.row = next->row, .algorithm = next->algorithm, .workload = workload};
        run->has_extras |= next->is_extra;
        next->algorithm->is_shown = true;
        next->algorithm->is_cost_blind |=
            next->row->ground == GROUND_TERRAIN && !(next->algorithm->traits & MB_COSTS);
        workload->end = &run->measurements[i + 1];
        run->groups[run->group_count - 1].end = workload + 1;
    }
}

/* Where every move costs the same, the built-in dijkstra hands its queries to bfs's code. */
static void mark_twins(run_data *run) {
    const series *bfs = find_series(&run->algorithms, "bfs");
    const series *dijkstra = find_series(&run->algorithms, "dijkstra");
    if (!bfs || !dijkstra || bfs->is_users || dijkstra->is_users)
        return;
    for (size_t i = 0; i < run->measurement_count; i++) {
        measurement *each = &run->measurements[i];
        each->is_twin = each->algorithm == dijkstra && each->row->ground == GROUND_PLAIN &&
                        is_same_rule(row_rule(each->row), FOUR_MOVES) &&
                        find_timed(each->workload, bfs);
    }
}

bool read_run_data(const char *folder, const report_options *options, run_data *run) {
    *run = (run_data){0};
    if (!open_run(folder, &run->stored) || !check_selection(options, &run->stored.table) ||
        !read_details(&run->stored))
        return false;
    run->algorithms = list_series(&run->stored.table);
    if (options->baseline) {
        run->baseline = find_series(&run->algorithms, options->baseline);
        set_baseline(&run->algorithms, run->baseline);
    }
    arrange_rows(run, options);
    mark_twins(run);
    return true;
}

const workload_group *extra_of(const run_data *run, const workload_group *family) {
    const workload_group *next = family + 1;
    return next < run->groups + run->group_count && next->is_extra &&
                   next->first->setting == family->first->setting &&
                   strcmp(next->first->row->family, family->first->row->family) == 0
               ? next
               : NULL;
}

bool is_timed(const measurement *one) {
    return one->row->status == RAN_OK && one->row->time_ns > 0;
}

const measurement *find_measurement(const workload_data *workload, const series *algorithm) {
    for (const measurement *each = workload->first; each < workload->end; each++)
        if (each->algorithm == algorithm)
            return each;
    return NULL;
}

const measurement *find_timed(const workload_data *workload, const series *algorithm) {
    const measurement *found = find_measurement(workload, algorithm);
    return found && is_timed(found) ? found : NULL;
}

bool is_inexact(const measurement *one) {
    const unsigned needed = MB_OPTIMAL | (one->row->ground == GROUND_TERRAIN ? MB_COSTS : 0);
    return one->algorithm->is_search && (one->algorithm->traits & needed) != needed;
}
