/* Charts and pages, made from a run's folder alone. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool pdf, png; /* beside the SVG */
} report_formats;

/* Writes report.html, summary.md and charts/ into the folder. */
bool write_report(const char *folder, report_formats formats);
