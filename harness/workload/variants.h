/* Problems made from those of a query set, for a solver that must never meet the same one twice. */
#pragma once

#include "workload/query_set.h"

/* A map that is shifted has that many rows of wall put above it. The answers stay the same, but a
 * solver that remembers them sees a new map. A counter that takes only open squares cannot have
 * walls, so its square grows instead. */
mb_grid shifted_map(const mb_grid *map, const mb_algorithm *algorithm, int32_t shift);
query_step shifted_query(query_step original, const mb_algorithm *algorithm, int32_t shift);
void shift_set(query_set *set, const mb_algorithm *algorithm, int32_t shift);

/* Whether the shifted map would be within the limits of a maze's size. */
bool can_shift(const mb_grid *map, const mb_algorithm *algorithm, int32_t shift);

/* Whether the algorithm builds an index that no edit makes stale. */
static inline bool has_lasting_index(const mb_algorithm *algorithm, const query_set *set) {
    return algorithm->traits & MB_PREPROCESSES && set->edit_count == 0;
}

/* A copy of the set, followed by queries to warm the algorithm up on. With a lasting index they are
 * other queries, equally many on each map. Otherwise they are on one more map, of the same size as
 * the first, or on the squares next in size for a counter that takes only open squares. */
query_set with_warm_up(const query_set *set, const mb_algorithm *algorithm);
