#include "report/charts/plot.h"

#include "system/memory.h"
#include "system/plot_data.h"
#include "text/width.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    NAME_WIDTH = 26,
    PRINTED_TITLE_WIDTH = 20,
    NOTED_NAME_WIDTH = 18,
    NOTE_WIDTH = 44,
    LINE_WIDTH = 110,
    MOST_NOTES = 5
};

#define PIXELS_PER_MM (96 / 25.4)

/* Far beyond anything that can be measured, and far within what gnuplot can compute with. */
#define LARGEST_FIGURE 1e30

/* As factors of the value. An interval from two readings can be wider than any axis, and would
 * flatten every curve if the axis followed it, so a long bar runs off its panel. */
#define LONGEST_BAR 1e5
#define LONGEST_BAR_ON_AXIS 3.0

static double drawable(double figure, bool may_be_zero) {
    const bool fits = figure >= 1 / LARGEST_FIGURE && figure <= LARGEST_FIGURE;
    return fits || (figure == 0 && may_be_zero) ? figure : NAN;
}

void add_mark(panel *into, mark point) {
    point.x = drawable(point.x, into->layout == LAYOUT_PARAMETER);
    const double y = drawable(point.y.value, into->layout == LAYOUT_STEPS);
    if (point.failed)
        point.y = (interval){NAN, NAN, NAN};
    else if (isnan(point.x) || isnan(y))
        return;
    else
        point.y = (interval){y, fmax(fmin(point.y.low, y), y / LONGEST_BAR),
                             fmin(fmax(point.y.high, y), y * LONGEST_BAR)};
    APPEND_KEPT(into->marks, into->count, point);
}

series_list plotted_series(const run_data *run, const plot *chart) {
    OWNED bool *has_marks = allocate(run->algorithms.count, sizeof *has_marks);
    for (const panel *each = chart->panels; each < chart->panels + chart->count; each++)
        for (size_t i = 0; i < each->count; i++)
            has_marks[each->marks[i].algorithm - run->algorithms.of] = true;
    series_list plotted = {0};
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (has_marks[i])
            APPEND_KEPT(plotted.of, plotted.count, run->algorithms.of[i]);
    return plotted;
}

const char *reference_name(const run_data *run) {
    return run->baseline ? run->baseline->name : "the textbook form";
}

static json_t *cut_text(const char *text, int width) {
    return plot_text(shortened(text, width));
}

typedef struct {
    double x_low, x_high, y_low, y_high;
} extent;

/* fmin and fmax pass over NAN. An axis with nothing on it goes from 1 to 10. */
static extent extent_of(const panel *panels, size_t count) {
    const double reach = panels->layout == LAYOUT_POINTS ? LONGEST_BAR : LONGEST_BAR_ON_AXIS;
    extent all = {NAN, NAN, NAN, NAN};
    for (const panel *each = panels; each < panels + count; each++)
        for (const mark *point = each->marks; point < each->marks + each->count; point++)
            all = (extent){fmin(all.x_low, point->x), fmax(all.x_high, point->x),
                           fmin(all.y_low, fmax(point->y.low, point->y.value / reach)),
                           fmax(all.y_high, fmin(point->y.high, point->y.value * reach))};
    const bool has_x = !isnan(all.x_low), has_y = !isnan(all.y_low);
    return (extent){has_x ? all.x_low : 1, has_x ? all.x_high : 10, has_y ? all.y_low : 1,
                    has_y ? all.y_high : 10};
}

static int by_x(const void *left, const void *right) {
    return ORDER(((const mark *)left)->x, ((const mark *)right)->x);
}

static void add_axes(json_t *data, const plot *chart) {
    const extent all = extent_of(chart->panels, chart->count);
    json_object_update_new(data, json_pack("{sf sf sf sf}", "x_low", all.x_low, "x_high",
                                           all.x_high, "y_low", all.y_low, "y_high", all.y_high));
    OWNED mark *named = NULL;
    size_t count = 0;
    for (const panel *each = chart->panels; each < chart->panels + chart->count; each++) {
        for (size_t i = 0; i < each->count; i++)
            if (each->marks[i].x_name && each->marks[i].x > 0)
                APPEND(named, count, each->marks[i]);
        if (each->layout != LAYOUT_PARAMETER)
            continue;
        const extent own = extent_of(each, 1);
        add_item(data, "x_name", cut_text(each->parameter, NOTE_WIDTH));
        add_item(data, "own_range",
                 plot_text(format_text("%.8e %.8e %.8e %.8e %d", own.x_low, own.x_high, own.y_low,
                                       own.y_high, each->y_unit)));
    }
    if (count > 0)
        qsort(named, count, sizeof *named, by_x);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || named[i].x != named[i - 1].x) {
            add_item(data, "side", json_real(named[i].x));
            add_item(data, "side_name", cut_text(named[i].x_name, NAME_WIDTH));
        }
}

/* Notes such as "bfs: timeout at 129–257": one for each stretch of a curve that fails in one way.
 * What is skipped after a failure needs none. Returns how many lines they take. */
