/* A family at one size, a maze file or a scenario. */
#pragma once

#include "formats/scenario.h"
#include "workload/edits.h"
#include "workload/source.h"

/* How a workload's queries are chosen. */
typedef struct {
    movement_rule rule;
    uint64_t seed;
    uint64_t queries; /* random ones for each map, or taken evenly from a scenario; 0 for its own */
    uint64_t scenario_queries; /* in its place for a scenario, unless 0 */
    double unreachable;        /* the share of random queries that have no path */
    edit_pattern edits;
    uint64_t goals;     /* seeded ones for each field; 0 for the query's own */
    bool wants_corners; /* as the ends of a map that has none, in place of random ones */
    maze_hints hints;   /* with --start and --goal */
} query_choice;

typedef struct {
    const char *name; /* "prim", "random:0.3" */
    const mb_family *family;
    mb_recipe recipe; /* only its parameter */
} family_choice;

typedef struct workload {
    const char *name;
    workload_source source;
    query_ends ends;
    query_choice choice;
    int32_t rows, cols;
    bool has_costs;
    size_t maze_count; /* at most, since equal mazes count once */
    bool is_sampled;   /* its queries are a sample of those that could be asked */
    bool lacks_ends;   /* and so has random queries that nobody asked for */

    const family_choice *family; /* NULL for a file */
    mb_recipe recipe;

    query_set file;
    const char *map_path;
    maze reading;           /* how the file's cells are counted; its grid is in `file` */
    scenario_query *stated; /* a scenario's line for each query */
} workload;

bool family_workload(const family_choice *family, mb_recipe size, size_t maze_count,
                     const query_choice *choice, workload *made);
bool file_workload(const char *path, const char *name, const query_choice *choice, workload *made);

/* Paths in a maze with thin walls go from room to room, so it takes only the usual rules. */
bool require_rule_fits(const char *path, const maze *found, movement_rule rule);

bool has_given_end(const maze_hints *hints);

/* Whether the choice makes random queries in the place of a map's own ends, and how many. */
uint64_t random_query_count(const query_choice *choice);

/* The most queries that a map gets. */
size_t queries_a_map(const workload *work);
