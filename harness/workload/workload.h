/* A family at one size, a maze file or a scenario. Each gives its queries as a series of query
 * sets that are small enough to hold in memory. */
#pragma once

#include "formats/scenario.h"
#include "run/results.h"
#include "workload/query_set.h"

#include <jansson.h>

/* How a workload's queries are chosen. */
typedef struct {
    int moves;
    uint64_t seed;
    uint64_t queries; /* random ones for each map, or taken evenly from a scenario; 0 for its own */
    bool wants_corners; /* as the ends of a map that has none, in place of random ones */
    maze_hints hints;   /* with --start and --goal */
} query_choice;

typedef struct {
    char *name; /* "prim", "random:0.3" */
    const mb_family *family;
    mb_recipe recipe; /* only its parameter */
} family_choice;

typedef struct {
    char *name;
    workload_source source;
    query_choice choice;
    int32_t rows, cols;
    bool has_costs;
    size_t maze_count; /* at most, since equal mazes count once */
    bool is_sampled;   /* its queries are a sample of those that could be asked */

    bool lacks_ends; /* and so has random queries that nobody asked for */

    const family_choice *family; /* NULL for a file */
    mb_recipe recipe;

    query_set file;
    char *map_path;
    maze reading;           /* how the file's cells are counted; its grid is in `file` */
    scenario_query *stated; /* a scenario's line for each query */
} workload;

/* Free a workload on failure too. */
bool family_workload(const family_choice *family, mb_recipe size, size_t maze_count,
                     const query_choice *choice, workload *made);
bool file_workload(const char *path, const char *name, const query_choice *choice, workload *made);
void free_workload(workload *work);

/* A file's own name, or its path where another of the files has that name too. Free it. */
char *name_file_workload(char *const *files, size_t count, const char *path);

/* The most queries that a map gets. */
size_t queries_a_map(const workload *work);

/* Zeroed to start with. */
typedef struct {
    size_t mazes_made;
    uint64_t *seeds; /* of the distinct mazes so far */
    size_t map_count;
    json_t *digests; /* of the same, as a set */
} workload_cursor;

/* No set is larger, in queries. */
size_t largest_set(const workload *work);

/* Replaces `set` with the next one, which is empty after the last. */
bool next_query_set(const workload *work, workload_cursor *cursor, query_set *set);
void close_cursor(workload_cursor *cursor);
