/* What `check` needs to know of a set's steps. */
#pragma once

#include "workload/query_set.h"

/* Libraries often leave blocked and equal ends undefined, so faults there are reported apart. */
typedef enum { ENDS_ORDINARY, ENDS_BLOCKED, ENDS_EQUAL } ends_sort;

/* On the map as it is by then. A field has no start, and has blocked ends if any goal is a wall. */
ends_sort ends_of(const mb_algorithm *algorithm, const query_set *set, size_t index);

/* A step's list of goals, or else its one goal. Gives their number. */
size_t goals_of_step(const query_set *set, size_t index, const mb_cell **goals);

/* A copy without the steps from `first` up to `end`. */
query_set without_steps(const query_set *from, size_t first, size_t end);

size_t total_cells(const query_set *set);

static inline query_set copy_set(const query_set *from) {
    return copy_chosen(from, NULL);
}
