#include "run/stored.h"

#include "run/folder.h"
#include "run/record.h"
#include "system/failure.h"
#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

const char *run_folder_of(const char *path) {
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return path;
    const char *name = basename(path), *folder = format_text("%.*s.", (int)(name - path), path);
    return strcmp(name, result_layout.file_name) == 0 && holds_run(folder) ? folder : NULL;
}

static bool has_setting(const json_t *record, const char *key) {
    const json_t *value = setting_of(record, key);
    return value && !json_is_null(value);
}

/* Format 1 has no origin. All its searches are taken for optimal, but for the built-in ones that
 * are not. */
static void upgrade_from_format_1(stored_run *run, result_row *row) {
    const mb_algorithm *built_in = mb_find_algorithm(row->algorithm);
    const char *colon = strchr(row->family, ':');
    row->origin = built_in ? "built-in" : "plugin";
    row->traits = traits_text(built_in ? built_in->traits & MB_OPTIMAL : MB_OPTIMAL);
    row->parameter = colon ? strtod(colon + 1, NULL) : NAN;
    if (!built_in)
        run->caveat = "This run does not record what its plugins promise. A search ranks as "
                      "optimal if all its paths here were the shortest.";
}

static void upgrade_from_format_2(const json_t *record, result_row *row) {
    if (strstr(row->note, "the file is at odds"))
        row->flag = FLAG_AT_ODDS;
    if (strstr(row->note, "in a cross-check, ") == row->note)
        row->flag = FLAG_CROSS_CHECK;
    if (row->source == SOURCE_SCENARIO)
        row->ends = ENDS_SCENARIO;
    else if (row->queries > MAX(row->mazes, 1) || has_setting(record, "queries"))
        row->ends = ENDS_RANDOM;
    else if (row->source == SOURCE_MAZE || has_setting(record, "start") ||
             has_setting(record, "goal"))
        row->ends = ENDS_GIVEN;
}

/* A sweep that asked for several mazes has only one where every seed gave the same, as at a density
 * of 0. Without a list of the families that ignore the seed, they are those of format 1. */
static bool holds_for_any_seed(const json_t *record, const result_row *row) {

    const json_int_t mazes = json_integer_value(setting_of(record, "mazes"));
    const json_t *unseeded = json_object_get(record, "unseeded");
    bool holds =
        !*row->family || row->interval == INTERVAL_MAZES ||
        (mazes ? mazes : json_integer_value(setting_of(record, "fewest_mazes"))) > 1 ||
        (!unseeded && (strcmp(row->family, "open") == 0 || strcmp(row->family, "spiral") == 0));
    for (size_t i = 0; i < json_array_size(unseeded); i++) {
        const char *name = json_string_value(json_array_get(unseeded, i));
        holds |= name && strcmp(name, row->family) == 0;
    }
    return holds;
}

static bool read_upgraded(const char *path, stored_run *run) {
    if (!read_results(path, &run->table))
        return false;
    run->timing_rule = run->record ? record_format(run->record) : run->table.format;
    if (run->record && !json_object_get(run->record, "parameter_names"))
        json_object_set_new(run->record, "parameter_names", json_pack("{ss}", "random", "density"));
    if (run->timing_rule == 2)
        run->caveat = "Where this run's queries.csv marks queries 'batch', they were too short to "
                      "time alone: their mean is measured, and their spread is an estimate.";
    for (result_row *row = run->table.rows; row < run->table.rows + run->table.count; row++) {
        if (!*row->origin)
            upgrade_from_format_1(run, row);
        if (run->timing_rule < 3)
            upgrade_from_format_2(run->record, row);
        row->holds_for_any_seed = holds_for_any_seed(run->record, row);
    }
    return true;
}

bool open_run(const char *path, stored_run *run) {
    *run = (stored_run){.folder = run_folder_of(path)};
    if (run->folder && holds_run(run->folder) && !(run->record = read_record(run->folder)))
        return false;
    return read_upgraded(path, run);
}

/* A line that is read lasts only for the call, so its copy takes the names of the result. NULL if
 * there is no such result. */
static result_row *find_owner(result_index *index, const char **workload, const char **algorithm) {
    result_row *owner = find_result(index, *workload, *algorithm);
    if (owner) {
        *workload = owner->workload;
        *algorithm = owner->algorithm;
    }
    return owner;
}