static size_t find_notes(const panel *of, const char **notes) {
    size_t count = 0;
    const mark *start = NULL;
    for (const mark *each = of->marks; each < of->marks + of->count; each++) {
        const result_row *row = each->failed;
        if (start && (!row || start->algorithm != each->algorithm))
            start = NULL;
        const bool is_new = row && (!start || start->failed->status != row->status);
        if (!row || (is_new && start && row->status == RAN_SKIPPED))
            continue;
        start = is_new ? each : start;
        count += is_new;
        const char *note = format_text("%s: %s", shortened(row->algorithm, NOTED_NAME_WIDTH),
                                       status_names[row->status]);
        if (each->x_name)
            append_text(&note, is_new ? " at %s" : " at %s–%s", start->x_name, each->x_name);
        notes[MIN(count, MOST_NOTES) - 1] =
            count <= MOST_NOTES ? note
                                : format_text("and %zu more failures", count - MOST_NOTES + 1);
    }
    return MIN(count, MOST_NOTES);
}

/* Every panel gets as many lines as the one with the most. */
static void add_notes(json_t *data, const plot *chart, int width) {
    OWNED const char **notes = allocate(chart->count * MOST_NOTES, sizeof *notes);
    size_t lines = 0;
    for (size_t i = 0; i < chart->count; i++) {
        const size_t own = find_notes(&chart->panels[i], &notes[i * MOST_NOTES]);
        lines = MAX(lines, own);
    }
    set_variable(data, "note_lines", json_integer((json_int_t)lines));
    for (size_t i = 0; i < chart->count * MOST_NOTES; i++)
        if (i % MOST_NOTES < lines)
            add_item(data, "note", cut_text(notes[i] ? notes[i] : "", width));
    add_item(data, "note", plot_text("")); /* gnuplot has no empty arrays */
}

static const char *mark_line(const mark *point) {
    const char *x = isnan(point->x) ? "NaN" : format_text("%.9g", point->x);
    return point->failed ? format_text("%s NaN NaN NaN %d\n", x, (int)point->failed->status)
                         : format_text("%s %.6g %.6g %.6g %d\n", x, point->y.value, point->y.low,
                                       point->y.high, point->is_ringed ? -1 : 0);
}

/* Every series has a row in every panel, so that its index is the same in all. */
static void add_panels(json_t *data, const plot *chart, series_list plotted, int title_width) {
    ptrdiff_t most_points = 1;
    for (size_t place = 0; place < chart->count; place++) {
        const mark *next = chart->panels[place].marks, *end = next + chart->panels[place].count;
        const char *block = format_text("panel%zu", place + 1);
        add_item(data, "title", cut_text(chart->panels[place].title, title_width));
        for (size_t i = 0; i < plotted.count; i++) {
            const mark *first = next;
            while (next < end && next->algorithm->name == plotted.of[i].name)
                add_lines(data, block, mark_line(next++));
            add_lines(data, block, next > first ? "\n\n" : "NaN NaN NaN NaN 0\n\n\n");
            most_points = MAX(most_points, next - first);
        }
    }
    set_variable(data, "most_points", json_integer(most_points));
}

static void add_series(json_t *data, const series *shown) {
    const char *name =
        shortened(join_text(shown->name, shown->is_cost_blind ? " (cost-blind)" : ""), NAME_WIDTH);
    add_item(data, "name", plot_text(name));
    add_item(data, "name_width", json_integer(text_width(name)));
    add_item(data, "style", json_integer((json_int_t)shown->style));
    add_item(data, "is_textbook", json_integer(shown->is_textbook));
}

const char *chart_data(const run_data *run, const plot *chart) {
    static const char *const layouts[] = {"lines", "points", "dots", "steps", "parameter"};
    const plot_layout layout = chart->panels->layout;
    json_t *data =
        json_pack("{so sI so so}", "layout", plot_text(layouts[layout]), "print_width",
                  (json_int_t)(chart->width_mm * PIXELS_PER_MM), "reference",
                  cut_text(reference_name(run), NAME_WIDTH), "bars", plot_text(chart->bars));
    for (run_status status = RAN_WRONG; status <= RAN_SKIPPED; status++)
        add_item(data, "status_name", plot_text(status_names[status]));
    for (const setting *each = run->settings; each < run->settings + run->setting_count; each++)
        add_item(
            data, "footer",
            cut_text(format_text("mazebench · %s · %s", each->rule, each->machine), LINE_WIDTH));
    add_axes(data, chart);
    const series_list plotted = plotted_series(run, chart);
    for (size_t i = 0; i < plotted.count; i++)
        add_series(data, &plotted.of[i]);
    const bool is_print = chart->width_mm > 0;
    const bool is_crowded = layout != LAYOUT_PARAMETER && chart->count > (is_print ? 1 : 2);
    const int narrow_title = is_print ? PRINTED_TITLE_WIDTH : NAME_WIDTH;
    add_notes(data, chart, is_print && is_crowded ? NAME_WIDTH : NOTE_WIDTH);
    add_panels(data, chart, plotted, is_crowded ? narrow_title : NOTE_WIDTH);
    return plot_code(data);
}
