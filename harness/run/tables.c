#include "run/tables.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/stream.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* results.csv is written last, so that a row stands there only once its details are on disk. */
static const table_layout *const layouts[] = {&sample_layout, &length_layout, &query_layout,
                                              &result_layout};

/* The lines that one result has in a table. */
static csv_table lines_of(result_row *row, const table_layout *layout) {
    if (layout == &sample_layout)
        return (csv_table){.rows = row->sample_rows, .count = row->sample_row_count};
    if (layout == &length_layout)
        return (csv_table){.rows = row->length_rows, .count = row->length_row_count};
    if (layout == &query_layout)
        return (csv_table){.rows = row->query_rows, .count = row->query_row_count};
    return (csv_table){.rows = row, .count = 1};
}

/* For the caller to free. */
static char *format_table(const table_layout *layout, const results *rows, bool with_header) {
    text_buffer text;
    FILE *stream = open_text_stream(&text);
    if (with_header)
        write_header(stream, layout);
    for (size_t i = 0; i < rows->count; i++) {
        const csv_table lines = lines_of(&rows->rows[i], layout);
        for (size_t line = 0; line < lines.count; line++)
            write_row(stream, layout, table_row(layout, &lines, line));
    }
    fclose(stream);
    return text.bytes;
}

static bool write_table(const char *path, const table_layout *layout, const results *rows) {
    OWNED char *text = format_table(layout, rows, true);
    return write_whole_file(path, text, strlen(text));
}

static bool append_table(const char *path, const table_layout *layout, const results *rows) {
    OWNED char *text = format_table(layout, rows, false);
    FILE *file = fopen(path, "ae");
    if (!file)
        return failure("cannot write %s: %s; go on with --resume", path, strerror(errno));
    setbuf(file, NULL); /* so that closing adds nothing to a write that was taken back */
    const off_t old_size = ftello(file);
    const bool written = !*text || (fputs(text, file) >= 0 && fdatasync(fileno(file)) == 0);
    if (!written) {
        const int cause = errno;
        const bool is_clean = ftruncate(fileno(file), old_size) == 0;
        record_failure("cannot write %s: %s%s; make room and go on with --resume", path,
                       strerror(cause), is_clean ? "" : ", and its last row is cut short");
    }
    fclose(file);
    return written;
}

static bool mend_table(const char *path, const table_layout *layout, const results *none) {
    if (access(path, F_OK) != 0)
        return true;
    size_t size;
    OWNED char *header = format_table(layout, none, true);
    OWNED char *text = read_whole_file(path, &size);
    if (!text)
        return false;
    if (strncmp(text, header, strlen(header)) != 0)
        return failure("%s:1: another program has saved this file; put back the one that the sweep "
                       "wrote, or sweep into a new folder",
                       path);
    const char *last_line_end = memrchr(text, '\n', size);
    return truncate(path, last_line_end + 1 - text) == 0 ||
           failure("cannot write %s: %s; make it writable", path, strerror(errno));
}

typedef bool table_action(const char *path, const table_layout *layout, const results *rows);

static bool for_each_table(table_action *act, const char *folder, const results *rows) {
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        if (!act(format_text("%s/%s", folder, layouts[i]->file_name), layouts[i], rows))
            return false;
    return true;
}

bool write_tables(const char *folder, const results *rows) {
    return for_each_table(write_table, folder, rows);
}

bool append_tables(const char *folder, const results *rows) {
    return for_each_table(append_table, folder, rows);
}

bool mend_tables(const char *folder) {
    return for_each_table(mend_table, folder, &(results){0});
}
