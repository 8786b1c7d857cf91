/* The solvers that a command can use: the library's registry, then the user's own. */
#pragma once

#include "execute/solver.h"

typedef struct {
    solver *entries;
    size_t count;
} catalog;

/* Each list ends with NULL, or is NULL. */
bool catalog_open(catalog *all, const char *const *plugins, const char *const *commands);

/* Adds a plugin's or a command's solvers. */
bool catalog_add_source(catalog *all, solver_origin origin, const char *source);

/* NULL if it has none of that name. */
const solver *catalog_look_up(const catalog *all, const char *name);

/* The same, but NULL is a failure. */
const solver *catalog_find(const catalog *all, const char *name);

/* Adds an entry unless it is there already. */
void catalog_add(catalog *chosen, const solver *entry);

/* The entries of a comma-separated list, each once, or all of them for NULL. */
bool catalog_select(const catalog *all, const char *names, catalog *chosen);
