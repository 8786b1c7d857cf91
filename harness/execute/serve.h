/* The inside of a worker process. */
#pragma once

#include "execute/external.h"
#include "execute/stopwatch.h"

#include <gmp.h>

typedef struct {
    const solver *solvers;
    size_t count;
    worker *owner;
} worker_setup;

typedef struct {
    bool is_prepared;
    int32_t shift;
    mb_grid grid; /* the set's own, unless it is shifted */
    mb_grid lent; /* the same, without costs for a solver that takes none */
    void *state;
} prepared_map;

/* A solver whose code is at hand, with what it has done on the worker's set. */
typedef struct {
    const mb_algorithm *algorithm;
    external_solver *external; /* NULL for code in this process */
    stopwatch watch;
    prepared_map *maps;
    mpz_t total; /* of a counter's answers, on all sets so far */
} loaded_solver;

typedef struct {
    child *process;
    const worker_options *options;
    worker_result *result;
    query_set set;

    uint64_t *digests; /* of the maps as they came */
} worker_context;

/* The body of the process, for child_start. */
void serve(child *process, void *setup);

/* Records the solver's failure and ends the process, whose memory may be damaged. */
__attribute__((format(printf, 3, 4))) _Noreturn void
give_up(const worker_context *self, row_status status, const char *format, ...);
