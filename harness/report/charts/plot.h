/* A chart's points, and their form as data for the scripts. docs/reports.md describes that form. */
#pragma once

#include "report/data/run_data.h"

typedef enum {
    LAYOUT_LINES,
    LAYOUT_POINTS,
    LAYOUT_DOTS,     /* a named row for each algorithm, with no use for x */
    LAYOUT_STEPS,    /* y is a share, from 0 to 1 */
    LAYOUT_PARAMETER /* x is linear, and each panel has its own axes */
} plot_layout;

/* A y that is not positive has no place on a logarithmic axis, and leaves a gap. */
typedef struct {
    const series *algorithm;
    double x;
    interval y;
    const result_row *failed;  /* the row that is to blame for the lack of a y, or NULL */
    const workload_data *size; /* where x is its side; else NULL */
    bool is_ringed;
    size_t panel; /* set by add_mark */
} mark;

typedef struct {
    const char *title;
    const char *x_name; /* this and the next are for LAYOUT_PARAMETER */
    int y_choice;       /* among the script's units, from 0 */
} panel;

typedef struct {
    plot_layout layout;
    panel *panels;
    size_t panel_count;
    mark *marks;
    size_t mark_count;
} plot;

/* A new title opens the next panel. A mark with neither a value nor a failure is left out. */
void add_mark(plot *chart, const char *panel_title, mark point);

/* Thins the panels out evenly. */
void keep_panels(plot *chart, size_t most);

/* In the run's order. Returns how many; the caller frees the array. */
size_t list_plot_series(const plot *chart, const series ***shown);

/* What a script is told beside the points. */
typedef struct {
    double width_mm;       /* 0 for the screen */
    const char *reference; /* what speed-ups are over */
    const char *bars;      /* what the intervals cover */

} plot_words;

/* For a plot with marks, which it sorts. */
const char *chart_data(const run_data *run, plot *chart, const plot_words *words);
