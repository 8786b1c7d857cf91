/* Shortest 4-move paths in any maze. */
#pragma once

#include "count/options.h"
#include "count/scratch.h"

/* Starts zeroed. */
typedef struct {
    mb_scratch marks, cells[2], ways[2];
} mb_shortest_memory;

/* The ends are free cells; a modulus of 0 asks for the exact count. Adds to `expanded`. */
mb_status mb_shortest_count(mpz_t count, const mb_grid *grid, mb_cell start, mb_cell goal,
                            uint64_t modulus, mb_shortest_memory *memory, uint64_t *expanded);

void mb_shortest_release(mb_shortest_memory *memory);
