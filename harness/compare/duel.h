/* One sample of one case: both builds time the same blocks, back to back, in one process. */
#pragma once

#include "compare/block.h"
#include "system/child.h"

typedef struct {
    double log_ratio;
    double query_ns[SIDE_COUNT];
} duel_result;

/* The child process that duels are held in. */
typedef struct {
    child *self;
    gsl_rng *random;
    side *running; /* shared with the parent, which blames that side for a crash */
} arena;

/* Times of one block; `first` ran first. */
typedef struct {
    side first;
    block_time times[SIDE_COUNT];
} block_pair;

/* Checks the algorithm's answers against the oracle's. */
bool qualify(const arena *place, const paired_case *of, const mb_algorithm *algorithm,
             fault *wrong);

/* False, with *place->running to blame, if an algorithm fails or the two disagree. */
bool duel(const arena *place, const paired_case *of, const mb_algorithm *const *algorithms,
          duel_result *result, fault *wrong);

/* log(new time ÷ old time) from pairs in both orders. */
double pairs_log_ratio(const block_pair *pairs, size_t count);
