/* In a worker: the only code that calls a solver. */
#pragma once

#include "execute/external.h"
#include "execute/relay.h"
#include "execute/stopwatch.h"

#include <gmp.h>

typedef struct {
    bool is_prepared;
    int32_t shift;
    bool is_copy; /* as a map must be that is shifted or edited */
    mb_grid grid;
    mb_grid lent; /* the same, with the rule, and without costs for a solver that takes none */
    uint32_t next_edit;
    void *state;
    size_t last_step; /* on this map, in the batch in hand */
} prepared_map;

/* A solver whose code is at hand, with what it has done on the worker's set. */
typedef struct {
    const mb_algorithm *algorithm;
    external_solver *external; /* NULL for code in this process */
    stopwatch watch;
    prepared_map *maps;
    mpz_t total; /* of a counter's answers, on all sets so far */
} loaded_solver;

/* Returns only if the solver does nothing wrong. */
batch_result answer_batch(const worker_context *self, loaded_solver *loaded, batch asked);

/* Accepts a map that is not prepared. */
void release_map(const worker_context *self, loaded_solver *loaded, size_t map);
