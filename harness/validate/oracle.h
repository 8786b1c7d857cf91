/* The trusted algorithms that others are checked against. */
#pragma once

#include "workload/query_set.h"

/* For a search: its textbook form if it promises the same path, or else a textbook search for
 * shortest paths, which is itself held against `dijkstra`. For a counter: the harness's own count
 * modulo COUNT_PRIME. */
const mb_algorithm *oracle_for(const mb_algorithm *algorithm, const query_set *set);

const mb_algorithm *shortest_path_oracle(const query_set *set);
const mb_algorithm *terrain_oracle(void);
