/* Seeded work on a map that changes, made from queries on one that does not. */
#pragma once

#include "workload/query_set.h"
#include "workload/rng.h"

typedef enum {
    EDITS_NONE,
    EDITS_DOORS, /* before each query a square closes, and the oldest of ten opens again */
    EDITS_ROBOT  /* each query is a trip of a robot that learns the map as it goes */
} edit_pattern;

extern const char *const edit_pattern_names[]; /* ends with NULL */

enum { MOST_PLANS_A_TRIP = 200 };

/* Adds a map and steps that are made from the one map of `from` and its queries. */
void add_with_edits(query_set *set, const query_set *from, edit_pattern pattern, rng *random);
