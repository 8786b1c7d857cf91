/* A round is one fresh process, at one code placement, that works through a list of cases. */
#pragma once

#include "compare/duel.h"

typedef struct {
    const paired_case *of;
    bool has_failed;
    side culprit;
    fault wrong; /* completes "the culprit ...": "was killed by signal 11" */
    double query_ns[SIDE_COUNT];
} bout;

typedef struct {
    const build *builds; /* OLD and NEW */
    size_t number;       /* chooses the placement */
    bool only_checks;    /* qualify both builds in place of a duel */
    double timeout;      /* seconds that a block may take */
    int64_t deadline_ns; /* no duel starts after this */
} round_plan;

/* Fills in the bouts, and lowers `count` if the deadline cut them short. A crash or a hang costs
 * only its own bout. */
bool run_round(const round_plan *plan, bout *bouts, size_t *count);
