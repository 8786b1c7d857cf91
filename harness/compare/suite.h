/* What a paired comparison times: each algorithm of a build on a few kinds of maze. */
#pragma once

#include "compare/builds.h"

/* The default thresholds: for builds at many code placements, and for one link of each. */
#define PLACED_THRESHOLD 0.015
#define UNPLACED_THRESHOLD 0.05

/* Comma-separated lists; NULL for the defaults. */
typedef struct {
    const char *algorithms, *families, *sizes;
} suite_choice;

/* Enough different mazes that a branch predictor cannot learn them. */
typedef struct {
    char *name; /* "prim-65" */
    mb_grid *grids;
    size_t count;
} maze_pool;

typedef struct {
    const build_entry *entry;
    int moves;
    const maze_pool *pool;
    bool times_preparation; /* in place of the queries */
} paired_case;

typedef struct {
    maze_pool **pools;
    size_t pool_count;
    paired_case *cases;
    size_t count;
} paired_suite;

/* The build outlives the suite. Free it on failure too. */
bool make_paired_suite(const build *subject, suite_choice choice, paired_suite *suite);
void free_paired_suite(paired_suite *suite);

bool is_chosen(suite_choice choice, const char *algorithm);

/* "astar/8 rooms-129", for the caller to free. */
char *paired_case_name(const paired_case *named);

/* Preparation gets a wider threshold than the queries. */
double case_threshold(const paired_case *judged, double query_threshold);

/* Whether the build has the case's algorithm, of that kind and for those moves. */
bool can_play(const build *player, const paired_case *played);
