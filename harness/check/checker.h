/* Puts query sets to a solver and judges every answer. */
#pragma once

#include "judge/judge.h"

/* A built-in algorithm's twins must answer exactly as it does. They are its copies for the other
 * instruction sets, numbered by mb_isa, and itself prepared anew after each edit. */
enum { PREPARED_ANEW = MB_ISA_AVX512 + 1, TWIN_COUNT };

enum { PREPROCESSING_SECONDS = 600 };

typedef struct {
    solver tested;
    double timeout;      /* seconds for one query */
    size_t most_queries; /* in a set */

    /* The rest starts zeroed. Workers are started when needed. */
    worker levels[TWIN_COUNT]; /* the twins, with the solver itself at the default level */
    judge referee;
} checker;

static inline worker *own_worker(checker *self) {
    return &self->levels[mb_default_isa()];
}

/* Stops at the first fault. Ends the program if the oracle fails. */
worker_state check_queries(checker *self, const query_set *set);

/* After a check that passed. */
const answer_summary *checked_answer(const checker *self, size_t index);

/* So that the next set meets a new process. */
void restart_solver(checker *self);
void close_checker(checker *self);
