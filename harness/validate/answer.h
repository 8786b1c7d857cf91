/* Judges answers: which moves are legal, and what they cost. Nothing here shares logic with the
 * algorithms under test. */
#pragma once

#include "workload/query_set.h"

#include <stdio.h>

/* What is kept of an answer: small, and enough to compare it with another. */
typedef struct {
    bool found; /* a path, or a count above 0 */
    /* A path's exact cost: that of the cells which its straight and its diagonal moves enter. */
    uint64_t straight, diagonal;
    uint64_t fingerprint; /* a hash of a path's moves, or a count modulo COUNT_PRIME */
    double magnitude;     /* the binary logarithm of a count above 0 */
    uint64_t expanded;
} answer_summary;

#define COUNT_PRIME UINT64_C(4611686018427387847) /* 2^62 - 57 */

typedef struct {
    char text[320]; /* completes "NAME ...": "walks into the wall at 3,4" */
} fault;

/* `return blame(wrong, ...)` fills in the fault and is false. */
#define blame(wrong, ...) (snprintf((wrong)->text, sizeof(wrong)->text, __VA_ARGS__), false)

double path_cost(const answer_summary *path);

/* Checks the answer to a query by itself (its status; a path's ends and moves) and sums
 * it up. */
bool inspect_answer(const mb_grid *map, int moves, query asked, mb_kind kind, mb_status status,
                    const mb_answer *answer, answer_summary *summary, fault *wrong);

/* For a path that has passed the above. A search that takes no costs knows only its length. */
bool states_its_cost(const mb_algorithm *search, const mb_answer *answer,
                     const answer_summary *path, fault *wrong);

/* Checks an answer against the one that the algorithm's oracle gave (see oracle.h). */
bool agrees_with_oracle(const mb_algorithm *algorithm, const query_set *set,
                        const answer_summary *summary, const answer_summary *truth, fault *wrong);
