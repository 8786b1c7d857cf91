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
    size_t group, machine;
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

static size_t find_machine(run_data *run, const result_row *row) {
    for (size_t i = 0; i < run->machine_count; i++)
        if (strcmp(run->machines[i].cpu, row->cpu) == 0 &&
            strcmp(run->machines[i].isa, row->isa) == 0)
            return i;
    return APPEND_KEPT(run->machines, run->machine_count,
                       (machine){.cpu = row->cpu, .isa = row->isa});
}

static double cells_of(const result_row *row) {
    return row->rows && row->cols ? (double)row->rows * (double)row->cols
                                  : (double)row->size * (double)row->size;
}

static int by_place(const void *left, const void *right) {
    const placed_row *a = left, *b = right;
    const bool is_file = !*a->row->family;
    const int orders[] = {ORDER(is_file, !*b->row->family),
                          is_file ? ORDER(a->machine, b->machine) : 0,
                          ORDER(a->group, b->group),
                          ORDER(a->machine, b->machine),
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
    for (size_t i = 0; i < run->stored.table.count; i++) {
        const result_row *row = &run->stored.table.rows[i];
        number_of(workloads, row->workload);
        if (is_selected(options, row))
            placed[run->measurement_count++] =
                (placed_row){row, find_series(&run->algorithms, row->algorithm),
                             number_of(groups, group_name(row)), find_machine(run, row)};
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
        .title = format_text("%s%s", row->workload, run->machines[first->machine].suffix),
        .size_name = row->rows == row->cols
                         ? format_text("%" PRIu64, row->size)
                         : format_text("%" PRIu64 "×%" PRIu64, row->rows, row->cols),
        .cells = cells_of(row),
        .side = sqrt(cells_of(row)),
        .machine = first->machine};
}

static void arrange_rows(run_data *run, const report_options *options) {
    OWNED placed_row *placed = place_rows(run, options);
    for (size_t i = 0; i < run->machine_count; i++)
        run->machines[i].suffix = run->machine_count > 1 ? format_text(" · CPU %zu", i + 1) : "";
    run->measurements = KEPT_ARRAY(run->measurement_count, sizeof *run->measurements);
    run->workloads = KEPT_ARRAY(run->measurement_count, sizeof *run->workloads);
    run->groups = KEPT_ARRAY(run->measurement_count, sizeof *run->groups);
    for (size_t i = 0; i < run->measurement_count; i++) {
        const placed_row *next = &placed[i];
        const bool opens_group =
            i == 0 || next->group != next[-1].group || next->machine != next[-1].machine;
        if (opens_group)
            run->groups[run->group_count++] = (workload_group){
                format_text("%s%s", group_name(next->row), run->machines[next->machine].suffix),
                !*next->row->family, run->workloads + run->workload_count, NULL};
        if (opens_group || strcmp(next->row->workload, next[-1].row->workload) != 0) {
            run->workloads[run->workload_count] = new_workload(run, next);
            run->workloads[run->workload_count++].first = &run->measurements[i];
        }
        workload_data *workload = &run->workloads[run->workload_count - 1];
        run->measurements[i] =
            (measurement){.row = next->row, .algorithm = next->algorithm, .workload = workload};
        next->algorithm->is_shown = true;
        next->algorithm->is_cost_blind |=
            next->row->ground == GROUND_TERRAIN && !(next->algorithm->traits & MB_COSTS);
        workload->end = &run->measurements[i + 1];
        run->groups[run->group_count - 1].end = workload + 1;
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
    return true;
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
