/* Every row, in a fold for each family and file. */
#include "report/sections/sections.h"

#include "report/data/queries.h"
#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>
#include <string.h>

enum { MOST_DIGITS_SHOWN = 12 };

static void add_answer(text_table *table, const measurement *one) {
    const char *count = one->row->count;
    const size_t digits = strspn(count, "0123456789");
    if (one->row->status != ROW_OK)
        add_cell(table, "%s", row_status_names[one->row->status]);
    else if (!*count)
        add_cell(table, "%s", excess_phrase(quality_of(one).mean).text);
    else if (digits > MOST_DIGITS_SHOWN)
        add_cell(table, "%zu digits", digits);
    else
        add_cell(table, "%s", count);
}

static void add_means(text_table *table, const run_data *run, const measurement *one) {
    const result_row *row = one->row;
    const measurement *reference = find_timed(one->workload, one->algorithm->reference);
    const speed_up gain = reference && is_timed(one) ? speed_up_over(one, reference)
                                                     : (speed_up){.value = NAN, .fewer_cells = NAN};
    add_cell(table, "%s", one->workload->size_name);
    add_cell(table, "%s", row->algorithm);
    add_answer(table, one);
    add_cell(table, "%s", time_phrase(row).text);
    if (isnan(row->time_low_ns))
        add_cell(table, "–");
    else
        add_cell(table, "%s to %s", human_time(row->time_low_ns).text,
                 human_time(row->time_high_ns).text);
    add_cell(table, "%s", is_timed(one) ? basis_phrase(run, one).text : "–");
    add_cell(table, "%s", human_ratio(gain.value).text);
    add_split_cells(table, gain);
    add_cell(table, "%s", human_count(row->expanded / (double)row->queries).text);
    add_cell(table, "%s", human_time(row->prepare_ns).text);
    add_cell(table, "%s", human_bytes(row->peak_bytes).text);
}

static void add_spread(text_table *table, const run_data *run, const measurement *one) {
    const time_spread spread = spread_of_times(one);
    OWNED char *command =
        one->algorithm->is_search ? repeat_command(run, one, spread.slowest) : allocate(1, 1);
    add_cell(table, "%s", one->workload->size_name);
    add_cell(table, "%s", one->row->algorithm);
    add_cell(table, "%zu", one->query_count);
    add_spread_cells(table, spread);
    add_cell(table, "%s", worst_excess_phrase(quality_of(one)).text);
    add_cell(table, "%s", command);
}

static void add_group(page *out, const run_data *run, const workload_group *group) {
    text_table means = new_text_table("rbrrrlrrrrrr"), spreads = new_text_table("rbrrrrrrl");
    add_cells(&means,
              (const char *[]){"Size", "Algorithm", "Answer", "Time", "Interval", "Rests on",
                               "Speed-up", SPLIT_HEADINGS, "Cells", "Preparing", "Memory"});
    add_cells(&spreads, (const char *[]){"Size", "Algorithm", "Queries", SPREAD_HEADINGS,
                                         "Worst path", "To repeat the slowest query"});
    for (const measurement *each = group->first->first; each < group->end[-1].end; each++) {
        add_means(&means, run, each);
        if (each->query_count > 1)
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
