#include "run/tables.h"

#include "run/record.h"
#include "run/stored.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const table_layout *const layouts[TABLE_COUNT] = {&sample_layout, &length_layout,
                                                         &query_layout, &result_layout};

static const char *table_path(const char *folder, table_name name) {
    return format_text("%s/%s", folder, layouts[name]->file_name);
}

/* Every kind of row starts with its workload. */
static const char *workload_of(const void *row) {
    return *(char *const *)row;
}

void add_row(run_tables *tables, table_name name, const void *row) {
    csv_table *table = &tables->of[name];
    table->rows = make_room(table->rows, table->count, layouts[name]->row_size);
    memcpy(table_row(layouts[name], table, table->count++), row, layouts[name]->row_size);
}

void free_tables(run_tables *tables) {
    for (table_name name = 0; name < TABLE_COUNT; name++)
        free(tables->of[name].rows);
    *tables = (run_tables){0};
}

static json_int_t count_in(json_t *counts, const char *key, json_int_t more) {
    const json_int_t count = json_integer_value(json_object_get(counts, key)) + more;
    json_object_set_new(counts, key, json_integer(count));
    return count;
}

static bool find_finished(const char *folder, const json_t *record, const csv_table *rows,
                          json_t *finished) {
    json_auto_t *counts = must_have(json_object());
    for (size_t i = 0; i < rows->count; i++) {
        result_row *row = table_row(&result_layout, rows, i);
        upgrade_row(row, record_format(record));
        const json_int_t count = count_in(counts, row->workload, row->flag != FLAG_CROSS_CHECK);
        if (count == planned_rows(record, row->workload))
            json_object_set_new(finished, row->workload, json_true());
        if (count > planned_rows(record, row->workload))
            return failure(
                "%s/results.csv:%zu: the run has no such row of %s, or has it already; delete it",
                folder, rows->lines[i], row->workload);
        if (!is_of_run(record, row->seed, row->moves))
            return failure("%s/results.csv:%zu: the row has another seed or other moves than "
                           "run.json; put back "
                           "the files that the sweep wrote, or sweep again",
                           folder, rows->lines[i]);
    }
    return true;
}

/* Samples and queries start with their workload and algorithm. A row that counts no mazes is from
 * before queries were kept. */
static bool check_details(const char *folder, const run_tables *read, table_name name) {
    const results rows = results_of(read);
    result_index index = index_results(&rows);
    OWNED uint64_t *counts = allocate(rows.count, sizeof *counts);
    for (size_t i = 0; i < read->of[name].count; i++) {
        const char *const *names = table_row(layouts[name], &read->of[name], i);
        const result_row *owner = find_result(&index, names[0], names[1]);
        if (owner)
            counts[owner - rows.rows]++;
    }
    for (const result_row *row = rows.rows; row < rows.rows + rows.count; row++) {
        const uint64_t due = name == TABLE_SAMPLES ? row->passes
                             : row->mazes > 0      ? row->queries
                                                   : 0;
        if (row->status == RAN_OK && counts[row - rows.rows] != due)
            return failure("%s/%s has %" PRIu64 " rows of %s on %s, not %" PRIu64
                           "; put back the file that the sweep wrote, or sweep again",
                           folder, layouts[name]->file_name, counts[row - rows.rows],
                           row->algorithm, row->workload, due);
    }
    return true;
}

bool read_finished(const char *folder, const json_t *record, run_tables *tables, json_t *finished) {
    run_tables read = {0};
    bool sound = true;
    for (table_name name = 0; sound && name < TABLE_COUNT; name++) {
        const char *path = table_path(folder, name);
        sound = access(path, F_OK) != 0 || read_table(path, layouts[name], &read.of[name]);
    }
    json_auto_t *whole = must_have(json_object());
    sound = sound && find_finished(folder, record, &read.of[TABLE_RESULTS], whole) &&
            check_details(folder, &read, TABLE_SAMPLES) &&
            check_details(folder, &read, TABLE_QUERIES);
    for (table_name name = 0; sound && name < TABLE_COUNT; name++)
        for (size_t i = 0; i < read.of[name].count; i++)
            if (json_object_get(whole, workload_of(table_row(layouts[name], &read.of[name], i))))
                add_row(tables, name, table_row(layouts[name], &read.of[name], i));
    json_object_update(finished, whole);
    return sound;
}

