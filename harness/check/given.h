/* The steps that a user gives to `check`, as execute/reproduce.c writes them. */
#pragma once

#include "formats/maze_file.h"
#include "workload/query_set.h"

/* Adds the steps of `texts`, which ends with NULL, and then those on the lines of a file. Either
 * may be NULL. `mazes` says how the cells of each of the set's maps are counted. */
bool add_given_steps(const char *const *texts, const char *path, const maze *mazes, query_set *set);
