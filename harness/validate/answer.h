/* What becomes of an answer: a summary if it is sound, or else a fault. */
#pragma once

#include <mazebench/plugin.h>

#include <stdio.h>

/* Small, and enough to compare an answer with another. */
typedef struct {
    bool found; /* a path, or a count above 0 */
    /* A path's exact cost: that of the cells which its straight and its diagonal moves enter. */
    uint64_t straight, diagonal;
    uint64_t fingerprint; /* a hash of a path's moves, or a count modulo COUNT_PRIME */
    double magnitude;     /* the binary logarithm of a count above 0 */
    uint64_t expanded;
} answer_summary;

#define COUNT_PRIME UINT64_C(4611686018427387847) /* 2^62 - 57 */

static inline double path_cost(const answer_summary *path) {
    return (double)path->straight + (double)path->diagonal * MB_SQRT2;
}

/* How a solver fared. */
typedef enum { RAN_OK, RAN_WRONG, RAN_CRASHED, RAN_TIMEOUT, RAN_SKIPPED } run_status;

typedef struct {
    char text[320]; /* completes "NAME ...": "walks into the wall at 3,4" */
} fault;

/* `return blame(wrong, ...)` fills in the fault and is false. */
#define blame(wrong, ...) (snprintf((wrong)->text, sizeof(wrong)->text, __VA_ARGS__), false)
