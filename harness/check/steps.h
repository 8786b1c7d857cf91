/* Sets whose steps may go back and forth between maps, and the sorts of ends that a step can have.
 */
#pragma once

#include "workload/query_set.h"

/* Libraries often leave the first two undefined, so their faults are reported apart. */
typedef enum { ENDS_ORDINARY, ENDS_BLOCKED, ENDS_EQUAL } ends_sort;

/* As the map is by then. A field has blocked ends if any goal is a wall. */
ends_sort ends_of(const query_set *set, size_t index);

/* Adds copies of the steps that `is_dropped` does not mark, or of all for NULL, and of the maps
 * that those are on. The edits of a dropped step pass to the next on its map, or become part of the
 * map. */
void add_steps(query_set *set, const query_set *from, const bool *is_dropped);
query_set copy_set(const query_set *from);

/* A copy without the steps from `first` up to `end`. */
query_set without_steps(const query_set *from, size_t first, size_t end);

/* A copy of the steps up to `last` that are on its map. */
query_set own_history(const query_set *from, size_t last);

/* Drops the steps whose ends are of these sorts, given as bits `1 << ends_sort`. */
void drop_ends(query_set *set, unsigned sorts);

/* A copy of the map on which a step is asked. */
mb_grid map_when_asked(const query_set *set, size_t index);

void remove_edit(query_set *set, uint32_t index);

size_t total_cells(const query_set *set);
