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

typedef struct {
    const series *algorithm;
    double x;
    interval y;
    const result_row *failed; /* the row that is to blame for the lack of a y, or NULL */
    const char *x_name;       /* "33×65", where x is a workload's place; else NULL */
    bool is_ringed;
} mark;

typedef struct {
    plot_layout layout;
    const char *title;
    const char *parameter; /* this and the next are for LAYOUT_PARAMETER */
    int y_unit;            /* among those that the script lists, from 1 */
    mark *marks;           /* by series, and then from left to right */
    size_t count;
} panel;

/* A figure that no axis can hold, such as 0 on a logarithmic one, leaves a gap. */
void add_mark(panel *into, mark point);

typedef struct {
    panel *panels; /* each with marks, and all of one layout */
    size_t count;
    double width_mm;  /* 0 for the screen */
    const char *bars; /* what the intervals cover */
} plot;

/* Those that have marks, in the run's order, which is that of the data. */
series_list plotted_series(const run_data *run, const plot *chart);

/* What the speed-ups are over: the baseline's name, or "the textbook form". */
const char *reference_name(const run_data *run);

const char *chart_data(const run_data *run, const plot *chart);
