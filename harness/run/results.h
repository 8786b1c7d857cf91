/* The tables of a run's folder. docs/results.md describes each column. */
#pragma once

#include "csv/table.h"
#include "statistics/interval.h"
#include "validate/kinds.h"
#include "workload/source.h"

extern const char *const status_names[6]; /* by run_status; ends with NULL */

/* What a row's interval covers: the clock alone, or the choice of queries or of mazes too. */
typedef enum { INTERVAL_CLOCK, INTERVAL_QUERIES, INTERVAL_MAZES } interval_scope;

typedef enum { GROUND_PLAIN, GROUND_TERRAIN } ground_kind;

/* What a row's note tells people, where a command must know it too. */
typedef enum {
    FLAG_NONE,
    FLAG_AT_ODDS,    /* a scenario states other lengths than the solvers find */
    FLAG_CROSS_CHECK /* the row is of a counter that failed where it was not timed, and so is not
                        planned */
} row_flag;

/* A row of results.csv. Text is never NULL, and a real that was not measured is NAN. */
typedef struct {
    const char *workload; /* unique in a run: "prim-65", "random:0.3-33x65", "den520d.map.scen" */
    uint64_t size, moves; /* 0 moves stand for any angle */
    const char *algorithm;
    run_status status;
    uint64_t queries;
    double time_ns, time_low_ns, time_high_ns; /* the mean over the queries, and a 95% interval */
    uint64_t passes;
    double prepare_ns, peak_bytes;
    double cost, optimal_cost; /* totals over the queries that have a path, or over all fields */
    double expanded;
    const char *count;  /* counters only: the total over the queries, or "N digits (R mod P)" */
    const char *family; /* "prim", "random:0.3"; empty for a file */
    workload_source source;
    uint64_t rows, cols;
    mb_kind kind;
    const char *textbook; /* the name of the algorithm's textbook form, or empty */
    uint64_t seed;
    const char *cpu, *isa, *host;
    const char *note; /* why the status is not ok, or a remark on the figures */

    double parameter; /* the family's */
    uint64_t mazes;
    interval_scope interval;
    ground_kind ground;
    double cold_ns; /* like time_ns, but from the first pass alone */
    double index_bytes;
    const char *traits;       /* names from trait_names, with spaces between */
    const char *origin;       /* "built-in", "plugin" or "solver" */
    const char *query_digest; /* equal for equal mazes and queries */

    mb_corners corners;
    double diagonal; /* NAN for the square root of 2 */
    query_ends ends;
    uint64_t edits, goals; /* in all; and of each field */
    double grid_cost;      /* with any-angle moves: what optimal_cost would be with 8 */
    double pipe_ns;        /* the part of time_ns that a program's pipe takes */
    row_flag flag;

    /* The rest are no columns. */
    size_t line;             /* in the file that it was read from */
    bool holds_for_any_seed; /* its interval allows for the mazes that other seeds would make */

    /* Its details, which are the lines that it has in the other tables. */
    struct query_row *query_rows; /* all of them in order, or none */
    struct length_row *length_rows;
    struct sample_row *sample_rows;
    size_t query_row_count, length_row_count, sample_row_count;
} result_row;

typedef struct {
    result_row *rows;
    size_t count;
    int format; /* that the table's columns show */
} results;

/* In format 2, a query too short to time alone was given its share of a batch's time. */
typedef enum { TIMED_ALONE, TIMED_IN_BATCH } timing_method;

/* A row of queries.csv. Only a result that is ok has them, in the order of `query`. */
typedef struct query_row {
    const char *workload, *algorithm;
    uint64_t query, maze; /* from 0 within the workload; the same for every algorithm */
    uint64_t seed;        /* with which `generate` makes the maze */
    uint64_t start_row, start_col, goal_row, goal_col;
    double time_ns;
    timing_method timed;
    double cost, optimal_cost; /* NAN without a path, and for a counter */
    uint64_t expanded;
    double edit_ns; /* the part of time_ns that went into edits; NAN on a map that never changes */
} query_row;

/* A row of lengths.csv: the time for a scenario's queries of about one path length. */
typedef struct length_row {
    const char *workload, *algorithm;
    double optimal_cost; /* the mean over these queries */
    uint64_t queries;
    double time_ns;
} length_row;

/* A row of samples.csv: one timed pass, which went through the queries `repeats` times. */
typedef struct sample_row {
    const char *workload, *algorithm;
    uint64_t pass, repeats, queries, elapsed_ns;
} sample_row;

extern const table_layout result_layout, query_layout, length_layout, sample_layout;

static inline interval row_time(const result_row *row) {
    return (interval){row->time_ns, row->time_low_ns, row->time_high_ns};
}

static inline movement_rule row_rule(const result_row *row) {
    return (movement_rule){
        row->moves ? (int)row->moves : MB_ANY_ANGLE, row->corners,
        diagonal_of(row->diagonal >= 1 && row->diagonal <= 2 ? row->diagonal : NAN)};
}

static inline const problem_kind *row_kind(const result_row *row) {
    return kind_of((problem){row->kind, row_rule(row)});
}

/* The row's mb_trait values. */
unsigned row_traits(const result_row *row);

/* Whether the pipe is enough of a time to be pointed out beside it. */
static inline bool is_much_pipe(const result_row *row) {
    return row->pipe_ns >= row->time_ns / 10;
}

/* Spreadsheets keep 15 digits of a count and write the rest as an exponent. Fails for a table in
 * which one has, and ends the message with `way_out`. */
bool check_counts(const char *path, const results *table, const char *way_out);

/* The rows in the order of their workloads' and algorithms' names. */
typedef struct {
    result_row **sorted, *latest;
    size_t count;
} result_index;

result_index index_results(const results *table);

/* With NULL for the algorithm, any row of the workload. NULL if there is none. */
result_row *find_result(result_index *index, const char *workload, const char *algorithm);

/* `path` is a run's folder or a CSV file, which a spreadsheet may have saved again. */
bool read_results(const char *path, results *rows);

/* A run's results without the columns that depend on the machine. */
bool print_baseline(FILE *stream, const char *path);
