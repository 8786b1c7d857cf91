/* One sample of one case: both builds time the same blocks, back to back, in one process. */
#pragma once

#include "compare/block.h"
#include "system/child.h"

/* The child process that duels are held in. */
typedef struct {
    child *self;
    gsl_rng *random;
    side *running; /* shared with the parent, which blames that side for a crash */
} arena;

/* Checks the algorithm's answers against the oracle's. */
bool qualify(const arena *place, const paired_case *of, const mb_algorithm *algorithm,
             fault *wrong);

/* Gives each side's time for a query. False, with *place->running to blame, if one of them fails or
 * is wrong. */
bool duel(const arena *place, const paired_case *of, const mb_algorithm *const *algorithms,
          double *query_ns, fault *wrong);
