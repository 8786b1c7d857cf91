#include "report/terminal.h"

#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/width.h"

#include <math.h>

enum { LINE_WIDTH = 80, WIDEST_TIME = 7, GAP = 2, MOST_COLUMNS = LINE_WIDTH / WIDEST_TIME };

static void print_table(FILE *stream, const run_data *run, const char *corner,
                        const workload_data *const *columns, const char *const *headings,
                        size_t count) {
    text_table table = NEW_TABLE(join_text("b ", corner));
    for (size_t i = 0; i < count; i++)
        add_column(&table, 'r', headings[i]);
    for (size_t k = 0; k < run->algorithms.count; k++) {
        ADD_CELLS(&table, run->algorithms.of[k].name);
        for (size_t i = 0; i < count; i++)
            ADD_CELLS(&table, time_or_status(find_measurement(columns[i], &run->algorithms.of[k])));
        drop_empty_row(&table);
    }
    print_text_table(stream, &table, AS_PLAIN_TEXT);
    fputc('\n', stream);
}

/* As many tables as it takes to fit the width of a terminal. */
static void print_tables(FILE *stream, const run_data *run, bool of_extras) {
    const char *corner = of_extras ? "with random ends" : "time a query";
    double name_width = text_width(corner);
    for (size_t i = 0; i < run->algorithms.count; i++)
        name_width = fmax(name_width, text_width(run->algorithms.of[i].name));
    const bool is_one_family = run->group_count == (run->has_extras ? 2 : 1);
    const workload_data *columns[MOST_COLUMNS];
    const char *headings[MOST_COLUMNS];
    size_t count = 0;
    double width = name_width;
    for (size_t i = 0; i < run->workload_count; i++) {
        const workload_data *each = &run->workloads[i];
        if (each->group->is_extra != of_extras || (!is_one_family && each + 1 < each->group->end))
            continue;
        const char *heading =
            of_extras ? join_text(each->row->family, each->setting->suffix) : each->title;
        const double room = GAP + fmax(WIDEST_TIME, text_width(heading));
        if (count > 0 && width + room > LINE_WIDTH) {
            print_table(stream, run, corner, columns, headings, count);
            count = 0;
            width = name_width;
        }
        width += room;
        columns[count] = each;
        headings[count++] = heading;
    }
    if (count > 0)
        print_table(stream, run, corner, columns, headings, count);
}

void print_times(FILE *stream, const results *rows) {
    run_data run = {.stored.table = *rows};
    arrange_run(&run, &(report_options){0});
    print_tables(stream, &run, false);
    print_tables(stream, &run, true);
}
