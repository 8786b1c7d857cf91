/* A run as it is read from its folder, or from a table that stands alone. One of an earlier format
 * is upgraded here, so that no other code need know its format. */
#pragma once

#include "run/results.h"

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

/* For a run that has only its folder and record: reads the workloads that have all the rows that
 * the record's plan gives them, with all details. Refuses rows that are not of the record's run, or
 * that lack details. */
bool read_finished(stored_run *run);
