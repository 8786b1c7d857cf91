#include "run/results.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/phrases.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const row_status_names[] = {"ok", "wrong", "crashed", "timeout", "skipped", NULL};
const char *const kind_names[] = {"search", "catalan", "monotone", "shortest"};
static const char *const source_names[] = {"family", "maze", "scenario", NULL};
static const char *const interval_names[] = {"clock", "queries", "mazes", NULL};
static const char *const ground_names[] = {"plain", "terrain", NULL};
static const char *const timing_names[] = {"alone", "batch", NULL};
const char *const trait_names[] = {"moves-4",     "moves-8", "optimal",      "same-path",
                                   "open-square", "costs",   "preprocesses", NULL};

#define FIELD(member, ...)                                                                         \
    { .name = #member, .offset = offsetof(ROW, member), .type = __VA_ARGS__ }
#define LAYOUT(file_name, columns)                                                                 \
    { file_name, columns, COUNT_OF(columns), sizeof(ROW) }

#define ROW result_row
static const csv_column result_columns[] = {
    FIELD(workload, COLUMN_NAME),
    FIELD(size, COLUMN_WHOLE),
    FIELD(moves, COLUMN_WHOLE),
    FIELD(algorithm, COLUMN_NAME),
    FIELD(status, COLUMN_CHOICE, .choices = row_status_names),
    FIELD(queries, COLUMN_WHOLE),
    FIELD(time_ns, COLUMN_REAL, .decimals = 2, .machine_bound = true),
    FIELD(time_low_ns, COLUMN_REAL, .decimals = 2, .machine_bound = true),
    FIELD(time_high_ns, COLUMN_REAL, .decimals = 2, .machine_bound = true),
    FIELD(passes, COLUMN_WHOLE, .machine_bound = true),
    FIELD(prepare_ns, COLUMN_REAL, .decimals = 0, .machine_bound = true),
    FIELD(peak_bytes, COLUMN_REAL, .decimals = 0, .machine_bound = true),
    FIELD(cost, COLUMN_REAL, .decimals = 6),
    FIELD(optimal_cost, COLUMN_REAL, .decimals = 6),
    FIELD(expanded, COLUMN_REAL, .decimals = 0),
    FIELD(count, COLUMN_NUMERAL),
    FIELD(family, COLUMN_TEXT),
    FIELD(source, COLUMN_CHOICE, .choices = source_names),
    FIELD(rows, COLUMN_WHOLE),
    FIELD(cols, COLUMN_WHOLE),
    FIELD(kind, COLUMN_NAME),
    FIELD(textbook, COLUMN_TEXT),
    FIELD(seed, COLUMN_WHOLE),
    FIELD(cpu, COLUMN_NAME, .machine_bound = true),
    FIELD(isa, COLUMN_NAME, .machine_bound = true),
    FIELD(host, COLUMN_NAME, .machine_bound = true),
    FIELD(note, COLUMN_TEXT),
    FIELD(parameter, COLUMN_REAL, .decimals = 9, .since = 2),
    FIELD(mazes, COLUMN_WHOLE, .since = 2),
    FIELD(interval, COLUMN_CHOICE, .choices = interval_names, .since = 2),
    FIELD(ground, COLUMN_CHOICE, .choices = ground_names, .since = 2),
    FIELD(cold_ns, COLUMN_REAL, .decimals = 2, .machine_bound = true, .since = 2),
    FIELD(index_bytes, COLUMN_REAL, .decimals = 0, .since = 2),
    FIELD(traits, COLUMN_TEXT, .since = 2),
    FIELD(origin, COLUMN_TEXT, .since = 2),
    FIELD(query_digest, COLUMN_TEXT, .since = 2),
    FIELD(pipe_ns, COLUMN_REAL, .decimals = 0, .machine_bound = true, .since = 3),
};
const table_layout result_layout = LAYOUT("results.csv", result_columns);
#undef ROW

#define ROW query_row
static const csv_column query_columns[] = {
    FIELD(workload, COLUMN_NAME),
    FIELD(algorithm, COLUMN_NAME),
    FIELD(query, COLUMN_WHOLE),
    FIELD(maze, COLUMN_WHOLE),
    FIELD(seed, COLUMN_WHOLE),
    FIELD(start_row, COLUMN_WHOLE),
    FIELD(start_col, COLUMN_WHOLE),
    FIELD(goal_row, COLUMN_WHOLE),
    FIELD(goal_col, COLUMN_WHOLE),
    FIELD(time_ns, COLUMN_REAL, .decimals = 2),
    FIELD(timed, COLUMN_CHOICE, .choices = timing_names),
    FIELD(cost, COLUMN_REAL, .decimals = 6),
    FIELD(optimal_cost, COLUMN_REAL, .decimals = 6),
    FIELD(expanded, COLUMN_WHOLE),
};
const table_layout query_layout = LAYOUT("queries.csv", query_columns);
#undef ROW

#define ROW length_row
static const csv_column length_columns[] = {
    FIELD(workload, COLUMN_NAME),
    FIELD(algorithm, COLUMN_NAME),
    FIELD(optimal_cost, COLUMN_REAL, .decimals = 2),
    FIELD(queries, COLUMN_WHOLE),
    FIELD(time_ns, COLUMN_REAL, .decimals = 2),
};
const table_layout length_layout = LAYOUT("lengths.csv", length_columns);
#undef ROW

#define ROW sample_row
static const csv_column sample_columns[] = {
    FIELD(workload, COLUMN_NAME), FIELD(algorithm, COLUMN_NAME), FIELD(pass, COLUMN_WHOLE),
    FIELD(repeats, COLUMN_WHOLE), FIELD(queries, COLUMN_WHOLE),  FIELD(elapsed_ns, COLUMN_WHOLE),
};
const table_layout sample_layout = LAYOUT("samples.csv", sample_columns);
#undef ROW

unsigned row_traits(const result_row *row) {
    unsigned traits = 0;
    for (unsigned bit = 0; trait_names[bit]; bit++)
        traits |= (strcasestr(row->traits, trait_names[bit]) ? 1U : 0U) << bit;
    return traits;
}

char *traits_text(unsigned traits) {
    char *text = NULL;
    for (unsigned bit = 0; trait_names[bit]; bit++)
        if (traits >> bit & 1)
            append_text(&text, "%s%s", text ? " " : "", trait_names[bit]);
    return text;
}

bool count_was_rounded(const char *count) {
    return strpbrk(count, "Ee") != NULL;
}

static bool check_rows(const char *path, const csv_table *read) {
    json_t *first_lines = must_have(json_object());
    bool unique = true;
    for (size_t i = 0; unique && i < read->count; i++) {
        const result_row *row = table_row(&result_layout, read, i);
        OWNED char *key = format_text("%s\n%s", row->workload, row->algorithm);
        const json_t *first = json_object_get(first_lines, key);
        if (first)
            unique = failure("%s:%zu: %s on %s has a row already, on line %lld; delete one of them",
                             path, read->lines[i], row->algorithm, row->workload,
                             json_integer_value(first));
        json_object_set_new(first_lines, key, json_integer((json_int_t)read->lines[i]));
    }
    json_decref(first_lines);
    return unique;
}

bool read_results(const char *path, results *rows) {
    struct stat about;
    const bool is_folder = stat(path, &about) == 0 && S_ISDIR(about.st_mode);
    OWNED char *file =
        is_folder ? format_text("%s/%s", path, result_layout.file_name) : format_text("%s", path);
    csv_table read;
    const bool sound = read_table(file, &result_layout, &read) && check_rows(file, &read);
    if (!sound)
        free_table(&result_layout, &read);
    free(read.lines);
    *rows = (results){read.rows, read.count, read.format};
    return sound;
}

void free_results(results *rows) {
    free_table(&result_layout, &(csv_table){.rows = rows->rows, .count = rows->count});
    *rows = (results){0};
}

bool read_lengths(const char *folder, lengths *rows) {
    OWNED char *file = format_text("%s/%s", folder, length_layout.file_name);
    csv_table read = {0};
    const bool sound = access(file, F_OK) != 0 || read_table(file, &length_layout, &read);
    free(read.lines);
    *rows = (lengths){read.rows, read.count};
    return sound;
}

void free_lengths(lengths *rows) {
    free_table(&length_layout, &(csv_table){.rows = rows->rows, .count = rows->count});
    *rows = (lengths){0};
}

bool print_baseline(FILE *stream, const char *path) {
    OWNED csv_column *columns = allocate(result_layout.column_count, sizeof *columns);
    table_layout exact = {.columns = columns};
    for (size_t i = 0; i < result_layout.column_count; i++)
        if (!result_layout.columns[i].machine_bound)
            columns[exact.column_count++] = result_layout.columns[i];
    results table;
    if (!read_results(path, &table))
        return false;
    write_header(stream, &exact);
    for (size_t i = 0; i < table.count; i++)
        write_row(stream, &exact, &table.rows[i]);
    free_results(&table);
    return true;
}
