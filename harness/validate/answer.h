/* What becomes of an answer: a summary if it is sound, or else a fault. */
#pragma once

#include "workload/rule.h"

#include <math.h>
#include <stdio.h>

/* Small, and enough to compare an answer with another. */
typedef struct {
    bool found; /* a path, or a count above 0 */
    /* A path's exact cost: that of the cells which its straight and its diagonal moves enter. */
    uint64_t straight, diagonal;
    uint64_t fingerprint; /* a hash of a path's moves, or a count modulo COUNT_PRIME */
    double magnitude;     /* the binary logarithm of a count above 0 */
    uint64_t expanded;
    mb_diagonal diagonal_length;
    double real_cost; /* in the place of an exact one: an any-angle length, or a field's total */
} answer_summary;

#define COUNT_PRIME UINT64_C(4611686018427387847) /* 2^62 - 57 */

static inline double path_cost(const answer_summary *path) {
    return (double)path->straight +
           (double)path->diagonal * diagonal_length(path->diagonal_length) + path->real_cost;
}

/* Exact costs add up as whole numbers, so that equal paths give equal digits in any order. */
static inline void add_cost(answer_summary *total, const answer_summary *path) {
    total->found = true;
    total->straight += path->straight;
    total->diagonal += path->diagonal;
    total->real_cost += path->real_cost;
    total->diagonal_length = path->found ? path->diagonal_length : total->diagonal_length;
}

/* Costs that are not exact are equal within this share. */
#define COST_TOLERANCE 1e-9

static inline bool is_about(double cost, double other) {
    return fabs(cost - other) <= COST_TOLERANCE * fmin(cost, other);
}

/* Equal for costs that differ by rounding: the step lies where no short decimal does. */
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
