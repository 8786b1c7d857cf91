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

/* Format 1 has no origin. All its searches are taken for optimal, but for the built-in ones that
 * are not. */
void upgrade_row(result_row *row, int format) {
    if (format < 3)
        row->flag = strstr(row->note, "the file is at odds")               ? FLAG_AT_ODDS
                    : strstr(row->note, "in a cross-check, ") == row->note ? FLAG_CROSS_CHECK
                                                                           : FLAG_NONE;

    if (format < 3)
        row->ends = row->source == SOURCE_SCENARIO      ? ENDS_SCENARIO
                    : row->queries > MAX(row->mazes, 1) ? ENDS_RANDOM
                    : row->source == SOURCE_MAZE        ? ENDS_GIVEN
                                                        : ENDS_CORNERS;
    if (*row->origin)
        return;
    const mb_algorithm *built_in = mb_find_algorithm(row->algorithm);
    const char *colon = strchr(row->family, ':');
    row->origin = built_in ? "built-in" : "plugin";
    row->traits = traits_text(built_in ? built_in->traits & MB_OPTIMAL : MB_OPTIMAL);
    row->parameter = colon ? strtod(colon + 1, NULL) : NAN;
}

/* A sweep that asked for several mazes has only one where every seed gave the same, as at a density
 * of 0. Without a list of the families that ignore the seed, they are those of format 1. */
static bool holds_for_any_seed(const json_t *record, const result_row *row) {
    const json_t *settings = json_object_get(record, "settings");
    const json_int_t mazes = json_integer_value(json_object_get(settings, "mazes"));
    const json_t *unseeded = json_object_get(record, "unseeded");
    bool holds =
        !*row->family || row->interval == INTERVAL_MAZES ||
        (mazes ? mazes : json_integer_value(json_object_get(settings, "fewest_mazes"))) > 1 ||
        (!unseeded && (strcmp(row->family, "open") == 0 || strcmp(row->family, "spiral") == 0));
    for (size_t i = 0; i < json_array_size(unseeded); i++) {
        const char *name = json_string_value(json_array_get(unseeded, i));
        holds |= name && strcmp(name, row->family) == 0;
    }
    return holds;
}

static bool has_setting(const json_t *record, const char *key) {
    const json_t *value = json_object_get(json_object_get(record, "settings"), key);
    return value && !json_is_null(value);
}

bool open_run(const char *path, stored_run *run) {
    *run = (stored_run){.folder = run_folder_of(path)};
    if (!read_results(path, &run->table) ||
        (run->folder && holds_run(run->folder) && !(run->record = read_record(run->folder))))
        return false;
    run->timing_rule = run->record ? record_format(run->record) : run->table.format;
    if (run->record && !json_object_get(run->record, "parameter_names"))
        json_object_set_new(run->record, "parameter_names", json_pack("{ss}", "random", "density"));
    for (result_row *row = run->table.rows; row < run->table.rows + run->table.count; row++) {
        if (!*row->origin && !mb_find_algorithm(row->algorithm))
            run->caveat = "This run does not record what its plugins promise. A search ranks as "
                          "optimal if all its paths here were the shortest.";
        upgrade_row(row, run->timing_rule);
        if (run->timing_rule < 3 && row->ends == ENDS_CORNERS)
            row->ends = has_setting(run->record, "queries") ? ENDS_RANDOM
                        : has_setting(run->record, "start") || has_setting(run->record, "goal")
                            ? ENDS_GIVEN
                            : ENDS_CORNERS;
        row->holds_for_any_seed = holds_for_any_seed(run->record, row);
    }
    return true;
}

/* Rows come grouped by their result, unless a spreadsheet has sorted them. */
static void take_query(const void *read, size_t line, void *index) {
    (void)line;
    const query_row *query = read;
    result_row *owner = find_result(index, query->workload, query->algorithm);
    if (!owner || query->query >= owner->queries || query->maze >= owner->queries ||
        owner->queries > MOST_WORKLOAD_QUERIES || owner->status != RAN_OK || !(query->time_ns >= 0))
        return;
    if (!owner->query_rows)
        owner->query_rows = KEPT_ARRAY(owner->queries, sizeof *owner->query_rows);
    query_row *place = &owner->query_rows[query->query];
    owner->query_row_count += !place->workload;
    *place = *query;
    place->workload = owner->workload;
    place->algorithm = owner->algorithm;
}

bool read_details(stored_run *run) {
    if (!run->folder)
        return true;
    const char *queries = format_text("%s/%s", run->folder, query_layout.file_name);
    const char *lengths = format_text("%s/%s", run->folder, length_layout.file_name);
    result_index index = index_results(&run->table);
    csv_table groups = {0};
    if (access(lengths, F_OK) == 0 && !read_table(lengths, &length_layout, &groups))
        return false;
    for (size_t i = 0; i < groups.count; i++) {
        const length_row *group = table_row(&length_layout, &groups, i);
        result_row *owner = find_result(&index, group->workload, group->algorithm);
        if (owner)
            APPEND_KEPT(owner->length_rows, owner->length_row_count, *group);
    }
    if (access(queries, F_OK) == 0 && !scan_table(queries, &query_layout, take_query, &index))
        return failure("%s, or move it away to do without it", failure_message());
    for (result_row *row = run->table.rows; row < run->table.rows + run->table.count; row++)
        row->query_row_count = row->query_row_count == row->queries ? row->queries : 0;
    return true;
}

static double *times_by_unit(const result_row *row, size_t *count) {
    double *times_ns = allocate(row->query_row_count, sizeof *times_ns);
    for (size_t i = 0; i < row->query_row_count; i++) {
        const size_t unit = row->interval == INTERVAL_MAZES ? row->query_rows[i].maze : i;
        times_ns[unit] += row->query_rows[i].time_ns;
        *count = unit < *count ? *count : unit + 1;
    }
    return times_ns;
}

time_ratio compare_times(const result_row *above, const result_row *below) {
    const uint64_t sampled = above->interval == INTERVAL_MAZES ? above->mazes : above->queries;
    const time_ratio unpaired =
        unpaired_ratio(row_time(above), row_time(below),
                       above->interval == INTERVAL_CLOCK ? 1000 : (double)sampled - 1);
    if (above->interval == INTERVAL_CLOCK || above->query_row_count != below->query_row_count)
        return unpaired;
    size_t count = 0;
    OWNED double *above_ns = times_by_unit(above, &count), *below_ns = times_by_unit(below, &count);
    time_ratio paired = paired_ratio(above_ns, below_ns, count);
    paired.is_typical |= above->interval != INTERVAL_MAZES;
    return isfinite(paired.error) ? paired : unpaired;
}
