/* Draws a run's charts. */
#pragma once

#include "report/charts/kinds.h"
#include "report/files.h"

typedef struct {
    const char *name; /* "time", "time-files" */
    const char *caption;
    chart_place place;
    const char *script, *data; /* for gnuplot */
    series_list series;        /* in the order of the data */
    const report_file *svg;    /* NULL if it could not be drawn */
} drawn_chart;

typedef struct {
    drawn_chart *of;
    size_t count;
} chart_list;

/* Adds each chart's data and pictures to the files. After a failure, the list still has the charts
 * that were drawn. */
bool draw_charts(const run_data *run, const report_options *options, report_file **files,
                 chart_list *charts);
