/* Which charts a run has, and what each shows. */
#pragma once

#include "report/report.h"
#include "report/survey.h"

typedef struct {
    char *path; /* of the SVG, within the run's folder */
    const char *caption;
} drawn_chart;

typedef struct {
    drawn_chart *list;
    size_t count;
} gallery;

/* Writes each chart's data into charts/ and draws it. After a failure, `drawn` still lists the
 * charts before it; the caller frees it either way. */
bool draw_charts(const survey *run, report_formats formats, gallery *drawn);
void free_gallery(gallery *drawn);
