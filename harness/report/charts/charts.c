#include "report/charts/charts.h"

#include "report/charts/kinds.h"
#include "report/data/parameters.h"
#include "system/files.h"
#include "system/gnuplot.h"
#include "system/memory.h"
#include "text/escape.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PANELS = 24,
    /* In print, about what a panel takes, and what a page has. */
    PANEL_WIDTH_MM = 36,
    PANEL_HEIGHT_MM = 32,
    DOT_PANEL_WIDTH_MM = 58,
    DOT_ROW_MM = 4,
    PAGE_HEIGHT_MM = 200
};

typedef struct {
    const run_data *run;
    const report_options *options;
    report_file **files;
    chart_list *charts;

} chart_maker;

enum { MOST_FILE_PANELS = 20 }; /* more files than this share a panel */

/* Each range has two panels, the time and the cells. */
static plot plot_parameters(const run_data *run, const chart_kind *kind) {
    plot chart = {.layout = kind->layout};
    parameter_ranges ranges = find_parameter_ranges(run);
    for (size_t i = 0; i < 2 * ranges.count; i++) {
        const parameter_range *range = &ranges.of[i / 2];
        const char *title = format_text("%s: %s", range->title, i % 2 ? "cells" : "time");
        const size_t panels_before = chart.panel_count;
        curve line = {run, .y = i % 2 ? kind->x : kind->y};
        for (size_t k = 0; k < run->algorithms.count; k++) {
            line.algorithm = &run->algorithms.of[k];
            for (size_t step = 0; step < range->count && kind->shows(&line); step++)
                add_row_mark(&chart, title, &line, range->workloads[step],
                             (mark){.x = range->workloads[step]->row->parameter});
        }
        if (chart.panel_count > panels_before) {
            chart.panels[panels_before].x_name = range->meaning;
            chart.panels[panels_before].y_choice = (int)(i % 2);
        }
    }
    return chart;
}

static void add_panel(plot *chart, const chart_kind *kind, curve line) {
    for (size_t i = 0; i < line.run->algorithms.count; i++) {
        line.algorithm = &line.run->algorithms.of[i];
        if (kind->shows(&line))
            kind->trace(chart, &line);
    }
}

/* Families and files are plotted apart. The plot may have no marks. */
static plot make_plot(const run_data *run, const chart_kind *kind, bool of_files) {
    plot chart = {.layout = kind->layout};
    if (kind->layout == LAYOUT_PARAMETER)
        return of_files ? chart : plot_parameters(run, kind);
    const workload_group *first = run->groups, *end = first + run->group_count;
    while (first < end && first->is_file != of_files)
        first++;
    while (end > first && end[-1].is_file != of_files)
        end--;
    const bool pools = of_files && end - first > MOST_FILE_PANELS;
    bool has_sizes = false;
    for (const workload_group *group = first; group < end; group++)
        has_sizes |= group->end - group->first > 1;
    if ((kind->trace == trace_sizes || kind->trace == trace_speed_ups) && !has_sizes)
        chart.layout = pools ? LAYOUT_POINTS : LAYOUT_DOTS;
    for (const workload_group *group = first; group < end; group++) {
        if (group->is_extra)
            continue;
        const size_t place = group->first->setting;
        const char *pool_title = format_text("all files%s", run->settings[place].suffix);
        workload_group pool = {pool_title, true, false, group->first, group->end};
        while (pools && group + 1 < end && group[1].first->setting == place)
            pool.end = (++group)->end;
        add_panel(&chart, kind, (curve){run, pools ? &pool : group, NULL, pools, kind->x, kind->y});
    }
    return chart;
}

static size_t most_panels(const plot *chart, double width_mm) {
    if (chart->layout == LAYOUT_PARAMETER)
        return SIZE_MAX;
    OWNED const series **shown = NULL;
    const size_t series_count = list_plot_series(chart, &shown);
    const bool is_dots = chart->layout == LAYOUT_DOTS;
    const size_t columns = (size_t)width_mm / (is_dots ? DOT_PANEL_WIDTH_MM : PANEL_WIDTH_MM);
    const size_t rows =
        PAGE_HEIGHT_MM / (is_dots ? DOT_ROW_MM * (series_count + 2) : PANEL_HEIGHT_MM);
    const size_t on_a_page = (columns ? columns : 1) * (rows ? rows : 1);
    return width_mm > 0 && on_a_page < MOST_PANELS ? on_a_page : MOST_PANELS;
}

static const char *tell_bars(const run_data *run, bool of_files) {
    size_t counts[INTERVAL_MAZES + 1] = {0};
    for (size_t i = 0; i < run->measurement_count; i++)
        if (is_timed(&run->measurements[i]) && !*run->measurements[i].row->family == of_files)
            counts[run->measurements[i].row->interval]++;
    if (counts[INTERVAL_MAZES] + counts[INTERVAL_QUERIES] == 0)
        return "Bars are 95% intervals over repeated timings.";
    const char *over = counts[INTERVAL_MAZES] ? "mazes" : "queries";
    return format_text("Bars are 95%% intervals over the %s%s.", over,
                       counts[INTERVAL_CLOCK] ? ", or where those are fixed, over repeated timings"
                                              : "");
}

/* A chart's words are all in its script, as lines of the form NAME = "TEXT". */
static const char *words_in_script(const chart_kind *kind, const char *name) {
    const char *path = find_resource(format_text("scripts/plots/%s.gp", kind->name));
    const char *start = format_text("\n%s = \"", name);
    OWNED char *script = path ? read_whole_file(path, &(size_t){0}) : NULL;
    const char *found = script ? strstr(script, start) : NULL;
    const char *text = found ? found + strlen(start) : "";
    return format_text("%.*s", (int)strcspn(text, "\""), text);
}

