/* One side of a paired comparison: a plugin, a folder of plugins that are one build linked at
 * different code placements, or a solver's command. */
#pragma once

#include "execute/catalog.h"

typedef enum { OLD, NEW, SIDE_COUNT } side;

typedef struct {
    const char **placements;
    size_t placement_count;
    catalog solvers; /* as the first placement has them */
} build;

static inline bool is_program(const solver *entry) {
    return entry->origin == ORIGIN_EXTERNAL;
}

bool is_build(const char *path);

bool open_build(solver_origin origin, const char *source, build *opened);

/* The build's solver of that name, at the placement that `round` chooses. */
solver placed_solver(const build *from, size_t round, const char *name);
