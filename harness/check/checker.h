/* Puts query sets to a solver and judges every answer. A built-in algorithm answers at each
 * instruction-set level that the CPU runs, and the levels must agree exactly. So must a state that
 * is updated and one that is prepared anew. */
#pragma once

#include "judge/judge.h"

enum { MOST_LEVELS = MB_ISA_AVX512 + 1, PREPROCESSING_SECONDS = 600 };

typedef struct {
    solver tested;
    double timeout;      /* seconds for one query */
    size_t most_queries; /* in a set */

    /* The rest starts zeroed. Workers are started when needed. */
    worker levels[MOST_LEVELS];  /* by mb_isa */
    mb_algorithm without_update; /* a built-in one, which is then prepared anew after each edit */
    worker anew;
    judge referee;
} checker;

/* Stops at the first fault. Ends the program if the oracle fails. */
worker_state check_queries(checker *self, const query_set *set);

/* After a check that passed. */
const answer_summary *checked_answer(const checker *self, size_t index);

/* The last of what the solver has printed since it was started. */
const char *printed_by_solver(const checker *self);

/* So that the next set meets a new process. */
void restart_solver(checker *self);
void close_checker(checker *self);
