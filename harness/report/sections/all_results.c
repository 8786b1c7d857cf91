/* Every row, in a fold for each family and file. */
#include "report/sections/sections.h"

#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>
#include <string.h>

enum { MOST_DIGITS_SHOWN = 12 };

static void add_answer(text_table *table, const measurement *one) {
    const char *count = one->row->count;
    const size_t digits = strspn(count, "0123456789");
    if (one->row->status != RAN_OK)
        ADD_CELLS(table, status_names[one->row->status]);
    else if (!*count)
        ADD_CELLS(table, excess_phrase(quality_of(one).mean));
    else if (digits > MOST_DIGITS_SHOWN)
        ADD_CELLS(table, format_text("%zu digits", digits));
    else
        ADD_CELLS(table, count);
}

static void add_row(text_table *table, const measurement *one) {
    const result_row *row = one->row;
    ADD_CELLS(table, one->workload->size_name, row->algorithm);
    add_answer(table, one);
    ADD_CELLS(table, time_phrase(row),
              isnan(row->time_low_ns) ? "–"
                                      : format_text("%s to %s", human_time(row->time_low_ns),
                                                    human_time(row->time_high_ns)),
              is_timed(one) ? basis_phrase(one) : "–");
    add_spread_cells(table, one);
    ADD_CELLS(table, human_count(row->expanded / (double)row->queries), human_time(row->prepare_ns),
              human_bytes(row->peak_bytes));
}

void add_all_results(page *out, const run_data *run) {
    if (run->group_count == 0)
        return;

    open_fold(out, "All results");
    add_text(out, NOTE,
             "Time and cells are per query. A search's answer is its paths' cost over the best; a "
             "counter's is its total over the queries.");
    for (const workload_group *group = run->groups; group < run->groups + run->group_count;
         group++) {
        text_table table =
            NEW_TABLE("r Size", "b Algorithm", "r Answer", "r Time", "r Interval", BASIS_COLUMN,
                      SPREAD_COLUMNS, "r Cells", "r Preparing", "r Memory");
        for (const measurement *each = group->first->first; each < group->end[-1].end; each++)
            add_row(&table, each);
        open_fold(out, group->title);
        add_table(out, &table, NULL, NULL);
        close_fold(out);
    }
    close_fold(out);
}
