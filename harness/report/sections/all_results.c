/* Every row, in a fold for each family and file. */
#include "report/sections/sections.h"

#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>
#include <string.h>

enum { MOST_DIGITS_SHOWN = 12 };

static const char *answer_phrase(const measurement *one) {
    const size_t digits = strspn(one->row->count, "0123456789");
    if (one->row->status != RAN_OK)
        return status_names[one->row->status];
    if (digits > MOST_DIGITS_SHOWN)
        return format_text("%zu digits", digits);
    return *one->row->count ? one->row->count : excess_phrase(quality_of(one).mean);
}

static const char *percentile_phrase(const result_row *row, size_t percent) {
    OWNED double *times = allocate(row->query_row_count, sizeof *times);
    for (size_t i = 0; i < row->query_row_count; i++)
        times[i] = row->query_rows[i].time_ns;
    return row->query_row_count ? human_time(percentile(times, row->query_row_count, percent)) : "";
}

static void add_row(text_table *table, const measurement *one) {
    const result_row *row = one->row;
    ADD_CELLS(table, one->workload->place_name, row->algorithm, answer_phrase(one),
              time_phrase(row),
              isnan(row->time_low_ns) ? "–"
                                      : format_text("%s to %s", human_time(row->time_low_ns),
                                                    human_time(row->time_high_ns)),
              is_timed(one) ? basis_phrase(one) : "–");
    ADD_CELLS(table, percentile_phrase(row, 50), percentile_phrase(row, 99),
              percentile_phrase(row, 100));
    ADD_CELLS(table, human_count(row->expanded / (double)row->queries), human_time(row->prepare_ns),
              human_bytes(row->peak_bytes));
}

void add_all_results(page *out, const run_data *run) {
    if (run->group_count == 0)
        return;
    add_text(out, FOLD, "All results");
    add_text(out, NOTE,
             "Time and cells are per query. A search's answer is its paths' cost over the best; a "
             "counter's is its total over the queries.");
    for (const workload_group *group = run->groups; group < run->groups + run->group_count;
         group++) {
        text_table table = NEW_TABLE("r Size", "b Algorithm", "r Answer", "r Time", "r Interval",
                                     BASIS_COLUMN, "r Median", "r 99th percentile", "r Worst",
                                     "r Cells", "r Preparing", "r Memory");
        for (const measurement *each = group->first->first; each < group->end[-1].end; each++)
            add_row(&table, each);
        add_words(out, FOLD, group->title);
        add_table(out, &table, NULL, NULL);
        close_fold(out);
    }
    close_fold(out);
}
