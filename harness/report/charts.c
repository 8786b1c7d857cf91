#include "report/charts.h"

#include "report/contest.h"
#include "report/gnuplot.h"
#include "report/growth.h"
#include "report/plot.h"
#include "system/memory.h"
#include "system/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FILE_PANELS = 20 }; /* more files than this share a panel */

/* An algorithm on a family or a file. */
typedef struct {
    const survey *run;
    const group *family;
    size_t entrant;
} curve;

typedef enum { AGAINST_SIZE, AGAINST_TIME, AGAINST_LENGTH } abscissa;

typedef struct {
    const char *name; /* of the script and the picture */
    bool (*shows)(curve line);
    reading (*measure)(curve line, const trial *workload); /* of a validated row */
    abscissa against;
    const char *caption;
} chart_kind;

static const entrant *entrant_of(curve line) {
    return &line.run->entrants.list[line.entrant];
}

static size_t rows_with(curve line, row_status least, row_status most) {
    size_t count = 0;
    for (size_t i = 0; i < line.family->trial_count; i++) {
        const result_row *row = line.family->trials[i].rows[line.entrant];
        count += row && row->status >= least && row->status <= most;
    }
    return count;
}

static bool is_search(curve line) {
    return entrant_of(line)->is_search;
}

static bool is_tuned_search(curve line) {
    return is_search(line) && entrant_of(line)->textbook != NO_ENTRANT;
}

static bool is_counter(curve line) {
    return !is_search(line);
}

static bool is_busy_counter(curve line) {
    return is_counter(line) && !has_little_to_count(line.run, line.family, line.entrant);
}

static bool is_busy_anywhere(curve line) {
    const group *end = line.run->groups + line.run->group_count;
    for (line.family = line.run->groups; line.family < end; line.family++)
        if (rows_with(line, ROW_OK, ROW_OK) > 0 && is_busy_counter(line))
            return true;
    return false;
}

/* An idle counter would only crowd the chart, unless it failed or has nothing else to show. */
static bool is_notable_counter(curve line) {
    return is_counter(line) && (is_busy_counter(line) || !is_busy_anywhere(line) ||
                                rows_with(line, ROW_WRONG, ROW_SKIPPED) > 0);
}

/* Counters of a kind agree, so the one that got furthest stands for them all. */
static bool speaks_for_its_kind(curve line) {
    if (!is_busy_counter(line))
        return false;
    const size_t reach = rows_with(line, ROW_OK, ROW_OK);
    for (curve other = {line.run, line.family, 0}; other.entrant < line.run->entrants.count;
         other.entrant++)
        if (strcmp(entrant_of(other)->kind, entrant_of(line)->kind) == 0 &&
            rows_with(other, ROW_OK, ROW_OK) + (other.entrant < line.entrant) > reach)
            return false;
    return true;
}

static bool gives_catalan_numbers(curve line) {
    const result_row *smallest = line.family->trials[0].first_row;
    return strcmp(entrant_of(line)->kind, "catalan") == 0 && smallest->rows == smallest->cols &&
           strcmp(smallest->family, "open") == 0;
}

static reading exactly(double value) {
    return (reading){value, value, value, NULL};
}

static reading time_over(const result_row *row, double divisor) {
    return (reading){row->time_ns / divisor, fastest_time(row) / divisor,
                     slowest_time(row) / divisor, NULL};
}

static reading time_per_query(curve line, const trial *workload) {
    return time_over(workload->rows[line.entrant], 1);
}

static reading time_per_cell(curve line, const trial *workload) {
    return time_over(workload->rows[line.entrant], workload->cells);
}

static reading cells_expanded(curve line, const trial *workload) {
    const result_row *row = workload->rows[line.entrant];
    return exactly(row->expanded / (double)row->queries);
}

static reading peak_memory(curve line, const trial *workload) {
    return exactly(workload->rows[line.entrant]->peak_bytes);
}

