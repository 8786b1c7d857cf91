/* The tables of a run's folder. docs/results.md describes each column. */
#pragma once

#include "csv/table.h"

#include <stdint.h>

typedef enum { ROW_OK, ROW_WRONG, ROW_CRASHED, ROW_TIMEOUT, ROW_SKIPPED } row_status;
extern const char *const row_status_names[6]; /* ends with NULL */

typedef enum { SOURCE_FAMILY, SOURCE_MAZE, SOURCE_SCENARIO } workload_source;

extern const char *const kind_names[4]; /* by mb_kind */

/* Two processes that run the same code differ by up to this share, through where their memory lies
 * and what else the machine is doing. No number of mazes averages that out, so every interval of a
 * time allows for it. */
#define PROCESS_MARGIN 0.10

/* What a row's interval covers: the clock alone, or the choice of queries or of mazes too. */
typedef enum { INTERVAL_CLOCK, INTERVAL_QUERIES, INTERVAL_MAZES } interval_scope;

typedef enum { GROUND_PLAIN, GROUND_TERRAIN } ground_kind;

/* A row of results.csv. Text is never NULL, and a real that was not measured is NAN. */
typedef struct {
    char *workload; /* unique in a run: "prim-65", "random:0.3-33x65", "den520d.map.scen" */
    uint64_t size, moves;
    char *algorithm;
    row_status status;
    uint64_t queries;
    double time_ns, time_low_ns, time_high_ns; /* the mean over the queries, and a 95% interval */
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
    char *note; /* why the status is not ok, or a remark on the figures */

    /* Format 1 lacks the rest. */
    double parameter; /* the family's */
    uint64_t mazes;
    interval_scope interval;
    ground_kind ground;
    double cold_ns; /* like time_ns, but from the first pass alone */
    double index_bytes;
    char *traits;       /* names from trait_names, with spaces between */
    char *origin;       /* "built-in", "plugin" or "solver" */
    char *query_digest; /* equal for equal mazes and queries */

    double pipe_ns; /* from format 3: the part of time_ns that a program's pipe takes */
} result_row;

typedef struct {
    result_row *rows;
    size_t count;
    int format; /* of the run that the table is from; each has its own rule for time */
} results;

/* In format 2, a query too short to time alone was given its share of a batch's time. */
typedef enum { TIMED_ALONE, TIMED_IN_BATCH } timing_method;

/* A row of queries.csv. Only a result that is ok has them, in the order of `query`. */
typedef struct {
    char *workload, *algorithm;
    uint64_t query, maze; /* from 0 within the workload; the same for every algorithm */
    uint64_t seed;        /* with which `generate` makes the maze */
    uint64_t start_row, start_col, goal_row, goal_col;
    double time_ns;
    timing_method timed;
    double cost, optimal_cost; /* NAN without a path, and for a counter */
    uint64_t expanded;
} query_row;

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

extern const table_layout result_layout, query_layout, length_layout, sample_layout;

/* For each bit of an mb_trait, from the lowest; ends with NULL. */
extern const char *const trait_names[8];

/* The row's mb_trait values; 0 where a format 1 run did not record them. */
unsigned row_traits(const result_row *row);

/* The names of these traits, for the caller to free. */
char *traits_text(unsigned traits);

/* Starts the note of a counter that failed where it was only cross-checked. A run's plan does not
 * count such a row. */
#define CROSS_CHECK_NOTE "in a cross-check, "

/* Whether the pipe is enough of a time to be pointed out beside it. */
static inline bool is_much_pipe(const result_row *row) {
    return row->pipe_ns >= row->time_ns / 10;
}

/* Spreadsheets keep 15 digits of a count and write the rest as an exponent. */
bool count_was_rounded(const char *count);

/* `path` is a run's folder or a CSV file, which a spreadsheet may have saved again. */
bool read_results(const char *path, results *rows);
void free_results(results *rows);

/* A run without scenarios gives an empty table. */
bool read_lengths(const char *folder, lengths *rows);
void free_lengths(lengths *rows);

/* A run's results without the columns that depend on the machine. */
bool print_baseline(FILE *stream, const char *path);
