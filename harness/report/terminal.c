#include "report/terminal.h"

#include "report/data/selection.h"
#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"
#include "text/width.h"

#include <math.h>
#include <string.h>

enum { LINE_WIDTH = 80, WIDEST_TIME = 7, GAP = 2 };

/* A workload's rows. */
typedef struct {
    const result_row *first, *end;
    const char *heading;
} column;

static const result_row *find_row(column workload, const char *algorithm) {
    for (const result_row *row = workload.first; row < workload.end; row++)
        if (strcmp(row->algorithm, algorithm) == 0)
            return row;
    return NULL;
}

/* Sizes rise within a family, so each replaces the one before, unless the family is alone. */
static size_t choose_columns(const results *rows, bool of_extras, column **columns) {
    size_t count = 0;
    const result_row *end = rows->rows + rows->count;
    const bool is_one_family = strcmp(rows->rows->family, end[-1].family) == 0;
    const bool has_curves = has_fixed_ends(rows);
    for (const result_row *first = rows->rows, *next = first; first < end; first = next) {
        while (next < end && strcmp(next->workload, first->workload) == 0)
            next++;
        if ((has_curves && has_random_ends(first)) != of_extras)
            continue;
        const column found = {first, next, of_extras ? first->family : first->workload};
        if (count > 0 && !is_one_family && *first->family &&
            strcmp(first->family, (*columns)[count - 1].first->family) == 0)
            (*columns)[count - 1] = found;
        else
            APPEND(*columns, count, found);
    }
    return count;
}

static void add_algorithm(text_table *table, const column *columns, const char *algorithm) {
    for (size_t i = 1; i <= text_table_rows(table); i++)
        if (strcmp(table->cells[i * table->column_count], algorithm) == 0)
            return;
    ADD_CELLS(table, algorithm);
    for (size_t i = 0; i + 1 < table->column_count; i++) {
        const result_row *row = find_row(columns[i], algorithm);
        ADD_CELLS(table, !row                    ? ""
                         : row->status == RAN_OK ? human_time(row->time_ns)
                                                 : status_names[row->status]);
    }
}

static void print_columns(FILE *stream, const char *corner, const column *columns, size_t count) {
    text_table table = NEW_TABLE(join_text("b ", corner));
    for (size_t i = 0; i < count; i++)
        add_column(&table, 'r', columns[i].heading);
    for (size_t i = 0; i < count; i++)
        for (const result_row *row = columns[i].first; row < columns[i].end; row++)
            add_algorithm(&table, columns, row->algorithm);
    print_text_table(stream, &table, AS_PLAIN_TEXT);
    fputc('\n', stream);
}

static void print_tables(FILE *stream, const results *rows, bool of_extras) {
    const char *corner = of_extras ? "with random ends" : "time a query";
    OWNED column *columns = NULL;
    const size_t count = choose_columns(rows, of_extras, &columns);
    double name_width = text_width(corner);
    for (size_t i = 0; i < rows->count; i++)
        name_width = fmax(name_width, text_width(rows->rows[i].algorithm));
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (double width = name_width; end < count; end++) {
            width += GAP + fmax(WIDEST_TIME, text_width(columns[end].heading));
            if (width > LINE_WIDTH && end > first)
                break;
        }
        print_columns(stream, corner, columns + first, end - first);
    }
}

void print_times(FILE *stream, const results *rows) {
    print_tables(stream, rows, false);
    print_tables(stream, rows, true);
}