/* A spreadsheet may have sorted the lines, so each goes to the place that its number gives. */
static void take_query(const void *read, size_t line, void *index) {
    (void)line;
    query_row query = *(const query_row *)read;
    result_row *owner = find_owner(index, &query.workload, &query.algorithm);
    if (!owner || query.query >= owner->queries || query.maze >= owner->queries ||
        owner->queries > MOST_WORKLOAD_QUERIES || owner->status != RAN_OK || !(query.time_ns >= 0))
        return;
    if (!owner->query_rows)
        owner->query_rows = KEPT_ARRAY(owner->queries, sizeof *owner->query_rows);
    owner->query_row_count += !owner->query_rows[query.query].workload;
    owner->query_rows[query.query] = query;
}

static void take_length(const void *read, size_t line, void *index) {
    (void)line;
    length_row group = *(const length_row *)read;
    result_row *owner = find_owner(index, &group.workload, &group.algorithm);
    if (owner)
        APPEND_KEPT(owner->length_rows, owner->length_row_count, group);
}

static void take_sample(const void *read, size_t line, void *index) {
    (void)line;
    sample_row pass = *(const sample_row *)read;
    result_row *owner = find_owner(index, &pass.workload, &pass.algorithm);
    if (owner)
        APPEND_KEPT(owner->sample_rows, owner->sample_row_count, pass);
}

static bool scan_details(const stored_run *run, const table_layout *layout, row_visitor *take) {
    result_index index = index_results(&run->table);
    const char *path = run->folder ? format_text("%s/%s", run->folder, layout->file_name) : "";
    return access(path, F_OK) != 0 || scan_table(path, layout, take, &index);
}

bool read_details(stored_run *run) {
    if (!scan_details(run, &length_layout, take_length) ||
        !scan_details(run, &query_layout, take_query))
        return failure("%s, or move it away to do without it", failure_message());
    for (result_row *row = run->table.rows; row < run->table.rows + run->table.count; row++)
        row->query_row_count = row->query_row_count == row->queries ? row->queries : 0;
    return true;
}

/* A row that counts no mazes is from before queries were kept. */
static bool check_row(const stored_run *run, const result_row *row, json_int_t rows_so_far) {
    const char *flaw = NULL;
    if (rows_so_far > planned_rows(run->record, row->workload))
        return failure("%s/results.csv:%zu: the run has no such row of %s; delete it", run->folder,
                       row->line, row->workload);
    if (!is_of_run(run->record, row->seed, row->moves))
        flaw = "has another seed or other moves than run.json";
    else if (row->status == RAN_OK && row->sample_row_count != row->passes)
        flaw = "has other passes than samples.csv";
    else if (row->status == RAN_OK && row->mazes > 0 && row->query_row_count != row->queries)
        flaw = "has other queries than queries.csv";
    return !flaw || failure("%s/results.csv:%zu: the row %s; put back the files that the sweep "
                            "wrote, or sweep again",
                            run->folder, row->line, flaw);
}

bool read_finished(stored_run *run) {
    if (access(join_text(run->folder, "/results.csv"), F_OK) != 0)
        return true; /* the sweep was killed before it made its tables */
    if (!read_upgraded(run->folder, run) || !scan_details(run, &sample_layout, take_sample) ||
        !scan_details(run, &length_layout, take_length) ||
        !scan_details(run, &query_layout, take_query))
        return false;
    const results all = run->table;
    json_auto_t *counts = must_have(json_object()); /* of each workload's planned rows */
    for (const result_row *row = all.rows; row < all.rows + all.count; row++) {
        const json_int_t count = json_integer_value(json_object_get(counts, row->workload)) +
                                 (row->flag != FLAG_CROSS_CHECK);
        json_object_set_new(counts, row->workload, json_integer(count));
        if (!check_row(run, row, count))
            return false;
    }
    run->table = (results){0};
    for (const result_row *row = all.rows; row < all.rows + all.count; row++)
        if (json_integer_value(json_object_get(counts, row->workload)) ==
            planned_rows(run->record, row->workload))
            APPEND_KEPT(run->table.rows, run->table.count, *row);
    return true;
}
