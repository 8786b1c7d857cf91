#include "report/charts/plot.h"

#include "system/memory.h"
#include "system/plot_data.h"
#include "text/width.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    NAME_WIDTH = 26,
    PRINTED_TITLE_WIDTH = 20,
    NOTED_NAME_WIDTH = 18,
    NOTE_WIDTH = 44,
    LINE_WIDTH = 110,
    MOST_NOTES = 5,
    LONGEST_BAR = 100000 /* as a factor; an interval from two readings can be wider than any axis */
};

#define PIXELS_PER_MM (96 / 25.4)

static bool has_place(const plot *chart, const mark *point) {
    return isfinite(point->x) && (point->x > 0 || chart->layout == LAYOUT_PARAMETER);
}

static bool has_value(const plot *chart, const mark *point) {
    return has_place(chart, point) && isfinite(point->y.value) &&
           (point->y.value > 0 || chart->layout == LAYOUT_STEPS);
}

void add_mark(plot *chart, const char *panel_title, mark point) {
    if (!has_value(chart, &point) && !point.failed)
        return;
    if (chart->panel_count == 0 ||
        strcmp(chart->panels[chart->panel_count - 1].title, panel_title) != 0)
        APPEND_KEPT(chart->panels, chart->panel_count, (panel){panel_title, "", 0});
    point.panel = chart->panel_count - 1;
    point.y.low = point.y.low > 0 ? fmax(point.y.low, point.y.value / LONGEST_BAR) : point.y.value;
    point.y.high =
        point.y.high > 0 ? fmin(point.y.high, point.y.value * LONGEST_BAR) : point.y.value;
    APPEND_KEPT(chart->marks, chart->mark_count, point);
}

void keep_panels(plot *chart, size_t most) {
    if (chart->panel_count <= most)
        return;
    plot kept = {.layout = chart->layout};
    for (size_t i = 0, next = 0; i < chart->mark_count; i++) {
        const size_t place = chart->marks[i].panel;
        while (next * chart->panel_count / most < place)
            next++;
        if (next * chart->panel_count / most == place)
            add_mark(&kept, chart->panels[place].title, chart->marks[i]);
    }
    *chart = kept;
}

size_t list_plot_series(const plot *chart, const series ***shown) {
    *shown = NULL;
    size_t count = 0;
    for (size_t i = 0; i < chart->mark_count; i++) {
        const series *algorithm = chart->marks[i].algorithm;
        size_t place = count;
        while (place > 0 && (*shown)[place - 1] > algorithm)
            place--;
        if (place > 0 && (*shown)[place - 1] == algorithm)
            continue;
        APPEND(*shown, count, algorithm);
        memmove(*shown + place + 1, *shown + place, (count - 1 - place) * sizeof **shown);
        (*shown)[place] = algorithm;
    }
    return count;
}

static int compare_reals(double a, double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : ORDER(a, b);
}

static int by_x(const void *left, const void *right) {
    const mark *a = left, *b = right;
    return compare_reals(a->x, b->x) ? compare_reals(a->x, b->x)
                                     : compare_reals(a->y.value, b->y.value);
}

static int by_panel_and_series(const void *left, const void *right) {
    const mark *a = left, *b = right;
    if (a->panel != b->panel)
        return a->panel < b->panel ? -1 : 1;
    return a->algorithm != b->algorithm ? (a->algorithm < b->algorithm ? -1 : 1) : by_x(a, b);
}

typedef struct {
    double x_low, x_high, y_low, y_high;
} extent;

/* Of one panel, or for SIZE_MAX of all. */
static extent extent_of(const plot *chart, size_t only_panel) {
    extent all = {INFINITY, 0, INFINITY, 0};
    for (const mark *each = chart->marks; each < chart->marks + chart->mark_count; each++) {
        if (only_panel != SIZE_MAX && each->panel != only_panel)
            continue;
        if (has_place(chart, each)) {
            all.x_low = fmin(all.x_low, each->x);
            all.x_high = fmax(all.x_high, each->x);
        }
        if (has_value(chart, each)) {
            all.y_low = fmin(all.y_low, each->y.low);
            all.y_high = fmax(all.y_high, each->y.high);
        }
    }
    const bool has_x = all.x_low <= all.x_high, has_y = all.y_low <= all.y_high;
    return (extent){has_x ? all.x_low : 1, has_x ? all.x_high : 10, has_y ? all.y_low : 1,
                    has_y ? all.y_high : 10};
}

/* Whether a failure starts a note: it does not repeat, or follow from, the one before it. */
static bool needs_note(const plot *chart, const mark *point) {
    if (!point->failed)
        return false;
    const bool follows_failure = point > chart->marks && point[-1].panel == point->panel &&
                                 point[-1].algorithm == point->algorithm && point[-1].failed;
    return !follows_failure || (point->failed->status != RAN_SKIPPED &&
                                point->failed->status != point[-1].failed->status);
}

static const char *note_on(const plot *chart, const mark *point) {
    const result_row *row = point->failed;
    const mark *last = point;
    while (last + 1 < chart->marks + chart->mark_count && last[1].failed &&
           last[1].failed->status == row->status && !needs_note(chart, last + 1))
        last++;
    const char *name = shortened(row->algorithm, NOTED_NAME_WIDTH);
    const char *status = status_names[row->status];
    if (!point->size)
        return format_text("%s: %s", name, status);
    return format_text("%s: %s at %s%s%s", name, status, point->size->size_name,
                       last == point ? "" : "–", last == point ? "" : last->size->size_name);
}

static json_t *cut_text(const char *text, int width) {
    return plot_text(shortened(text, width));
}

