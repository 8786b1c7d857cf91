/* Takes a solver through the exercises. */
#pragma once

#include "check/exercises.h"
#include "check/shrink.h"

/* The checker's `most_queries` must be at least this, and twice the length of a given set. */
enum { MOST_EXERCISE_QUERIES = 1 << 18 };

typedef struct {
    exercise_choice choice;
    bool only_terrain;
    double seconds;        /* exercises are left out to end in about this time; 0 to ask them all */
    unsigned dropped_ends; /* the sorts that are not asked, as bits `1 << ends_sort` */

    /* Hears of each fault, with much of what the process was asked before it, and says
     * whether to go on. If it is NULL, the first fault ends the run. */
    bool (*on_fault)(void *context, counterexample *found);
    void *context;
} exercise_plan;

typedef struct {
    worker_state result;     /* without `on_fault`: the fault that ended the run, if any */
    query_set failing;       /* the exercise with that fault */
    unsigned failed_ends;    /* the sorts of ends that had any fault, as bits */
    uint64_t mazes, queries; /* how many were put */
    const char *left_out;    /* "6 of 7 long mazes, ...", or NULL */
    const char *refusal;     /* why the solver last refused a map, or NULL */
} exercise_outcome;

/* The caller clears `failing`. */
void run_exercises(checker *tester, const exercise_plan *plan, exercise_outcome *outcome);
