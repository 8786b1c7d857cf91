/* Draws a run's charts. */
#pragma once

#include "report/data/run_data.h"
#include "report/files.h"

typedef struct {
    const char *name; /* "time", "time-files" */
    const char *caption;
    const char *script, *data; /* for gnuplot */
    const report_file *svg;    /* NULL if it could not be drawn */
    double width_mm;           /* 0 for the screen */
    bool lacks_panels, is_detail;
    const series **series; /* in the order of the data */
    size_t series_count;
} drawn_chart;

/* The first is the one to open the report with. */
typedef struct {
    drawn_chart *of;
    size_t count;
} chart_list;

/* Adds each chart's data and pictures to the files. After a failure, the list still has the charts
 * that were drawn. */
bool draw_charts(const run_data *run, const report_options *options, report_file **files,
                 chart_list *charts);
