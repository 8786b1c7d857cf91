/* A chart's points, and their form as data for the scripts. docs/reports.md describes that form. */
#pragma once

#include "report/survey.h"

typedef enum { LAYOUT_LINES, LAYOUT_POINTS, LAYOUT_DOTS } plot_layout;

/* What is not positive has no place on a logarithmic axis, and leaves a gap. */
typedef struct {
    double value, low, high;
    const result_row *failed; /* the row that is to blame for the lack of a value, or NULL */
} reading;

typedef struct {
    size_t entrant;
    double x;
    reading y;
    const trial *size; /* where x is its side; else NULL */
    size_t panel;      /* set by add_mark */
} mark;

typedef struct {
    plot_layout layout;
    const char **titles;
    size_t panel_count;
    mark *marks;
    size_t mark_count;
} plot;

/* A mark with neither a value nor a failure is left out. Panels come in the order first named. */
void add_mark(plot *chart, const char *panel_title, mark point);

/* For a plot with marks, which it sorts. The caller frees the text. */
char *plot_data(const survey *run, plot *chart);

void free_plot(plot *chart);
