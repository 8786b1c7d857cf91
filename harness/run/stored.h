/* A run as it is read from its folder, or from a table that stands alone. One of an earlier format
 * is upgraded here, so that no other code need know its format. */
#pragma once

#include "run/results.h"
#include "statistics/ratio.h"

#include <jansson.h>

typedef struct {
    const char *folder; /* NULL for a table that stands alone */
    json_t *record;     /* NULL if there is none; the caller drops the reference */
    results table;
    int timing_rule;    /* times compare only between runs in which this is equal */
    const char *caveat; /* on what the upgrade had to assume, or NULL */
} stored_run;

/* The folder of the run that `path` is, or is the results.csv of. NULL for a table that stands
 * alone. */
const char *run_folder_of(const char *path);

/* `path` is a folder or a CSV file, which a spreadsheet may have saved again. */
bool open_run(const char *path, stored_run *run);

/* Gives each row its own of queries.csv and lengths.csv. Either file may be absent. */
bool read_details(stored_run *run);

/* The time of one row over that of another that asked the same. They are paired maze by maze, or on
 * one map query by query, if they have their details. */
time_ratio compare_times(const result_row *above, const result_row *below);

/* Fills in the columns that the row's format lacked. */
void upgrade_row(result_row *row, int format);