/* In print, the caption also says what the figure's own title and footer would. */
static const char *make_caption(const run_data *run, const chart_kind *kind,
                                const plot_words *words) {
    const char *caption = words_in_script(kind, "caption"), *blank = strstr(caption, "REFERENCE");
    const bool has_bars = strstr(words_in_script(kind, "detail"), "BARS");
    if (blank)
        caption = format_text("%.*s%s%s", (int)(blank - caption), caption, words->reference,
                              blank + strlen("REFERENCE"));
    if (words->width_mm == 0)
        return caption;
    append_text(&caption, "%s%s Measured", has_bars ? " " : "", has_bars ? words->bars : "");
    for (size_t i = 0; i < run->setting_count; i++)
        append_text(&caption, " with %s on %s (%s)%s", rule_name(run->settings[i].rule),
                    run->settings[i].cpu, run->settings[i].isa,
                    i + 1 < run->setting_count ? ";" : ".");
    return caption;
}

static void add_chart_of(chart_maker *maker, const chart_kind *kind, plot *chart, bool of_files,
                         const char *suffix) {
    const run_data *run = maker->run;
    const size_t panel_count = chart->panel_count;
    keep_panels(chart, most_panels(chart, maker->options->width_mm));
    const plot_words words = {maker->options->width_mm, reference_name(run),
                              tell_bars(run, of_files)};
    const char *name = join_text(kind->name, suffix);
    drawn_chart made = {name,
                        make_caption(run, kind, &words),
                        join_text(kind->name, ".gp"),
                        chart_data(run, chart, &words),
                        NULL,
                        words.width_mm,
                        chart->panel_count < panel_count,
                        kind->is_detail,
                        NULL,
                        0};
    made.series_count = list_plot_series(chart, &made.series);
    keep(made.series);
    report_file *data = add_report_file(maker->files, format_text("charts/%s.dat", name));
    fprintf(data->stream, "# Data for a script in scripts/plots/; " REWRITE_WARNING "\n%s",
            made.data);
    finish_report_file(data);
    if (made.lacks_panels)
        append_text(&made.caption, " It has %zu of the %zu panels.", chart->panel_count,
                    panel_count);

    APPEND_KEPT(maker->charts->of, maker->charts->count, made);
}

/* Files get a chart of their own, NAME-files, only where the families have taken NAME. */
static void add_charts_of(chart_maker *maker, const chart_kind *kind) {
    plot families = make_plot(maker->run, kind, false), files = make_plot(maker->run, kind, true);
    if (families.mark_count > 0)
        add_chart_of(maker, kind, &families, false, "");
    if (files.mark_count > 0)
        add_chart_of(maker, kind, &files, true, families.mark_count > 0 ? "-files" : "");
}

/* gnuplot's own tips need a script, and it titles its layers with their numbers. A browser shows a
 * <title> by itself, so each tip becomes one and the others go. A tip holds a series' number and a
 * value, since gnuplot would not escape a name there. Empty groups, which are much of the file, go
 * too. */
static void write_with_tips(FILE *stream, const char *svg, const drawn_chart *chart) {
    static const char tip[] = "<g onmousemove=\"gnuplot_svg.showHypertext(evt,'",
                      title[] = "<title>";
    for (const char *tag; (tag = strchr(svg, '<'));) {
        fwrite(svg, 1, (size_t)(tag - svg), stream);
        svg = tag + 1 + strcspn(tag + 1, "<");
        if (strncmp(tag, tip, strlen(tip)) == 0) {
            char *value;
            const size_t number = strtoul(tag + strlen(tip), &value, 10);
            fputs("<g pointer-events='all'><title>", stream);
            if (number < chart->series_count)
                write_escaped(stream, AS_HTML, chart->series[number]->name);
            fprintf(stream, "%.*s</title>", (int)strcspn(value, "'"), value);
        } else if (strncmp(tag, title, strlen(title)) == 0) {
            svg += strnlen(svg, strlen("</title>"));
        } else if (strncmp(tag, "<g ", strlen("<g ")) == 0 &&
                   strncmp(svg, "</g>", strlen("</g>")) == 0) {
            svg += strlen("</g>");
        } else {
            fwrite(tag, 1, (size_t)(svg - tag), stream);
        }
    }
}

static bool draw_as(chart_maker *maker, const char *format) {
    const size_t count = maker->charts->count;
    OWNED gnuplot_job *jobs = allocate(count, sizeof *jobs);
    for (size_t i = 0; i < count; i++)
        jobs[i] =
            (gnuplot_job){maker->charts->of[i].script, maker->charts->of[i].data, .format = format};
    const bool all_drawn = run_gnuplot_jobs(jobs, count);
    for (size_t i = 0; i < count && jobs[i].picture; i++) {
        drawn_chart *chart = &maker->charts->of[i];
        report_file *picture =
            add_report_file(maker->files, format_text("charts/%s.%s", chart->name, format));
        if (strcmp(format, "svg") == 0) {
            write_with_tips(picture->stream, jobs[i].picture, chart);
            chart->svg = picture;
        } else {
            fwrite(jobs[i].picture, 1, jobs[i].size, picture->stream);
        }
        finish_report_file(picture);
    }
    return all_drawn;
}

bool draw_charts(const run_data *run, const report_options *options, report_file **files,
                 chart_list *charts) {
    chart_maker maker = {run, options, files, charts};
    for (const chart_kind *kind = chart_kinds; kind->name; kind++)
        add_charts_of(&maker, kind);
    return draw_as(&maker, "svg") && (!options->pdf || draw_as(&maker, "pdf")) &&
           (!options->png || draw_as(&maker, "png"));
}
