/* A run's tables, kept in step on disk. */
#pragma once

#include "run/results.h"

#include <jansson.h>

/* In the order written: a workload's results stand only once the rest of it does. */
typedef enum { TABLE_SAMPLES, TABLE_LENGTHS, TABLE_QUERIES, TABLE_RESULTS, TABLE_COUNT } table_name;

typedef struct {
    csv_table of[TABLE_COUNT];
} run_tables;

void add_row(run_tables *tables, table_name name, const void *row);

void free_tables(run_tables *tables);

static inline results results_of(const run_tables *tables) {
    return (results){.rows = tables->of[TABLE_RESULTS].rows,
                     .count = tables->of[TABLE_RESULTS].count};
}

/* Reads the workloads that have all the rows that the record's plan gives them, and adds their
 * names to the object `finished`. Refuses rows that are not of the record's run, or that lack their
 * samples or queries. Free the tables on failure too. */
bool read_finished(const char *folder, const json_t *record, run_tables *tables, json_t *finished);

/* Cuts off a line that a kill left half written. Refuses files that another program saved, as
 * rows could not be added to them. */
bool mend_tables(const char *folder);

/* Replaces the files. */
bool write_tables(const char *folder, const run_tables *tables);

/* Adds the rows to the files and waits for the disk. A failed write is taken back. */
bool append_tables(const char *folder, const run_tables *tables);

/* Into the order of the record's plan, keeping the order within a workload. */
void sort_tables(const json_t *record, run_tables *tables);
