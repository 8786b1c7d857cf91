/* Takes a solver through the exercises, as far as its first fault. */
#pragma once

#include "check/exercises.h"
#include "check/checker.h"

/* The checker's `most_queries` must be at least this. */
enum { MOST_EXERCISE_QUERIES = 1 << 17 };

typedef struct {
    exercise_choice choice;
    bool only_terrain;
    double seconds; /* exercises are left out evenly, to end in about this time; 0 to ask them all */
} exercise_plan;

typedef struct {
    worker_state result;
    query_set failing;       /* the exercise at fault, up to its failing query */
    uint64_t mazes, queries; /* how many were put */
    const char *left_out;          /* "6 of 7 long mazes, ...", or NULL */
} exercise_outcome;

/* The caller clears `failing`. */
void run_exercises(checker *tester, const exercise_plan *plan, exercise_outcome *outcome);

