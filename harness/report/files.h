/* A report's files, which are made in memory and then saved together.
 *
 * charts/written.txt has the name and digest of each file that a report wrote. No other file is
 * ever replaced or deleted, nor one that has been edited since. Where a run's own folder lacks that
 * list, the files that are in the way are copied aside first. */
#pragma once

#include "text/stream.h"

#include <stdbool.h>
#include <stdio.h>

/* The first line of a chart's data and of a LaTeX file ends with this. */
#define REWRITE_WARNING "'mazebench report' rewrites it."

typedef struct report_file {
    const char *name; /* within the report's folder */
    text_buffer content;
    FILE *stream; /* NULL once finished */
    struct report_file *next;
} report_file;

/* Adds a file to the list, open for writing. */
report_file *add_report_file(report_file **files, const char *name);

/* Closes the stream, after which the content may be read. */
void finish_report_file(report_file *file);

/* Saves finished files, and removes those of an earlier report that they outdate. If any name is
 * taken by a user's file, it changes nothing. */
bool save_report_files(const char *folder, const report_file *files);
