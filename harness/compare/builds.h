/* One side of a paired comparison: a plugin, or a folder of plugins that are one build linked at
 * different code placements. Only child processes load them. */
#pragma once

#include <mazebench/mazebench.h>

typedef enum { OLD, NEW, SIDE_COUNT } side;

enum { MOST_ENTRIES = 256, NAME_SIZE = 128 };

typedef struct {
    char name[NAME_SIZE];
    mb_kind kind;
    unsigned traits;
} build_entry;

typedef struct {
    char **placements;
    size_t placement_count;
    build_entry *entries;
    size_t entry_count;
} build;

bool is_build(const char *path);

/* Close it on failure too. */
bool open_build(const char *path, build *opened);
void close_build(build *opened);

/* NULL if the build has none of that name. */
const build_entry *find_entry(const build *searched, const char *name);

/* In a child. `round` chooses the placement. NULL on failure. */
const mb_algorithm *load_algorithm(const build *from, size_t round, const char *name);
