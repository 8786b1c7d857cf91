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

/* Gives each row the number of its setting. */
static void find_settings(run_data *run, placed_row *placed) {
    json_auto_t *known = must_have(json_object()), *machines = must_have(json_object()),
                *rules = must_have(json_object());
    for (placed_row *each = placed; each < placed + run->measurement_count; each++) {
        const setting found = {rule_name(row_rule(each->row)),
                               format_text("%s (%s)", each->row->cpu, each->row->isa), ""};
        number_of(machines, found.machine);
        number_of(rules, found.rule);
        each->setting = number_of(known, join_text(found.machine, found.rule));
        if (each->setting == run->setting_count)
            APPEND_KEPT(run->settings, run->setting_count, found);
    }
    for (setting *each = run->settings; each < run->settings + run->setting_count; each++) {
        if (json_object_size(machines) > 1)
            each->suffix = format_text(" · CPU %zu", number_of(machines, each->machine) + 1);
        each->machine = join_text(each->machine, each->suffix);
        if (json_object_size(rules) > 1)
            append_text(&each->suffix, " · %s", each->rule);
    }
}

static double ranking_time(const result_row *row) {
    return row->status == RAN_OK && row->time_ns > 0 ? row->time_ns : INFINITY;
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
                          strcmp(a->row->workload, b->row->workload),
                          ORDER(ranking_time(a->row), ranking_time(b->row))};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return ORDER(a->row, b->row);
}

/* The rows that the options choose, in order. Sets the run's counts of rows and workloads. */
static placed_row *place_rows(run_data *run, const report_options *options) {
    const result_row *first = run->stored.table.rows, *end = first + run->stored.table.count;
    bool has_fixed_ends = false;
    for (const result_row *row = first; row < end; row++)
        has_fixed_ends |= *row->family && row->ends != ENDS_RANDOM;
    placed_row *placed = allocate(run->stored.table.count, sizeof *placed);
    json_auto_t *groups = must_have(json_object()), *workloads = must_have(json_object());
    for (const result_row *row = first; row < end; row++) {
        number_of(workloads, row->workload);
        if (is_selected(options, row))
            placed[run->measurement_count++] = (placed_row){
                row, number_of(groups, group_name(row)),
                .is_extra = has_fixed_ends && *row->family && row->ends == ENDS_RANDOM};
    }
    run->stored_workloads = json_object_size(workloads);
    find_settings(run, placed);
    qsort(placed, run->measurement_count, sizeof *placed, by_place);
    return placed;
}

static void open_group(run_data *run, const placed_row *first) {
    run->groups[run->group_count++] =
        (workload_group){.title = format_text("%s%s%s", group_name(first->row),
                                              first->is_extra ? ", random ends" : "",
                                              run->settings[first->setting].suffix),
                         .first = &run->workloads[run->workload_count],
                         .is_file = !*first->row->family,
                         .is_extra = first->is_extra};
    run->has_extras |= first->is_extra;
}

static void open_workload(run_data *run, const placed_row *first, const measurement *start) {
    const result_row *row = first->row;
    workload_group *group = &run->groups[run->group_count - 1];
    run->workloads[run->workload_count++] =
        (workload_data){.row = row,
                        .group = group,
                        .setting = &run->settings[first->setting],
                        .title = join_text(row->workload, run->settings[first->setting].suffix),
                        .family = keep(strndup(row->family, strcspn(row->family, ":"))),
                        .cells = cells_of(row),
                        .place = sqrt(cells_of(row)),
                        .place_name = row->rows == row->cols ? format_text("%" PRIu64, row->size)
                                                             : format_text("%" PRIu64 "×%" PRIu64,
                                                                           row->rows, row->cols),
                        .first = start};
    group->end = &run->workloads[run->workload_count];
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

void arrange_run(run_data *run, const report_options *options) {
    run->algorithms = list_series(&run->stored.table, options->baseline);
    run->baseline = options->baseline ? find_series(&run->algorithms, options->baseline) : NULL;
    OWNED placed_row *placed = place_rows(run, options);
    run->measurements = KEPT_ARRAY(run->measurement_count, sizeof *run->measurements);
    run->workloads = KEPT_ARRAY(run->measurement_count, sizeof *run->workloads);
    run->groups = KEPT_ARRAY(run->measurement_count, sizeof *run->groups);
    for (size_t i = 0; i < run->measurement_count; i++) {
        const placed_row *next = &placed[i];
        const bool opens_group = i == 0 || next->group != next[-1].group ||
                                 next->setting != next[-1].setting ||
                                 next->is_extra != next[-1].is_extra;
        if (opens_group)
            open_group(run, next);
        if (opens_group || strcmp(next->row->workload, next[-1].row->workload) != 0)
            open_workload(run, next, &run->measurements[i]);
        workload_data *workload = &run->workloads[run->workload_count - 1];
        series *algorithm = find_series(&run->algorithms, next->row->algorithm);
        run->measurements[i] = (measurement){next->row, algorithm, .workload = workload};
        workload->end = &run->measurements[i + 1];
        algorithm->is_shown = true;
        algorithm->is_cost_blind |=
            next->row->ground == GROUND_TERRAIN && !(algorithm->traits & MB_COSTS);
    }
    mark_twins(run);
}

bool read_run_data(const char *folder, const report_options *options, run_data *run) {
    *run = (run_data){0};
    if (!open_run(folder, &run->stored) || !check_selection(options, &run->stored.table) ||
        !read_details(&run->stored))
        return false;
    arrange_run(run, options);
    return true;
}

const char *tell_settings(const run_data *run) {
    const char *text = "";
    for (const setting *each = run->settings; each < run->settings + run->setting_count; each++)
        append_text(&text, "%swith %s on %s", *text ? "; " : "", each->rule, each->machine);
    return text;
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
    return isfinite(ranking_time(one->row));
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

bool is_twin_on(const workload_group *group, const series *algorithm) {
    const measurement *one = find_timed(group->first, algorithm);
    return one && one->is_twin;
}
