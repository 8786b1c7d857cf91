/* The tables of a run's folder. docs/results.md describes each column. */
#pragma once

#include "formats/table.h"

#include <stdint.h>

typedef enum { ROW_OK, ROW_WRONG, ROW_CRASHED, ROW_TIMEOUT, ROW_SKIPPED } row_status;
extern const char *const row_status_names[6]; /* ends with NULL */

typedef enum { SOURCE_FAMILY, SOURCE_MAZE, SOURCE_SCENARIO } workload_source;

extern const char *const kind_names[4]; /* by mb_kind */

/* A row of results.csv. Text is never NULL, and a real that was not measured is NAN. */
typedef struct {
    char *workload; /* unique in a run: "prim-65", "random:0.3-33x65", "den520d.map.scen" */
    uint64_t size, moves;
    char *algorithm;
    row_status status;
    uint64_t queries;
    double time_ns, time_low_ns, time_high_ns; /* the median and its 95% interval */
    uint64_t passes;
    double prepare_ns, peak_bytes;
    double cost, optimal_cost; /* searches only: totals over the queries that have a path */
    double expanded;
    char *count;  /* counters only: the total over the queries, or "N digits (R mod P)" */
    char *family; /* "prim", "random:0.3"; empty for a file */
    workload_source source;
    uint64_t rows, cols;
    char *kind;     /* "search", "catalan", "monotone" or "shortest" */
    char *textbook; /* the name of the algorithm's textbook form, or empty */
    uint64_t seed;
    char *cpu, *isa, *host;
    char *note; /* why the status is not ok */
} result_row;

typedef struct {
    result_row *rows;
    size_t count;
} results;

/* A row of lengths.csv: the time for a scenario's queries of about one path length. */
typedef struct {
    char *workload, *algorithm;
    double optimal_cost; /* the mean over these queries */
    uint64_t queries;
    double time_ns;
} length_row;

typedef struct {
    length_row *rows;
    size_t count;
} lengths;

/* A row of samples.csv: one timed pass, which went through the queries `repeats` times. */
typedef struct {
    char *workload, *algorithm;
    uint64_t pass, repeats, queries, elapsed_ns;
} sample_row;

extern const table_layout result_layout, length_layout, sample_layout;

/* Spreadsheets keep 15 digits of a count and write the rest as an exponent. */
bool count_was_rounded(const char *count);

/* `path` is a run's folder or a CSV file, which a spreadsheet may have saved again. */
bool read_results(const char *path, results *rows);
void free_results(results *rows);

/* A run without scenarios gives an empty table. */
bool read_lengths(const char *folder, lengths *rows);
void free_lengths(lengths *rows);
