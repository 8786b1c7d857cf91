/* The state behind both the registry's counters and mb_count_paths. */
#pragma once

#include "count/paths/shortest.h"
#include "registry/isa.h"

/* Starts zeroed, but for the grid and the options. */
typedef struct {
    const mb_grid *grid;
    mb_count_options options;
    mb_scratch monotone;
    mb_shortest_memory shortest;
} mb_counter;

/* Both ends are on the grid. Adds to `expanded`. */
typedef mb_status mb_counter_function(mb_counter *counter, mpz_t count, mb_kind kind, mb_cell start,
                                      mb_cell goal, uint64_t *expanded);
MB_DECLARE_PER_ISA(mb_counter_function, mb_counter_run);

static inline void counter_release(mb_counter *counter) {
    scratch_release(&counter->monotone);
    mb_shortest_release(&counter->shortest);
}