/* The interval spans the extremes of both, and so errs on the wide side. */
static reading speed_up(curve line, const trial *workload) {
    const result_row *row = workload->rows[line.entrant];
    const result_row *plain = textbook_row(line.run, workload, line.entrant);
    if (!plain || plain->status != ROW_OK)
        return (reading){NAN, NAN, NAN, plain};
    return (reading){plain->time_ns / row->time_ns, fastest_time(plain) / slowest_time(row),
                     slowest_time(plain) / fastest_time(row), NULL};
}

static reading path_excess(curve line, const trial *workload) {
    const result_row *row = workload->rows[line.entrant];
    return exactly(row->cost / row->optimal_cost);
}

static reading count_digits(curve line, const trial *workload) {
    return exactly(floor(count_magnitude(workload->rows[line.entrant])) + 1);
}

static const chart_kind kinds[] = {
    {"time", is_search, time_per_query, AGAINST_SIZE,
     "Time from start and goal to the full path. Preparing the maze is not included."},
    {"speed-up", is_tuned_search, speed_up, AGAINST_SIZE,
     "Each search against its textbook form, timed on the same mazes."},
    {"time-per-cell", is_search, time_per_cell, AGAINST_SIZE,
     "Walls count as cells. A rise with size often marks a full cache."},
    {"expanded", is_search, cells_expanded, AGAINST_SIZE,
     "Cells that a query works on. Searches that do the same work share a line."},
    {"memory", is_search, peak_memory, AGAINST_SIZE,
     "Memory that a search takes beside the maze. Where none could be measured there is no point."},
    {"path-quality", is_search, path_excess, AGAINST_TIME,
     "What a search gives up for its speed. At 1× its paths are the shortest."},
    {"path-length", is_search, NULL, AGAINST_LENGTH,
     "A scenario's queries, from the shortest to the longest."},
    {"counter-time", is_notable_counter, time_per_query, AGAINST_SIZE,
     "The counters, where they have paths to count."},
    {"counter-growth", speaks_for_its_kind, count_digits, AGAINST_SIZE,
     "One counter stands for each kind. With few walls, the three kinds nearly share a line."},
    {"counter-memory", is_notable_counter, peak_memory, AGAINST_SIZE,
     "Memory that a counter takes beside the maze."},
    {"catalan-methods", gives_catalan_numbers, time_per_query, AGAINST_SIZE,
     "On an open square, the count on the grid, the recurrence and the closed form agree."},
};

static void add_row(plot *chart, const chart_kind *kind, curve line, const trial *workload,
                    const char *title) {
    const result_row *row = workload->rows[line.entrant];
    if (!row)
        return;
    mark point = {.entrant = line.entrant, .x = NAN, .y = {NAN, NAN, NAN, row}};
    if (kind->against == AGAINST_SIZE) {
        point.x = workload->side;
        point.size = workload;
    }
    if (row->status == ROW_OK && kind->against == AGAINST_TIME)
        point.x = row->time_ns;
    if (row->status == ROW_OK)
        point.y = kind->measure ? kind->measure(line, workload) : exactly(NAN);
    add_mark(chart, title, point);
}

static void add_lengths(plot *chart, const chart_kind *kind, curve line, const char *title) {
    const trial *scenario = line.family->trials;
    if (scenario->first_row->source != SOURCE_SCENARIO)
        return;
    add_row(chart, kind, line, scenario, title);
    for (size_t i = 0; i < scenario->length_count && timed_row(scenario, line.entrant); i++) {
        const length_row *row = scenario->lengths[i];
        if (strcmp(row->algorithm, entrant_of(line)->name) == 0)
            add_mark(chart, title,
                     (mark){.entrant = line.entrant,
                            .x = row->optimal_cost,
                            .y = exactly(row->time_ns)});
    }
}

