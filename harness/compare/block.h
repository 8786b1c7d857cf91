/* A block is a few queries on one maze: the unit that both builds are given, checked on and timed
 * on. These functions run the builds' code, so they belong in a child process. */
#pragma once

#include "compare/suite.h"
#include "validate/verdict.h"

#include <gsl/gsl_rng.h>

enum { MOST_QUERIES = 256 };

typedef struct {
    const paired_case *of;
    const mb_grid *grid;
    size_t count; /* of queries, or of preparations if the case times those */
    mb_cell starts[MOST_QUERIES], goals[MOST_QUERIES];
} block;

typedef struct {
    double ns; /* CPU time, which leaves out a neighbour's turns; wall time if the code slept */
    uint64_t answers; /* a sum that all right algorithms of one kind agree on */
} block_time;

/* Searches get random free ends, and counters the corners. */
void draw_block(const paired_case *of, size_t count, gsl_rng *random, block *drawn);

/* Judges every answer, as a sweep does. */
bool check_block(const mb_algorithm *algorithm, const block *asked, fault *wrong);

/* False if the algorithm returned an error. */
bool time_block(const mb_algorithm *algorithm, const block *asked, block_time *time);
