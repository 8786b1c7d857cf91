/* The seeded choice of a query's ends. Each function adds queries on the set's last map. */
#pragma once

#include "workload/query_set.h"
#include "workload/rng.h"

void add_corner_query(query_set *set);

/* Distinct ordered pairs of two cells that a path joins, drawn evenly; fewer than `count` if the
 * map has no more. A map that has none gets a free cell as both ends. False, with nothing added,
 * for a map without a free cell.
 *
 * A share of them, rounded up, go instead from the largest part of the map to another. In a map
 * that is all one part, a cell is first walled in. */
bool add_random_queries(query_set *set, rng *random, size_t count, double unreachable_share);

/* A cell at most `reach` rows and columns from `centre`: mostly free, and sometimes a wall. */
mb_cell cell_near(const mb_grid *map, rng *random, mb_cell centre, int32_t reach);

/* A free cell, unless the map has hardly any. */
mb_cell free_cell(const mb_grid *map, rng *random);
