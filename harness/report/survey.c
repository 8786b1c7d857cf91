#include "report/survey.h"

#include "run/record.h"
#include "system/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static size_t find_machine(survey *run, const result_row *row) {
    for (size_t i = 0; i < run->machine_count; i++)
        if (strcmp(run->machines[i].cpu, row->cpu) == 0 &&
            strcmp(run->machines[i].isa, row->isa) == 0)
            return i;
    return APPEND(run->machines, run->machine_count, (machine){.cpu = row->cpu, .isa = row->isa});
}

static void list_machines(survey *run) {
    for (size_t i = 0; i < run->table.count; i++)
        find_machine(run, &run->table.rows[i]);
    for (size_t i = 0; i < run->machine_count; i++) {
        machine *each = &run->machines[i];
        each->suffix = run->machine_count > 1 ? format_text(" · CPU %zu", i + 1) : allocate(1, 1);
        each->files_title = format_text("all files%s", each->suffix);
    }
}

static const char *group_name(const result_row *row) {
    return *row->family ? row->family : row->workload;
}

static double cells_of(const result_row *row) {
    return row->rows && row->cols ? (double)row->rows * (double)row->cols
                                  : (double)row->size * (double)row->size;
}

typedef struct {
    const result_row *row;
    size_t name_number, machine;
} placed_row;

static int by_group_and_size(const void *left, const void *right) {
    const placed_row *a = left, *b = right;
    if (a->name_number != b->name_number)
        return a->name_number < b->name_number ? -1 : 1;
    if (a->machine != b->machine)
        return a->machine < b->machine ? -1 : 1;
    if (cells_of(a->row) != cells_of(b->row))
        return cells_of(a->row) < cells_of(b->row) ? -1 : 1;
    return strcmp(a->row->workload, b->row->workload);
}

static placed_row *sorted_rows(survey *run) {
    placed_row *placed = allocate(run->table.count, sizeof *placed);
    json_t *numbers = must_have(json_object());
    for (size_t i = 0; i < run->table.count; i++) {
        const result_row *row = &run->table.rows[i];
        placed[i] = (placed_row){row, number_of(numbers, group_name(row)), find_machine(run, row)};
    }
    json_decref(numbers);
    qsort(placed, run->table.count, sizeof *placed, by_group_and_size);
    return placed;
}

static group new_group(const survey *run, const placed_row *first) {
    const char *name = group_name(first->row);
    return (group){.name = name,
                   .title = format_text("%s%s", name, run->machines[first->machine].suffix),
                   .is_file = !*first->row->family,
                   .machine = first->machine};
}

static trial new_trial(const survey *run, const placed_row *first) {
    const result_row *row = first->row;
    return (trial){.title =
                       format_text("%s%s", row->workload, run->machines[first->machine].suffix),
                   .size_name = row->rows == row->cols
                                    ? format_text("%" PRIu64, row->size)
                                    : format_text("%" PRIu64 "×%" PRIu64, row->rows, row->cols),
                   .cells = cells_of(row),
                   .side = sqrt(cells_of(row)),
                   .first_row = row,
                   .rows = allocate(run->entrants.count, sizeof(result_row *))};
}

static void form_groups(survey *run) {
    OWNED placed_row *placed = sorted_rows(run);
    for (const placed_row *next = placed; next < placed + run->table.count; next++) {
        const bool opens_group = next == placed || next->name_number != next[-1].name_number ||
                                 next->machine != next[-1].machine;
        if (opens_group)
            APPEND(run->groups, run->group_count, new_group(run, next));
        group *last = &run->groups[run->group_count - 1];
        if (opens_group || strcmp(next->row->workload, next[-1].row->workload) != 0) {
            APPEND(last->trials, last->trial_count, new_trial(run, next));
            run->trial_count++;
        }
        const size_t column = find_entrant(&run->entrants, next->row->algorithm);
        last->trials[last->trial_count - 1].rows[column] = next->row;
    }
}

static void attach_lengths(survey *run) {
    json_t *numbers = must_have(json_object());
    OWNED trial **by_number = allocate(run->group_count, sizeof(trial *));
    for (group *each = run->groups; each < run->groups + run->group_count; each++)
        if (each->is_file)
            by_number[number_of(numbers, each->name)] = each->trials;
    for (size_t i = 0; i < run->by_length.count; i++) {
        const length_row *row = &run->by_length.rows[i];
        if (!json_object_get(numbers, row->workload))
            continue;
        trial *workload = by_number[number_of(numbers, row->workload)];
        APPEND(workload->lengths, workload->length_count, row);
    }
    json_decref(numbers);
}

bool read_survey(const char *folder, survey *run) {
    /* Loops add to `groups` even in a run with no rows, which NULL would not allow. */
    *run = (survey){.folder = folder, .groups = allocate(1, sizeof(group))};
    OWNED char *record_path = format_text("%s/run.json", folder);
    if (access(record_path, F_OK) == 0 && !(run->record = read_record(folder)))
        return false;
    if (!read_results(folder, &run->table) || !read_lengths(folder, &run->by_length))
        return false;
    run->entrants = list_entrants(&run->table);
    list_machines(run);
    form_groups(run);
    attach_lengths(run);
    return true;
}

static void free_group(group *family) {
    for (size_t i = 0; i < family->trial_count; i++) {
        free(family->trials[i].title);
        free(family->trials[i].size_name);
        free(family->trials[i].rows);
        free(family->trials[i].lengths);
    }
    free(family->trials);
    free(family->title);
}

void free_survey(survey *run) {
    for (size_t i = 0; i < run->group_count; i++)
        free_group(&run->groups[i]);
    for (size_t i = 0; i < run->machine_count; i++) {
        free(run->machines[i].suffix);
        free(run->machines[i].files_title);
    }
    free(run->groups);
    free(run->machines);
    free(run->entrants.list);
    free_lengths(&run->by_length);
    free_results(&run->table);
    json_decref(run->record);
}

const result_row *timed_row(const trial *workload, size_t entrant_index) {
    const result_row *row = workload->rows[entrant_index];
    return row && row->status == ROW_OK && row->time_ns > 0 ? row : NULL;
}

const result_row *textbook_row(const survey *run, const trial *workload, size_t entrant_index) {
    const size_t textbook = run->entrants.list[entrant_index].textbook;
    return textbook == NO_ENTRANT ? NULL : workload->rows[textbook];
}
