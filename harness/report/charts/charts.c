#include "report/charts/charts.h"

#include "system/files.h"
#include "system/gnuplot.h"
#include "system/memory.h"
#include "text/escape.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MOST_PANELS = 24,
    /* In print, about what a panel takes, and what a page has. */
    PANEL_WIDTH_MM = 36,
    PANEL_HEIGHT_MM = 32,
    DOT_PANEL_WIDTH_MM = 58,
    DOT_ROW_MM = 4,
    PAGE_HEIGHT_MM = 200
};

static void add_panel(plot *chart, panel made, curve line, const chart_kind *kind,
                      const curve_figures *figures) {
    for (size_t i = 0; i < line.run->algorithms.count; i++) {
        line.algorithm = &line.run->algorithms.of[i];
        if (kind->shows(&line))
            trace_curve(&made, &line, figures);
    }
    if (made.count > 0)
        APPEND_KEPT(chart->panels, chart->count, made);
}

/* A line needs several places to go through. Files are not in line, even where they share a panel.
 */
static plot_layout layout_of(const chart_kind *kind, group_list groups, bool of_files) {
    if (kind->layout != LAYOUT_LINES || kind->figures.is_by_length)
        return kind->layout;
    for (size_t i = 0; i < groups.count; i++)
        if (groups.of[i].is_file == of_files && groups.of[i].end - groups.of[i].first > 1)
            return of_files ? LAYOUT_POINTS : LAYOUT_LINES;
    return LAYOUT_DOTS;
}

static plot make_plot(const run_data *run, const chart_kind *kind, bool of_files) {
    const group_list groups = kind->groups(run);
    const plot_layout layout = layout_of(kind, groups, of_files);
    plot chart = {0};
    for (size_t i = 0; i < groups.count; i++) {
        const workload_group *group = &groups.of[i];
        if (group->is_file != of_files)
            continue;
        const curve line = {run, .group = group};
        panel made = {layout, layout == LAYOUT_DOTS ? group->first->title : group->title,
                      group->parameter, .y_unit = 1};
        if (kind->figures.beside)
            made.title = join_text(group->title, ": time");
        add_panel(&chart, made, line, kind, &kind->figures);
        made.title = join_text(group->title, ": cells");
        made.y_unit = 2;
        if (kind->figures.beside)
            add_panel(&chart, made, line, kind, &(curve_figures){.y = kind->figures.beside});
    }
    return chart;
}

/* Leaves out panels evenly until the rest fit. */
static void thin_out(const run_data *run, plot *chart) {
    const bool is_dots = chart->panels->layout == LAYOUT_DOTS;
    const size_t dots_mm = DOT_ROW_MM * (plotted_series(run, chart).count + 2);
    const size_t columns =
        (size_t)chart->width_mm / (is_dots ? DOT_PANEL_WIDTH_MM : PANEL_WIDTH_MM);
    const size_t rows = PAGE_HEIGHT_MM / (is_dots ? dots_mm : PANEL_HEIGHT_MM);
    const size_t on_a_page = MAX(columns, 1) * MAX(rows, 1);
    const size_t most = chart->width_mm > 0 ? MIN(on_a_page, MOST_PANELS) : MOST_PANELS;
    if (chart->count <= most || chart->panels->layout == LAYOUT_PARAMETER)
        return;
    for (size_t i = 0; i < most; i++)
        chart->panels[i] = chart->panels[i * chart->count / most];
    chart->count = most;
}

static const char *tell_bars(const run_data *run, bool of_files) {
    static const char *const scopes[] = {[INTERVAL_CLOCK] = "repeated timings",
                                         [INTERVAL_QUERIES] = "the queries",
                                         [INTERVAL_MAZES] = "the mazes"};
    bool is_used[COUNT_OF(scopes)] = {0};
    for (const workload_data *each = run->workloads; each < run->workloads + run->workload_count;
         each++)
        if (is_timed(each->first) && each->group->is_file == of_files && !each->group->is_extra)
            is_used[each->row->interval] = true;
    const char *text = NULL;
    for (size_t i = COUNT_OF(scopes); i-- > 0;)
        if (is_used[i])
            append_text(&text, "%s%s", text ? ", or else over " : "", scopes[i]);
    return text ? format_text("Bars are 95%% intervals over %s.", text) : "";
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
static const char *make_caption(const run_data *run, const chart_kind *kind, const plot *chart) {
    const char *caption = words_in_script(kind, "caption"), *blank = strstr(caption, "REFERENCE");
    if (blank)
        caption = format_text("%.*s%s%s", (int)(blank - caption), caption, reference_name(run),
                              blank + strlen("REFERENCE"));
    if (chart->width_mm == 0)
        return caption;
    if (strstr(words_in_script(kind, "detail"), "BARS"))
        append_text(&caption, " %s", chart->bars);
    return format_text("%s Measured %s.", caption, tell_settings(run));
}

/* Returns whether it had anything to show. */
static bool add_chart_of(const run_data *run, const chart_kind *kind, bool of_files,
                         const char *name, double width_mm, chart_list *charts) {
    plot chart = make_plot(run, kind, of_files);
    const size_t panels = chart.count;
    if (panels == 0)
        return false;
    chart.width_mm = width_mm;
    chart.bars = tell_bars(run, of_files);
    thin_out(run, &chart);
    drawn_chart made = {.name = name,
                        .caption = make_caption(run, kind, &chart),
                        .place = kind->place,
                        .script = join_text(kind->name, ".gp"),
                        .data = chart_data(run, &chart),
                        .series = plotted_series(run, &chart)};
    if (chart.count < panels)
        append_text(&made.caption, " It has %zu of the %zu panels.", chart.count, panels);
    APPEND_KEPT(charts->of, charts->count, made);
    return true;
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
            if (number < chart->series.count)
                write_escaped(stream, AS_HTML, chart->series.of[number].name);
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

static bool draw_as(const char *format, const chart_list *charts, report_file **files) {
    const size_t count = charts->count;
    OWNED gnuplot_job *jobs = allocate(count, sizeof *jobs);
    for (size_t i = 0; i < count; i++)
        jobs[i] = (gnuplot_job){charts->of[i].script, charts->of[i].data, .format = format};
    const bool all_drawn = run_gnuplot_jobs(jobs, count);
    for (size_t i = 0; i < count && jobs[i].picture; i++) {
        drawn_chart *chart = &charts->of[i];
        report_file *picture =
            add_report_file(files, format_text("charts/%s.%s", chart->name, format));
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
    for (const chart_kind *kind = chart_kinds; kind->name; kind++) {
        const bool is_taken = add_chart_of(run, kind, false, kind->name, options->width_mm, charts);
        add_chart_of(run, kind, true, join_text(kind->name, is_taken ? "-files" : ""),
                     options->width_mm, charts);
    }
    for (const drawn_chart *each = charts->of; each < charts->of + charts->count; each++) {
        report_file *data = add_report_file(files, format_text("charts/%s.dat", each->name));
        fprintf(data->stream, "# Data for a script in scripts/plots/; " REWRITE_WARNING "\n%s",
                each->data);
        finish_report_file(data);
    }
    return draw_as("svg", charts, files) && (!options->pdf || draw_as("pdf", charts, files)) &&
           (!options->png || draw_as("png", charts, files));
}