static void add_curve(plot *chart, const chart_kind *kind, curve line, bool is_pooled) {
    const group *family = line.family;
    const trial *largest = &family->trials[family->trial_count - 1];
    const char *title = is_pooled ? line.run->machines[family->machine].files_title
                        : chart->layout == LAYOUT_LINES ? family->title
                                                        : largest->title;
    if (kind->against == AGAINST_LENGTH)
        add_lengths(chart, kind, line, title);
    else
        for (const trial *each = kind->against == AGAINST_TIME ? largest : family->trials;
             each <= largest; each++)
            add_row(chart, kind, line, each, title);
}

static plot make_plot(const survey *run, const chart_kind *kind, bool of_files) {
    size_t groups = 0, workloads = 0;
    for (size_t i = 0; i < run->group_count; i++)
        if (run->groups[i].is_file == of_files) {
            groups++;
            workloads += run->groups[i].trial_count;
        }
    const bool is_pooled = of_files && groups > MOST_FILE_PANELS;
    plot chart = {.layout = is_pooled || kind->against == AGAINST_TIME             ? LAYOUT_POINTS
                            : kind->against == AGAINST_SIZE && workloads == groups ? LAYOUT_DOTS
                                                                                   : LAYOUT_LINES};
    for (curve line = {run, run->groups, 0}; line.family < run->groups + run->group_count;
         line.family++)
        for (line.entrant = 0; line.entrant < run->entrants.count; line.entrant++)
            if (line.family->is_file == of_files && kind->shows(line))
                add_curve(&chart, kind, line, is_pooled);
    return chart;
}

static bool save_data(const char *stem, const char *data) {
    OWNED char *path = format_text("%s.dat", stem);
    output *file = output_open(path);
    if (file)
        fputs(data, file->stream);
    return file && output_commit(file);
}

static bool draw_as(const chart_kind *kind, const char *data, const char *stem,
                    const char *format) {
    OWNED char *script = format_text("%s.gp", kind->name);
    OWNED char *path = format_text("%s.%s", stem, format);
    return run_gnuplot(script, data, path);
}

/* An earlier report, of fewer rows say, may have drawn a chart that this one has not. */
static void remove_chart(const char *stem) {
    static const char *const extensions[] = {"dat", "svg", "pdf", "png"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        OWNED char *path = format_text("%s.%s", stem, extensions[i]);
        unlink(path);
    }
}

static bool draw_plot(const survey *run, const chart_kind *kind, plot *chart, const char *suffix,
                      report_formats formats, gallery *drawn) {
    OWNED char *stem = format_text("%s/charts/%s%s", run->folder, kind->name, suffix);
    if (chart->mark_count == 0) {
        remove_chart(stem);
        return true;
    }
    OWNED char *data = plot_data(run, chart);
    if (!save_data(stem, data) || !draw_as(kind, data, stem, "svg"))
        return false;
    APPEND(drawn->list, drawn->count,
           (drawn_chart){format_text("charts/%s%s.svg", kind->name, suffix), kind->caption});
    return (!formats.pdf || draw_as(kind, data, stem, "pdf")) &&
           (!formats.png || draw_as(kind, data, stem, "png"));
}

/* Files get a chart of their own, NAME-files, only where the families have taken NAME. */
static bool draw_kind(const survey *run, const chart_kind *kind, report_formats formats,
                      gallery *drawn) {
    plot families = make_plot(run, kind, false), files = make_plot(run, kind, true);
    const bool has_families = families.mark_count > 0;
    const bool done =
        draw_plot(run, kind, has_families ? &families : &files, "", formats, drawn) &&
        draw_plot(run, kind, has_families ? &files : &families, "-files", formats, drawn);
    free_plot(&families);
    free_plot(&files);
    return done;
}

bool draw_charts(const survey *run, report_formats formats, gallery *drawn) {
    OWNED char *folder = format_text("%s/charts", run->folder);
    bool done = make_folder(folder);
    for (size_t i = 0; i < COUNT_OF(kinds) && done; i++)
        done = draw_kind(run, &kinds[i], formats, drawn);
    return done;
}

void free_gallery(gallery *drawn) {
    for (size_t i = 0; i < drawn->count; i++)
        free(drawn->list[i].path);
    free(drawn->list);
}
