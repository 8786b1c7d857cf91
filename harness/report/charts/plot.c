#include "report/charts/plot.h"

#include "report/files.h"
#include "system/memory.h"
#include "text/escape.h"
#include "text/width.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    if (!has_value(chart, &point) && !point.y.failed)
        return;
    if (chart->panel_count == 0 ||
        strcmp(chart->panels[chart->panel_count - 1].title, panel_title) != 0)
        APPEND(chart->panels, chart->panel_count, (panel){format_text("%s", panel_title), "", 0});
    point.panel = chart->panel_count - 1;
    point.y.low = point.y.low > 0 ? fmax(point.y.low, point.y.value / LONGEST_BAR) : point.y.value;
    point.y.high =
        point.y.high > 0 ? fmin(point.y.high, point.y.value * LONGEST_BAR) : point.y.value;
    APPEND(chart->marks, chart->mark_count, point);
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
    free_plot(chart);
    *chart = kept;
}

void free_plot(plot *chart) {
    for (size_t i = 0; i < chart->panel_count; i++)
        free(chart->panels[i].title);
    free(chart->panels);
    free(chart->marks);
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

static void write_string(FILE *stream, const char *variable, const char *text, int width) {
    OWNED char *cut = shortened(text, width);
    OWNED char *quoted = gnuplot_string(cut);
    fprintf(stream, "%s = %s\n", variable, quoted);
}

static void write_item(FILE *stream, const char *array, size_t index, const char *text, int width) {
    OWNED char *variable = format_text("%s[%zu]", array, index + 1);
    write_string(stream, variable, text, width);
}

static int compare_reals(double a, double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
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

static void write_footer(FILE *stream, const run_data *run, uint64_t moves) {
    fprintf(stream, "array footer[%zu]\n", run->machine_count);
    for (size_t i = 0; i < run->machine_count; i++) {
        const machine *each = &run->machines[i];
        OWNED char *line = format_text("mazebench · %" PRIu64 " moves%s · %s · %s", moves,
                                       each->suffix, each->cpu, each->isa);
        write_item(stream, "footer", i, line, LINE_WIDTH);
    }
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

static void write_axes(FILE *stream, const plot *chart) {
    const extent all = extent_of(chart, SIZE_MAX);
    fprintf(stream, "x_low = %.8e; x_high = %.8e\ny_low = %.8e; y_high = %.8e\n", all.x_low,
            all.x_high, all.y_low, all.y_high);
    if (chart->layout != LAYOUT_PARAMETER)
        return;
    fprintf(stream, "array x_name[%zu]; array own_range[%zu]\n", chart->panel_count,
            chart->panel_count);
    for (size_t i = 0; i < chart->panel_count; i++) {
        const extent own = extent_of(chart, i);
        write_item(stream, "x_name", i, chart->panels[i].x_name, NOTE_WIDTH);
        fprintf(stream, "own_range[%zu] = \"%.8e %.8e %.8e %.8e %d\"\n", i + 1, own.x_low,
                own.x_high, own.y_low, own.y_high, chart->panels[i].y_choice + 1);
    }
}

static void write_sides(FILE *stream, plot *chart) {
    qsort(chart->marks, chart->mark_count, sizeof *chart->marks, by_x);
    OWNED const workload_data **sizes = NULL;
    size_t count = 0;
    for (const mark *each = chart->marks; each < chart->marks + chart->mark_count; each++)
        if (each->size && (count == 0 || each->size->side != sizes[count - 1]->side))
            APPEND(sizes, count, each->size);
    if (count)
        fprintf(stream, "array side[%zu]; array side_name[%zu]\n", count, count);
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "side[%zu] = %.9g; ", i + 1, sizes[i]->side);
        write_item(stream, "side_name", i, sizes[i]->size_name, NAME_WIDTH);
    }
}

static void write_series(FILE *stream, const series *const *shown, size_t count) {
    fprintf(stream, "array name[%zu]; array name_width[%zu]; ", count, count);
    fprintf(stream, "array style[%zu]; array is_textbook[%zu]\n", count, count);
    for (size_t s = 1; s <= count; s++) {
        const series *each = shown[s - 1];
        OWNED char *name =
            format_text("%s%s", each->name, each->is_cost_blind ? " (cost-blind)" : "");
        write_item(stream, "name", s - 1, name, NAME_WIDTH);
        fprintf(stream, "name_width[%zu] = %.0f; style[%zu] = %zu; is_textbook[%zu] = %d\n", s,
                fmin(text_width(name), NAME_WIDTH), s, each->style, s, each->is_textbook);
    }
}

/* Whether a failure starts a note: it does not repeat, or follow from, the one before it. */
static bool needs_note(const plot *chart, const mark *point) {
    if (!point->y.failed)
        return false;
    const bool follows_failure = point > chart->marks && point[-1].panel == point->panel &&
                                 point[-1].algorithm == point->algorithm && point[-1].y.failed;
    return !follows_failure || (point->y.failed->status != ROW_SKIPPED &&
                                point->y.failed->status != point[-1].y.failed->status);
}

static char *note_on(const plot *chart, const mark *point) {
    const result_row *row = point->y.failed;
    const mark *last = point;
    while (last + 1 < chart->marks + chart->mark_count && last[1].y.failed &&
           last[1].y.failed->status == row->status && !needs_note(chart, last + 1))
        last++;
    OWNED char *name = shortened(row->algorithm, NOTED_NAME_WIDTH);
    const char *status = row_status_names[row->status];
    if (!point->size)
        return format_text("%s: %s", name, status);
    return format_text("%s: %s at %s%s%s", name, status, point->size->size_name,
                       last == point ? "" : "–", last == point ? "" : last->size->size_name);
}

static void write_notes(FILE *stream, const plot *chart, int width) {
    OWNED size_t *counts = allocate(chart->panel_count, sizeof *counts);
    size_t lines = 0;
    for (const mark *each = chart->marks; each < chart->marks + chart->mark_count; each++)
        if (needs_note(chart, each) && ++counts[each->panel] > lines && lines < MOST_NOTES)
            lines++;
    fprintf(stream, "note_lines = %zu; array note[%zu]\n", lines, lines * chart->panel_count + 1);
    fputs("do for [i = 1:|note|] { note[i] = \"\" }\n", stream);
    OWNED size_t *written = allocate(chart->panel_count, sizeof *written);
    for (const mark *each = chart->marks; each < chart->marks + chart->mark_count; each++) {
        if (!needs_note(chart, each) || written[each->panel] == lines)
            continue;
        const size_t line = written[each->panel]++, left = counts[each->panel] - line;
        OWNED char *text = line + 1 == lines && left > 1
                               ? format_text("and %zu more failures", left)
                               : note_on(chart, each);
        write_item(stream, "note", each->panel * lines + line, text, width);
    }
}

static void write_mark(FILE *stream, const plot *chart, const mark *point) {
    fprintf(stream, has_place(chart, point) ? "%.9g " : "NaN ", point->x);
    if (point->y.failed)
        fprintf(stream, "NaN NaN NaN %d\n", (int)point->y.failed->status);
    else
        fprintf(stream, "%.6g %.6g %.6g %d\n", point->y.value, point->y.low, point->y.high,
                point->is_ringed ? -1 : 0);
}

/* Every series has a row in every panel, so that its index is the same in all. */
static void write_panels(FILE *stream, const plot *chart, const series *const *shown, size_t count,
                         int title_width) {
    const mark *next = chart->marks, *end = next + chart->mark_count;
    size_t most_points = 1;
    fprintf(stream, "array title[%zu]\n", chart->panel_count);
    for (size_t place = 0; place < chart->panel_count; place++) {
        write_item(stream, "title", place, chart->panels[place].title, title_width);
        fprintf(stream, "$panel%zu << END\n", place + 1);
        for (size_t i = 0; i < count; i++) {
            size_t points = 0;
            for (; next < end && next->panel == place && next->algorithm == shown[i];
                 next++, points++)
                write_mark(stream, chart, next);
            fputs(points ? "\n\n" : "NaN NaN NaN NaN 0\n\n\n", stream);
            most_points = points > most_points ? points : most_points;
        }
        fputs("END\n", stream);
    }
    fprintf(stream, "most_points = %zu\n", most_points);
}

void write_plot(FILE *stream, const run_data *run, plot *chart, const plot_words *words) {
    static const char *const layouts[] = {"lines", "points", "dots", "steps", "parameter"};
    fputs("# Data for a script in scripts/plots/; " REWRITE_WARNING "\n", stream);
    fprintf(stream, "layout = \"%s\"\nprint_width = %.0f\narray status_name[%d]\n",
            layouts[chart->layout], floor(words->width_mm * PIXELS_PER_MM), ROW_SKIPPED);
    for (size_t i = ROW_WRONG; i <= ROW_SKIPPED; i++)
        write_item(stream, "status_name", i - 1, row_status_names[i], NAME_WIDTH);
    write_string(stream, "reference", words->reference, NAME_WIDTH);
    write_string(stream, "bars", words->bars, LINE_WIDTH);
    write_footer(stream, run, words->moves);
    write_axes(stream, chart);
    write_sides(stream, chart);
    OWNED const series **shown = NULL;
    const size_t count = list_plot_series(chart, &shown);
    write_series(stream, shown, count);
    qsort(chart->marks, chart->mark_count, sizeof *chart->marks, by_panel_and_series);
    const bool is_print = words->width_mm > 0;
    const bool is_crowded =
        chart->layout != LAYOUT_PARAMETER && chart->panel_count > (is_print ? 1 : 2);
    write_notes(stream, chart, is_print && is_crowded ? NAME_WIDTH : NOTE_WIDTH);
    write_panels(stream, chart, shown, count,
                 !is_crowded ? NOTE_WIDTH
                 : is_print  ? PRINTED_TITLE_WIDTH
                             : NAME_WIDTH);
}
