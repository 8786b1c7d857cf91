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

static void add_means(text_table *table, const measurement *one) {
    const result_row *row = one->row;
    const speed_up gain = speed_up_over(one, find_timed(one->workload, one->algorithm->reference));
    ADD_CELLS(table, one->workload->size_name, row->algorithm);
    add_answer(table, one);
    ADD_CELLS(table, time_phrase(row));
    if (isnan(row->time_low_ns))
        ADD_CELLS(table, "–");
    else
        ADD_CELLS(table, format_text("%s to %s", human_time(row->time_low_ns),
                                     human_time(row->time_high_ns)));
    ADD_CELLS(table, is_timed(one) ? basis_phrase(one) : "–", human_ratio(gain.time.value));
    add_split_cells(table, gain);
    ADD_CELLS(table, human_count(row->expanded / (double)row->queries), human_time(row->prepare_ns),
              human_bytes(row->peak_bytes));
}

static void add_spread(text_table *table, const run_data *run, const measurement *one) {
    const time_spread spread = spread_of_times(one);
    const char *command = one->algorithm->is_search ? repeat_command(run, one, spread.slowest) : "";
    ADD_CELLS(table, one->workload->size_name, one->row->algorithm,
              format_text("%zu", one->row->query_row_count));
    add_spread_cells(table, spread);
    ADD_CELLS(table, worst_excess_phrase(quality_of(one)), command);
}

static void add_group(page *out, const run_data *run, const workload_group *group) {
    text_table means =
        NEW_TABLE("r Size", "b Algorithm", "r Answer", "r Time", "r Interval", "l Rests on",
                  "r Speed-up", SPLIT_COLUMNS, "r Cells", "r Preparing", "r Memory");
    text_table spreads = NEW_TABLE("r Size", "b Algorithm", "r Queries", SPREAD_COLUMNS,
                                   "r Worst path", "l To repeat the slowest query");
    for (const measurement *each = group->first->first; each < group->end[-1].end; each++) {
        add_means(&means, each);
        if (each->row->query_row_count > 1)
            add_spread(&spreads, run, each);
    }
    open_fold(out, group->title);
    add_table(out, &means, NULL, NULL);
    add_table(out, &spreads, NULL, NULL);
    close_fold(out);
}

void add_all_results(page *out, const run_data *run) {
    add_text(out, HEADING, "All results");
    if (run->group_count > 0)
        add_text(
            out, PARAGRAPH,
            "Time and cells are per query, and speed-ups are over %s. A search's answer is its "
            "paths' cost over the best; a counter's is its total over the queries.",
            reference_name(run));
    for (size_t i = 0; i < run->group_count; i++)
        add_group(out, run, &run->groups[i]);
}
