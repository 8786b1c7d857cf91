#include "csv/table.h"

#include "csv/field.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <csv.h>
#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define ABSENT SIZE_MAX

/* Kept from one record to the next, so that reading a row allocates nothing. */
typedef struct {
    char *text;
    size_t capacity;
} field_buffer;

typedef struct {
    const table_layout *layout;
    row_visitor *visit;
    void *context;
    struct csv_parser parser;
    number_style numbers;
    size_t line;
    field_buffer *fields; /* of the record in hand */
    size_t field_count, buffer_count;
    size_t *places; /* each column's position in a record; NULL until the header is read */
    size_t header_width;
    char *row;
    int format;
    bool failed;
} reader;

static bool take_row(reader *self) {
    const table_layout *layout = self->layout;
    if (self->field_count > self->header_width)
        return failure("the row has %zu fields and the header %zu", self->field_count,
                       self->header_width);
    static char nothing[] = "";
    for (size_t i = 0; i < layout->column_count; i++) {
        const csv_column *column = &layout->columns[i];
        void *value = self->row + column->offset;
        if (self->places[i] < self->field_count) {
            if (!read_field(&self->numbers, column, self->fields[self->places[i]].text, self->line,
                            value))
                return false;
        } else if (self->places[i] != ABSENT && column->type != COLUMN_TEXT) {
            return failure("the row ends before its %s", column->name);
        } else if (holds_text(column)) {
            *(char **)value = nothing;
        } else if (column->type == COLUMN_REAL) {
            *(double *)value = NAN;
        }
    }
    self->visit(self->row, self->line, self->context);
    return true;
}

static bool take_header(reader *self) {
    const csv_column *columns = self->layout->columns;
    self->header_width = self->field_count;
    self->places = allocate(self->layout->column_count, sizeof *self->places);
    bool names_a_machine = false;
    for (size_t i = 0; i < self->layout->column_count; i++) {
        self->places[i] = ABSENT;
        for (size_t place = 0; place < self->field_count; place++) {
            if (strcasecmp(self->fields[place].text, columns[i].name) != 0)
                continue;
            if (self->places[i] != ABSENT)
                return failure("the header has the column '%s' twice", columns[i].name);
            self->places[i] = place;
            names_a_machine |= columns[i].machine_bound;
            self->format = MAX(self->format, columns[i].since);
        }
    }
    for (size_t i = 0; i < self->layout->column_count; i++)
        if (self->places[i] == ABSENT && !columns[i].since &&
            (names_a_machine || !columns[i].machine_bound))
            return failure("the header has no column '%s'", columns[i].name);
    return true;
}

static void on_field(void *text, size_t length, void *context) {
    reader *self = context;
    if (self->field_count == self->buffer_count)
        APPEND(self->fields, self->buffer_count, (field_buffer){0});
    field_buffer *field = &self->fields[self->field_count++];
    if (length >= field->capacity) {
        field->capacity = 2 * length + 1;
        field->text = must_have(realloc(field->text, field->capacity));
    }
    memcpy(field->text, text, length + 1);
}

static void on_record(int terminator, void *context) {
    (void)terminator;
    reader *self = context;
    bool is_blank = true;
    for (size_t i = 0; i < self->field_count && is_blank; i++)
        is_blank = !*self->fields[i].text;
    if (!is_blank && !self->failed)
        self->failed = !(self->places ? take_row(self) : take_header(self));
    self->field_count = 0;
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
    if (!self->places && !find_separator(self, line, length))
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
    return !self->failed &&
           (self->places ||
            failure("the file ends without a header line that names '%s' and '%s'",
                    self->layout->columns[0].name, self->layout->columns[1].name)) &&
           numbers_are_certain(&self->numbers, &self->line);
}

static bool scan(const char *path, const table_layout *layout, row_visitor *visit, void *context,
                 int *format) {
    FILE *file = fopen(path, "re");
    if (!file)
        return failure("cannot read %s: %s; give a run's folder", path, strerror(errno));
    OWNED char *row = allocate(1, layout->row_size);
    reader self = {.layout = layout, .visit = visit, .context = context, .row = row, .format = 1};
    csv_init(&self.parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    const bool parsed = parse_file(&self, file);
    fclose(file);
    *format = self.format;
    csv_free(&self.parser);
    for (size_t i = 0; i < self.buffer_count; i++)
        free(self.fields[i].text);
    free(self.fields);
    free(self.places);
    return parsed || failure("%s:%zu: %s; use the %s that the sweep wrote, or save it as UTF-8 CSV "
                             "with plain numbers",
                             path, self.line, failure_message(), layout->file_name);
}

bool scan_table(const char *path, const table_layout *layout, row_visitor *visit, void *context) {
    return scan(path, layout, visit, context, &(int){0});
}

typedef struct {
    const table_layout *layout;
    csv_table *rows;
} collector;

/* Most text repeats the row above, and shares its copy. */
static void keep_row(const void *row, size_t line, void *context) {
    const table_layout *layout = ((collector *)context)->layout;
    csv_table *rows = ((collector *)context)->rows;
    rows->rows = make_room(rows->rows, rows->count, layout->row_size);
    char *kept = memcpy(table_row(layout, rows, rows->count), row, layout->row_size);
    APPEND(rows->lines, rows->count, line);
    for (size_t i = 0; i < layout->column_count; i++)
        if (holds_text(&layout->columns[i])) {
            const char **text = (void *)(kept + layout->columns[i].offset);
            const char *above =
                rows->count > 1 ? *(const char **)((char *)text - layout->row_size) : "";
            *text = strcmp(*text, above) == 0 ? above : copy_text(*text);
        }
}

bool read_table(const char *path, const table_layout *layout, csv_table *result) {
    *result = (csv_table){0};
    const bool is_read =
        scan(path, layout, keep_row, &(collector){layout, result}, &result->format);
    result->rows = keep(result->rows ? result->rows : allocate(1, 1));
    result->lines = keep(result->lines ? result->lines : allocate(1, 1));
    return is_read;
}
