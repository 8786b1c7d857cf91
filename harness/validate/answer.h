/* What becomes of an answer: a summary if it is sound, or else a fault. */
#pragma once

#include "workload/rule.h"

#include <math.h>
#include <stdio.h>

/* Small, and enough to compare an answer with another. */
typedef struct {
    bool found; /* a path, or a count above 0 */

    /* A path on the grid costs exactly `straight_cost + diagonal_cost * diagonal`. The two costs
     * are the totals of the cells that its straight and its diagonal moves enter. */
    uint64_t straight_cost, diagonal_cost;
    mb_diagonal diagonal;
    double real_cost; /* in the place of an exact one: an any-angle length, or a field's total */

    uint64_t fingerprint; /* a hash of a path's moves, or a count modulo COUNT_PRIME */
    double magnitude;     /* the binary logarithm of a count above 0 */
    uint64_t expanded;
} answer_summary;

#define COUNT_PRIME UINT64_C(4611686018427387847) /* 2^62 - 57 */

static inline double path_cost(const answer_summary *path) {
    return (double)path->straight_cost +
           (double)path->diagonal_cost * diagonal_length(path->diagonal) + path->real_cost;
}

/* Exact costs add up as whole numbers, so that equal paths give equal digits in any order. */
static inline void add_cost(answer_summary *total, const answer_summary *path) {
    total->found = true;
    total->straight_cost += path->straight_cost;
    total->diagonal_cost += path->diagonal_cost;
    total->real_cost += path->real_cost;
    total->diagonal = path->found ? path->diagonal : total->diagonal;
}

/* Costs that are not exact are equal within this share. */
#define COST_TOLERANCE 1e-9

static inline bool is_about(double cost, double other) {
    return fabs(cost - other) <= COST_TOLERANCE * fmin(cost, other);
}

/* A whole number that is equal for costs which differ only by rounding. The offset of 1/π keeps the
 * boundary between two numbers away from costs such as 7 or 7.5, which rounding could straddle. */
static inline uint64_t cost_checksum(double cost) {
    return cost >= 0 && cost < 1e18 ? 1 + (uint64_t)(cost + M_1_PI) : 0;
}

/* How a solver fared. */
typedef enum { RAN_OK, RAN_WRONG, RAN_CRASHED, RAN_TIMEOUT, RAN_SKIPPED } run_status;

typedef struct {
    char text[320]; /* completes "NAME ...": "walks into the wall at 3,4" */
} fault;

/* `return blame(wrong, ...)` fills in the fault and is false. */
#define blame(wrong, ...) (snprintf((wrong)->text, sizeof(wrong)->text, __VA_ARGS__), false)
