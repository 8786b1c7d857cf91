#include "run/results.h"

#include "system/failure.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

const char *const status_names[] = {"ok", "wrong", "crashed", "timeout", "skipped", NULL};
static const char *const flag_names[] = {"", "at-odds", "cross-check", NULL};
static const char *const source_names[] = {"family", "maze", "scenario", NULL};
static const char *const ends_names[] = {"corners", "random", "given", "scenario", NULL};
static const char *const interval_names[] = {"clock", "queries", "mazes", NULL};
static const char *const ground_names[] = {"plain", "terrain", NULL};
static const char *const timing_names[] = {"alone", "batch", NULL};

#define ROW result_row
static const csv_column result_columns[] = {
    FIELD(workload, COLUMN_NAME),
    FIELD(size, COLUMN_WHOLE),
    FIELD(moves, COLUMN_WHOLE, .zero_name = "any"),
    FIELD(algorithm, COLUMN_NAME),
    FIELD(status, COLUMN_CHOICE, .choices = status_names),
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
    FIELD(kind, COLUMN_CHOICE, .choices = kind_names),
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
    FIELD(corners, COLUMN_CHOICE, .choices = corner_names, .since = 3),
    FIELD(diagonal, COLUMN_REAL, .decimals = 6, .since = 3),
    FIELD(ends, COLUMN_CHOICE, .choices = ends_names, .since = 3),
    FIELD(edits, COLUMN_WHOLE, .since = 3),
    FIELD(goals, COLUMN_WHOLE, .since = 3),
    FIELD(grid_cost, COLUMN_REAL, .decimals = 6, .since = 3),
    FIELD(pipe_ns, COLUMN_REAL, .decimals = 0, .machine_bound = true, .since = 3),
    FIELD(flag, COLUMN_CHOICE, .choices = flag_names, .since = 3),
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
    FIELD(edit_ns, COLUMN_REAL, .decimals = 2, .since = 3),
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

bool check_counts(const char *path, const results *table, const char *way_out) {
    for (const result_row *row = table->rows; row < table->rows + table->count; row++)
        if (strpbrk(row->count, "Ee"))
            return failure("%s: a spreadsheet rounded the count of %s on %s to %s; %s", path,
                           row->algorithm, row->workload, row->count, way_out);
    return true;
}

static int by_names(const void *left, const void *right) {
    const result_row *a = *(result_row *const *)left, *b = *(result_row *const *)right;
    const int order = strcmp(a->workload, b->workload);
    return order || !a->algorithm ? order : strcmp(a->algorithm, b->algorithm);
}

result_index index_results(const results *table) {
    const result_index index = {KEPT_ARRAY(table->count, sizeof(result_row *)), NULL, table->count};
    for (size_t i = 0; i < table->count; i++)
        index.sorted[i] = &table->rows[i];
    qsort(index.sorted, index.count, sizeof *index.sorted, by_names);
    return index;
}

/* The same row is mostly asked for many times in a row. */
result_row *find_result(result_index *index, const char *workload, const char *algorithm) {
    const result_row *wanted = &(result_row){.workload = workload, .algorithm = algorithm};
    if (!algorithm || !index->latest || by_names(&wanted, &index->latest) != 0) {
        result_row **found =
            bsearch(&wanted, index->sorted, index->count, sizeof *index->sorted, by_names);
        index->latest = found ? *found : NULL;
    }
    return index->latest;
}

bool read_results(const char *path, results *rows) {
    struct stat about;
    const bool is_folder = stat(path, &about) == 0 && S_ISDIR(about.st_mode);
    const char *file = is_folder ? format_text("%s/%s", path, result_layout.file_name) : path;
    csv_table read;
    if (!read_table(file, &result_layout, &read))
        return false;
    *rows = (results){read.rows, read.count, read.format};
    for (size_t i = 0; i < read.count; i++)
        rows->rows[i].line = read.lines[i];
    const result_index index = index_results(rows);
    for (size_t i = 1; i < index.count; i++) {
        const result_row *one = index.sorted[i - 1], *other = index.sorted[i];
        if (by_names(&one, &other) == 0)
            return failure("%s:%zu: %s on %s has a row already, on line %zu; delete one of them",
                           file, MAX(one->line, other->line), one->algorithm, one->workload,
                           MIN(one->line, other->line));
    }
    return true;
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
    return true;
}
