/* The algorithms that a command can use: the library's registry, then the plugins' entries. */
#pragma once

#include <mazebench/mazebench.h>

typedef struct {
    const mb_algorithm *algorithm;
    const char *plugin; /* the path as given; NULL if built in */
} catalog_entry;

typedef struct {
    catalog_entry *entries;
    size_t count;
} catalog;

/* Loads a shared object for good and checks its version and entries. NULL on failure. */
const mb_plugin *load_plugin(const char *path);

/* `plugins` ends with NULL, or is NULL, and outlives the catalog. Close it on failure too. */
bool catalog_open(catalog *all, const char *const *plugins);
void catalog_close(catalog *all);

/* NULL on failure. */
const catalog_entry *catalog_find(const catalog *all, const char *name);

/* Adds an entry unless it is there already. */
void catalog_add(catalog *chosen, const catalog_entry *entry);

/* The entries of a comma-separated list, each once, or all of them for NULL. Close `chosen`. */
bool catalog_select(const catalog *all, const char *names, catalog *chosen);

static inline bool takes_moves(const mb_algorithm *algorithm, int moves) {
    return algorithm->traits & (moves == 8 ? MB_MOVES_8 : MB_MOVES_4);
}
