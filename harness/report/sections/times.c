/* The tables of time by size, with an algorithm a column, and of how that time grows. */
#include "report/sections/sections.h"

#include "report/findings/counts.h"
#include "report/sections/wording.h"
#include "statistics/growth.h"

#include <ctype.h>
#include <math.h>

enum { MOST_IN_SUMMARY = 2 }; /* families; the page has the others too */

typedef struct {
    const char *time, *cells;
} exponents;

/* Where the paths die out near the start, a count ends there, and its exponent says nothing. */
static exponents exponents_of(const workload_group *family, const series *algorithm) {
    const size_t room = (size_t)(family->end - family->first);
    OWNED growth_point *times = allocate(room, sizeof *times),
                       *cells = allocate(room, sizeof *cells);
    size_t count = 0;
    for (const workload_data *each = family->first; each < family->end; each++) {
        const measurement *one = find_timed(each, algorithm);
        if (!one)
            continue;
        const result_row *row = one->row;
        times[count] = (growth_point){each->place, row->time_ns,
                                      row->holds_for_any_seed ? log_margin(row_time(row)) : NAN};
        cells[count++] = (growth_point){each->place, row->expanded / (double)row->queries, NAN};
    }
    const size_t first = first_settled(times, count);
    const power_law time = fit_power_law(times + first, count - first);
    const double work = fit_power_law(cells + first, count - first).exponent;
    if (isnan(time.exponent) || paths_die_out(family, algorithm->kind))
        return (exponents){"", ""};
    return (exponents){format_text("%.2f ± %s", time.exponent,
                                   isnan(time.margin) ? "?" : format_text("%.2f", time.margin)),
                       isfinite(work) ? format_text("%.2f", fabs(work) < 0.005 ? 0 : work) : ""};
}

/* "random:0.3 · CPU 2" gives "random-0.3-CPU-2". */
static const char *file_name_of(const char *title) {
    char *name = copy_text(title), *end = name;
    for (const char *next = title; *next; next++)
        if (isalnum((unsigned char)*next) || *next == '.')
            *end++ = *next;
        else if (end > name && end[-1] != '-')
            *end++ = '-';
    *end = '\0';
    return name;
}

/* `rows` is a family with its extra group, or all the files. Returns whether it has a k. */
static bool add_time_table(page *out, const run_data *run, const workload_group *rows,
                           bool of_counters) {
    const workload_group *family = rows->first->group;
    text_table table = NEW_TABLE(rows->is_file ? "b File" : "b Side");
    OWNED const series **columns = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *each = &run->algorithms.of[i];
        if (each->is_counter == of_counters &&
            (each->is_users || rows->is_file || !is_idle(run, family, each))) {
            APPEND(columns, count, each);
            add_column(&table, 'r', each->name);
        }
    }
    for (const workload_data *each = rows->first; each < rows->end; each++) {
        const char *ends = each->group->is_extra ? ", random ends" : "";
        ADD_CELLS(&table, rows->is_file ? each->title : join_text(each->place_name, ends));
        for (size_t i = 0; i < count; i++)
            ADD_CELLS(&table, time_or_status(find_measurement(each, columns[i])));
        drop_empty_row(&table);
    }
    const size_t sizes = text_table_rows(&table);
    for (int of_cells = 0; of_cells <= 1; of_cells++) {
        ADD_CELLS(&table, of_cells ? "k of cells" : "k of time");
        for (size_t i = 0; i < count; i++) {
            const exponents k = exponents_of(family, columns[i]);
            ADD_CELLS(&table, of_cells ? k.cells : k.time);
        }
        drop_empty_row(&table);
    }
    const char *caption =
        format_text("Mean time a %s on %s.", of_counters ? "count" : "query", rows->title);
    const bool has_exponents = text_table_rows(&table) > sizes;
    if (has_exponents)
        append_text(&caption,
                    LATEX_ONLY "Time and cells expanded grow as the side to the power k.");
    add_table(out, &table,
              format_text("%stimes-%s", of_counters ? "counter-" : "", file_name_of(rows->title)),
              caption);
    return has_exponents;
}

void add_times(page *out, const run_data *run) {
    add_text(out, HEADING, "Time by size");
    const workload_data *next = run->workloads, *end = next + run->workload_count;
    size_t told = 0;
    bool has_exponents = false;
    while (next < end) {
        workload_group rows = *next->group;
        const workload_group *extra = extra_of(run, next->group);
        if (rows.is_file)
            rows = (workload_group){"files", next, end, .is_file = true};
        else if (extra)
            rows.end = extra->end;
        out->is_html_only = told++ >= MOST_IN_SUMMARY;
        if (out->is_html_only)
            add_words(out, FOLD, rows.title);
        has_exponents |= add_time_table(out, run, &rows, false);
        has_exponents |= add_time_table(out, run, &rows, true);
        if (out->is_html_only)
            close_fold(out);
        next = rows.end;
    }
    out->is_html_only = false;
    if (has_exponents)
        add_text(out, NOTE,
                 "At the largest sides, time and cells expanded grow as the side to the power k: "
                 "at 2, with the maze's area. Each ± holds nine times in ten.");
    if (told > MOST_IN_SUMMARY)
        add_text(out, NOTE, "report.html has a table for every family.");
}