static char *format_table(table_name name, const csv_table *rows, bool with_header, size_t *size) {
    text_buffer text;
    FILE *stream = open_text_stream(&text);
    if (with_header)
        write_header(stream, layouts[name]);
    for (size_t i = 0; i < rows->count; i++)
        write_row(stream, layouts[name], table_row(layouts[name], rows, i));
    fclose(stream);
    *size = text.size;
    return text.bytes;
}

static bool mend_table(const char *path, table_name name) {
    size_t size, header_size;
    OWNED char *header = format_table(name, &(csv_table){0}, true, &header_size);
    OWNED char *text = read_whole_file(path, &size);
    if (!text)
        return false;
    if (strncmp(text, header, header_size) != 0)
        return failure("%s:1: another program has saved this file; put back the one that the sweep "
                       "wrote, or sweep into a new folder",
                       path);
    const char *last_line_end = memrchr(text, '\n', size);
    return truncate(path, last_line_end + 1 - text) == 0 ||
           failure("cannot write %s: %s; make it writable", path, strerror(errno));
}

bool mend_tables(const char *folder) {
    for (table_name name = 0; name < TABLE_COUNT; name++) {
        const char *path = table_path(folder, name);
        if (access(path, F_OK) == 0 && !mend_table(path, name))
            return false;
    }
    return true;
}

bool write_tables(const char *folder, const run_tables *tables) {
    for (table_name name = 0; name < TABLE_COUNT; name++) {
        size_t size;
        OWNED char *text = format_table(name, &tables->of[name], true, &size);
        if (!write_whole_file(table_path(folder, name), text, size))
            return false;
    }
    return true;
}

static bool append_bytes(const char *path, const char *text, size_t size) {
    const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    const off_t old_size = lseek(file, 0, SEEK_END);
    ssize_t count = 0;
    while (file >= 0 && size > 0 && (count = write(file, text, size)) > 0) {
        text += count;
        size -= (size_t)count;
    }
    const bool written = size == 0 && fdatasync(file) == 0;
    if (!written) {
        const int cause = errno;
        const bool is_clean = file < 0 || ftruncate(file, old_size) == 0;
        record_failure("cannot write %s: %s%s; make room and go on with --resume", path,
                       strerror(cause), is_clean ? "" : ", and its last row is cut short");
    }
    if (file >= 0)
        close(file);
    return written;
}

bool append_tables(const char *folder, const run_tables *tables) {
    for (table_name name = 0; name < TABLE_COUNT; name++) {
        size_t size;
        OWNED char *text = format_table(name, &tables->of[name], false, &size);
        if (size > 0 && !append_bytes(table_path(folder, name), text, size))
            return false;
    }
    return true;
}

/* Each workload's rows are gathered in a table of their own, and those are then joined. */
void sort_tables(const json_t *record, run_tables *tables) {
    const size_t count = json_object_size(json_object_get(record, "plan"));
    if (count == 0)
        return;
    OWNED run_tables *piles = allocate(count, sizeof *piles);
    for (table_name name = 0; name < TABLE_COUNT; name++) {
        for (size_t i = 0; i < tables->of[name].count; i++) {
            const void *row = table_row(layouts[name], &tables->of[name], i);
            add_row(&piles[planned_place(record, workload_of(row)) % count], name, row);
        }
        tables->of[name].count = 0;
        for (run_tables *pile = piles; pile < piles + count; free_tables(pile++))
            for (size_t i = 0; i < pile->of[name].count; i++)
                add_row(tables, name, table_row(layouts[name], &pile->of[name], i));
    }
}