static void add_axes(json_t *data, plot *chart) {
    const extent all = extent_of(chart, SIZE_MAX);
    json_object_update_new(data, json_pack("{sf sf sf sf}", "x_low", all.x_low, "x_high",
                                           all.x_high, "y_low", all.y_low, "y_high", all.y_high));
    for (size_t i = 0; chart->layout == LAYOUT_PARAMETER && i < chart->panel_count; i++) {
        const extent own = extent_of(chart, i);
        add_item(data, "x_name", cut_text(chart->panels[i].x_name, NOTE_WIDTH));
        add_item(data, "own_range",
                 plot_text(format_text("%.8e %.8e %.8e %.8e %d", own.x_low, own.x_high, own.y_low,
                                       own.y_high, chart->panels[i].y_choice + 1)));
    }
    qsort(chart->marks, chart->mark_count, sizeof *chart->marks, by_x);
    double last_side = 0;
    for (const mark *each = chart->marks; each < chart->marks + chart->mark_count; each++)
        if (each->size && each->size->side != last_side) {
            add_item(data, "side", json_real(last_side = each->size->side));
            add_item(data, "side_name", cut_text(each->size->size_name, NAME_WIDTH));
        }
}

static void add_series(json_t *data, const series *shown) {
    const char *name =
        shortened(join_text(shown->name, shown->is_cost_blind ? " (cost-blind)" : ""), NAME_WIDTH);
    add_item(data, "name", plot_text(name));
    add_item(data, "name_width", json_integer(text_width(name)));
    add_item(data, "style", json_integer((json_int_t)shown->style));
    add_item(data, "is_textbook", json_integer(shown->is_textbook));
}

/* Every panel gets as many lines as the one with the most failures. */
static void add_notes(json_t *data, const plot *chart, int width) {
    OWNED size_t *counts = allocate(chart->panel_count, sizeof *counts);
    const char **notes = KEPT_ARRAY(chart->panel_count * MOST_NOTES, sizeof *notes);
    size_t lines = 0;
    for (const mark *each = chart->marks; each < chart->marks + chart->mark_count; each++) {
        if (!needs_note(chart, each))
            continue;
        const size_t count = ++counts[each->panel], line = MIN(count, MOST_NOTES);
        notes[each->panel * MOST_NOTES + line - 1] =
            count > line ? format_text("and %zu more failures", count - line + 1)
                         : note_on(chart, each);
        lines = MAX(lines, line);
    }
    set_variable(data, "note_lines", json_integer((json_int_t)lines));
    for (size_t i = 0; i < chart->panel_count * MOST_NOTES; i++)
        if (i % MOST_NOTES < lines)
            add_item(data, "note", cut_text(notes[i] ? notes[i] : "", width));
    add_item(data, "note", plot_text("")); /* gnuplot has no empty arrays */
}

static const char *mark_line(const plot *chart, const mark *point) {
    const char *x = has_place(chart, point) ? format_text("%.9g", point->x) : "NaN";
    return point->failed ? format_text("%s NaN NaN NaN %d\n", x, (int)point->failed->status)
                         : format_text("%s %.6g %.6g %.6g %d\n", x, point->y.value, point->y.low,
                                       point->y.high, point->is_ringed ? -1 : 0);
}

/* Every series has a row in every panel, so that its index is the same in all. */
static void add_panels(json_t *data, const plot *chart, const series *const *shown, size_t count,
                       int title_width) {
    const mark *next = chart->marks, *end = next + chart->mark_count;
    ptrdiff_t most_points = 1;
    for (size_t place = 0; place < chart->panel_count; place++) {
        const char *block = format_text("panel%zu", place + 1);
        add_item(data, "title", cut_text(chart->panels[place].title, title_width));
        for (size_t i = 0; i < count; i++) {
            const mark *first = next;
            while (next < end && next->panel == place && next->algorithm == shown[i])
                add_lines(data, block, mark_line(chart, next++));
            add_lines(data, block, next > first ? "\n\n" : "NaN NaN NaN NaN 0\n\n\n");
            most_points = MAX(most_points, next - first);
        }
    }
    set_variable(data, "most_points", json_integer(most_points));
}

const char *chart_data(const run_data *run, plot *chart, const plot_words *words) {
    static const char *const layouts[] = {"lines", "points", "dots", "steps", "parameter"};
    json_t *data = json_pack("{so sI so so}", "layout", plot_text(layouts[chart->layout]),
                             "print_width", (json_int_t)(words->width_mm * PIXELS_PER_MM),
                             "reference", cut_text(words->reference, NAME_WIDTH), "bars",
                             cut_text(words->bars, LINE_WIDTH));
    for (run_status status = RAN_WRONG; status <= RAN_SKIPPED; status++)
        add_item(data, "status_name", plot_text(status_names[status]));
    for (const setting *each = run->settings; each < run->settings + run->setting_count; each++)
        add_item(data, "footer",
                 cut_text(format_text("mazebench%s · %s · %s · %s", each->cpu_label,
                                      rule_name(each->rule), each->cpu, each->isa),
                          LINE_WIDTH));
    add_axes(data, chart);
    OWNED const series **shown = NULL;
    const size_t count = list_plot_series(chart, &shown);
    for (size_t i = 0; i < count; i++)
        add_series(data, shown[i]);
    qsort(chart->marks, chart->mark_count, sizeof *chart->marks, by_panel_and_series);
    const bool is_print = words->width_mm > 0;
    const bool is_crowded =
        chart->layout != LAYOUT_PARAMETER && chart->panel_count > (is_print ? 1 : 2);
    add_notes(data, chart, is_print && is_crowded ? NAME_WIDTH : NOTE_WIDTH);
    add_panels(data, chart, shown, count,
               !is_crowded ? NOTE_WIDTH
               : is_print  ? PRINTED_TITLE_WIDTH
                           : NAME_WIDTH);
    return plot_code(data);
}
