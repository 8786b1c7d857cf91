#include "csv/table.h"

#include "csv/field.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <csv.h>
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const table_layout *layout;
    row_visitor *visit; /* NULL if the rows are to be kept in `table` */
    void *context;
    csv_table table;
    struct csv_parser parser;
    number_style numbers;
    size_t line;
    char *record; /* the fields in hand, each followed by a 0 */
    size_t record_size, capacity, field_count;
    const csv_column **header; /* the column at each place in a record, or NULL if it is unknown */
    size_t header_width;
    char *row;
    bool failed;
} reader;

static void on_field(void *text, size_t length, void *context) {
    reader *self = context;
    if (self->record_size + length >= self->capacity) {
        self->capacity = 2 * (self->record_size + length + 1);
        self->record = must_have(realloc(self->record, self->capacity));
    }
    memcpy(self->record + self->record_size, text, length + 1);
    self->record_size += length + 1;
    self->field_count++;
}

/* Most text repeats the row above, and shares its copy. */
static void keep_row(reader *self) {
    const table_layout *layout = self->layout;
    csv_table *table = &self->table;
    table->rows = make_room(table->rows, table->count, layout->row_size);
    char *kept = memcpy(table_row(layout, table, table->count), self->row, layout->row_size);
    APPEND(table->lines, table->count, self->line);
    for (size_t i = 0; i < layout->column_count; i++)
        if (holds_text(&layout->columns[i])) {
            const char **text = (void *)(kept + layout->columns[i].offset);
            const char *above =
                table->count > 1 ? *(const char **)((char *)text - layout->row_size) : "";
            *text = strcmp(*text, above) == 0 ? above : copy_text(*text);
        }
}

static bool take_row(reader *self) {
    if (self->field_count > self->header_width)
        return failure("the row has %zu fields and the header %zu", self->field_count,
                       self->header_width);
    while (self->field_count < self->header_width) { /* spreadsheets drop the last empty fields */
        const csv_column *missing = self->header[self->field_count];
        if (missing && missing->type != COLUMN_TEXT)
            return failure("the row ends before its %s", missing->name);
        on_field((char[]){""}, 0, self);
    }
    char *next = self->record;
    for (size_t place = 0; place < self->header_width; place++) {
        const csv_column *column = self->header[place];
        char *text = next;
        next += strlen(text) + 1;
        if (column &&
            !read_field(&self->numbers, column, text, self->line, self->row + column->offset))
            return false;
    }
    if (self->visit)
        self->visit(self->row, self->line, self->context);
    else
        keep_row(self);
    return true;
}

/* Returns how often the record names the column. */
static int place_column(reader *self, const csv_column *column) {
    int count = 0;
    const char *name = self->record;
    for (size_t place = 0; place < self->header_width; place++, name += strlen(name) + 1)
        if (strcasecmp(name, column->name) == 0) {
            self->header[place] = column;
            count++;
        }
    return count;
}

/* A column that is absent gets its empty value here, once for all rows. */
static bool take_header(reader *self) {
    const csv_column *const first = self->layout->columns, *const end =
                                                               first + self->layout->column_count;
    self->header_width = self->field_count;
    self->header = KEPT_ARRAY(self->header_width, sizeof *self->header);
    bool names_a_machine = false;
    for (const csv_column *column = first; column < end; column++)
        names_a_machine |= column->machine_bound && place_column(self, column);
    for (const csv_column *column = first; column < end; column++) {
        const int count = place_column(self, column);
        if (count > 1)
            return failure("the header has the column '%s' twice", column->name);
        if (count == 1)
            self->table.format = MAX(self->table.format, column->since);
        else if (!column->since && (names_a_machine || !column->machine_bound))
            return failure("the header has no column '%s'", column->name);
        else if (holds_text(column))
            *(const char **)(self->row + column->offset) = "";
        else if (column->type == COLUMN_REAL)
            *(double *)(self->row + column->offset) = NAN;
    }
    return true;
}

static void on_record(int terminator, void *context) {
    (void)terminator;
    reader *self = context;
    const bool is_blank = self->record_size == self->field_count;
    if (!is_blank && !self->failed)
        self->failed = !(self->header ? take_row(self) : take_header(self));
    self->record_size = self->field_count = 0;
}

/* The header is the first line that names the first two columns; a title may precede it. */
static bool find_separator(reader *self, const char *line, size_t length) {
    OWNED char *copy = must_have(strndup(line, length));
    const csv_column *columns = self->layout->columns;
    const char *name = strcasestr(copy, columns[0].name);
    const char *separator = name ? strpbrk(name, ",;\t") : NULL;
    if (name && !separator)
        separator = strpbrk(copy, ",;\t");
    if (!separator || !strcasestr(copy, columns[1].name))
        return false;
    csv_set_delim(&self->parser, (unsigned char)*separator);
    self->numbers.separator = *separator;
    return true;
}

static bool is_utf8_text(const char *line, size_t length) {
    unsigned char bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)line[i];
    json_t *as_unicode = bits < 0x80 ? json_null() : json_stringn(line, length);
    json_decref(as_unicode);
    return as_unicode && !memchr(line, 0, length);
}

static bool parse_line(reader *self, const char *line, size_t length) {
    if (!is_utf8_text(line, length))
        return failure("this is not UTF-8 text");
    if (!self->header && !find_separator(self, line, length))
        return true;
    if (csv_parse(&self->parser, line, length, on_field, on_record, self) != length)
        return failure("%s", csv_error(&self->parser) == CSV_EPARSE ? "a quote is out of place"
                                                                    : "memory ran out");
    return !self->failed;
}

static bool parse_file(reader *self, FILE *file) {
    OWNED char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        const size_t mark = ++self->line == 1 ? byte_order_mark(line) : 0;
        if (!parse_line(self, line + mark, (size_t)length - mark))
            return false;
    }
    if (!feof(file))
        return failure("%s", strerror(errno));
    if (csv_fini(&self->parser, on_field, on_record, self) != 0)
        return failure("the file ends inside quotes");
    if (self->failed)
        return false;
    if (!self->header)
        return failure("the file ends without a header line that names '%s' and '%s'",
                       self->layout->columns[0].name, self->layout->columns[1].name);
    self->line = self->numbers.doubt_line;
    return self->numbers.is_settled || !self->numbers.doubt || failure("%s", self->numbers.doubt);
}

static bool read_file(const char *path, reader *self) {
    FILE *file = fopen(path, "re");
    if (!file)
        return failure("cannot read %s: %s; give a run's folder", path, strerror(errno));
    self->row = KEPT_ARRAY(1, self->layout->row_size);
    csv_init(&self->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    const bool parsed = parse_file(self, file);
    fclose(file);
    csv_free(&self->parser);
    free(self->record);
    return parsed || failure("%s:%zu: %s; use the %s that the sweep wrote, or save it as UTF-8 CSV "
                             "with plain numbers",
                             path, self->line, failure_message(), self->layout->file_name);
}

bool scan_table(const char *path, const table_layout *layout, row_visitor *visit, void *context) {
    return read_file(path, &(reader){.layout = layout, .visit = visit, .context = context});
}

bool read_table(const char *path, const table_layout *layout, csv_table *result) {
    reader self = {.layout = layout, .table.format = 1};
    const bool is_read = read_file(path, &self);
    *result = self.table;
    result->rows = keep(result->rows ? result->rows : allocate(1, 1));
    result->lines = keep(result->lines ? result->lines : allocate(1, 1));
    return is_read;
}
