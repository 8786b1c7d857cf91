/* Judges answers. Nothing here shares logic with the algorithms under test. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdio.h>

typedef struct {
    const mb_grid *grid;
    int moves;
    mb_cell start, goal;
} question;

/* What is kept of an answer: small, and enough to compare it with another. */
typedef struct {
    bool found;                  /* a path, or a count above 0 */
    uint32_t straight, diagonal; /* a path's moves, which give its exact cost */
    uint64_t fingerprint;        /* a hash of a path's moves, or a count modulo COUNT_PRIME */
    double magnitude;            /* the binary logarithm of a count above 0 */
    uint64_t expanded;
} finding;

#define COUNT_PRIME UINT64_C(4611686018427387847) /* 2^62 - 57 */

typedef struct {
    char text[200]; /* completes "NAME ...": "walks into the wall at 3,4" */
} fault;

/* `return blame(wrong, ...)` fills in the fault and is false. */
#define blame(wrong, ...) (snprintf((wrong)->text, sizeof(wrong)->text, __VA_ARGS__), false)

double finding_cost(const finding *found);

/* Checks an answer by itself (its status; a path's ends, moves and stated cost) and sums it up. */
bool inspect_answer(const question *asked, mb_kind kind, mb_status status, const mb_answer *answer,
                    finding *found, fault *wrong);

/* Checks a finding against the one that the algorithm's oracle gave (see oracle.h). */
bool agrees_with_oracle(const mb_algorithm *algorithm, const finding *found, const finding *truth,
                        fault *wrong);
