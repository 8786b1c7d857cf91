/* The tables of time by size, with an algorithm a column, and of how that time grows. */
#include "report/sections/sections.h"

#include "report/findings/counts.h"
#include "statistics/growth.h"
#include "system/memory.h"
#include "text/units.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MOST_IN_SUMMARY = 2 }; /* families; the page has the others too */

/* A family with its extra group, or all the files. */
typedef struct {
    const workload_group *group;
    const workload_data *end;
    const char *title, *file_name;
} table_rows;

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
        times[count] = (growth_point){each->side, row->time_ns,
                                      row->holds_for_any_seed ? log_margin(row_time(row)) : NAN};
        cells[count++] = (growth_point){each->side, row->expanded / (double)row->queries, NAN};
    }
    const size_t first = first_settled(times, count);
    const power_law time = fit_power_law(times + first, count - first);
    const double work = fit_power_law(cells + first, count - first).exponent;
    if (isnan(time.exponent) || paths_die_out(family, algorithm->kind))
        return (exponents){"–", "–"};
    return (exponents){format_text("%.2f ± %s", time.exponent,
                                   isnan(time.margin) ? "?" : format_text("%.2f", time.margin)),
                       isfinite(work) ? format_text("%.2f", fabs(work) < 0.005 ? 0 : work) : "–"};
}

/* A built-in counter with nothing to count is left out. */
static size_t choose_columns(const run_data *run, table_rows rows, bool of_counters,
                             const series **columns) {
    size_t count = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *algorithm = &run->algorithms.of[i];
        const workload_data *each = rows.group->first;
        while (each < rows.end && !find_measurement(each, algorithm))
            each++;
        if (each < rows.end && algorithm->is_counter == of_counters &&
            (algorithm->is_users || !has_little_to_count(each->group, algorithm->kind)))
            columns[count++] = algorithm;
    }
    return count;
}

static void add_times_on(text_table *table, const workload_data *workload,
                         const series *const *columns) {
    const size_t start = table->cell_count;
    bool has_any = false;
    ADD_CELLS(table, workload->group->is_file
                         ? workload->title
                         : join_text(workload->size_name,
                                     workload->group->is_extra ? ", random ends" : ""));
    for (size_t i = 0; i + 1 < table->column_count; i++) {
        const measurement *one = find_measurement(workload, columns[i]);
        has_any |= one != NULL;
        ADD_CELLS(table, !one                         ? "–"
                         : one->row->status == RAN_OK ? human_time(one->row->time_ns)
                                                      : status_names[one->row->status]);
    }
    table->cell_count = has_any ? table->cell_count : start;
}

static void add_time_table(page *out, const run_data *run, table_rows rows, bool of_counters) {
    OWNED const series **columns = allocate(run->algorithms.count, sizeof *columns);
    const size_t count = choose_columns(run, rows, of_counters, columns);
    text_table table = NEW_TABLE(rows.group->is_file ? "b File" : "b Side");
    for (size_t i = 0; i < count; i++)
        add_column(&table, 'r', columns[i]->name);
    for (const workload_data *each = rows.group->first; each < rows.end; each++)
        add_times_on(&table, each, columns);
    const char *caption =
        format_text("Mean time a %s on %s.", of_counters ? "count" : "query", rows.title);
    if (count > 0 && rows.group->end - rows.group->first > 1) {
        ADD_CELLS(&table, "k of time");
        for (size_t i = 0; i < count; i++)
            ADD_CELLS(&table, exponents_of(rows.group, columns[i]).time);
        ADD_CELLS(&table, "k of cells");
        for (size_t i = 0; i < count; i++)
            ADD_CELLS(&table, exponents_of(rows.group, columns[i]).cells);
        append_text(
            &caption,
            " At the largest sides, time and cells expanded grow as the side to the power k.");
    }
    add_table(out, &table, format_text("%stimes-%s", of_counters ? "counter-" : "", rows.file_name),
              caption);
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

void add_times(page *out, const run_data *run) {
    add_text(out, HEADING, "Time by size");
    size_t told = 0;
    for (const workload_group *group = run->groups; group < run->groups + run->group_count;
         group++) {
        const workload_group *last =
            group->is_file ? &run->groups[run->group_count - 1] : extra_of(run, group);
        const char *title = group->is_file ? "files" : group->title;
        const table_rows rows = {group, (last ? last : group)->end, title, file_name_of(title)};
        out->is_html_only = told++ >= MOST_IN_SUMMARY;
        if (out->is_html_only)
            open_fold(out, title);
        add_time_table(out, run, rows, false);
        add_time_table(out, run, rows, true);
        if (out->is_html_only)
            close_fold(out);
        group = last ? last : group;
    }
    out->is_html_only = false;
    if (told > 0)
        add_text(out, NOTE,
                 "At k = 2, the work grows with the maze's area; at 1, with its side. Each ± holds "
                 "nine times in ten.%s",
                 told > MOST_IN_SUMMARY ? " report.html has a table for every family." : "");
}
