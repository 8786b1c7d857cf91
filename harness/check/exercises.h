/* What `check` asks: stages of numbered exercises, small ones first. An exercise is a query set with
 * one map. */
#pragma once

#include "validate/kinds.h"
#include "workload/rng.h"

/* All that an exercise depends on, beside its place. */
typedef struct {
    uint64_t seed;
    bool thorough; /* all ends on every 4x4 grid, and ten times the random exercises */
    problem asked;
} exercise_choice;

/* An exercise in the making. */
typedef struct {
    query_set set;
    rng random;
    const exercise_choice *choice;
} exercise_draft;

typedef struct {
    const char *name; /* of its exercises: "tiny grids" */
    void (*make)(exercise_draft *draft, size_t index);
    size_t count, thorough_count;
    bool is_terrain;
} stage;

/* Ends with a NULL name. */
extern const stage stages[];

query_set make_exercise(const exercise_choice *choice, const stage *part, size_t index);

/* Adds queries to a map from elsewhere. */
void add_assorted_queries(const exercise_choice *choice, query_set *set);
