/* One side of a paired comparison: a plugin, a folder of plugins that are one build linked at
 * different code placements, or a solver's command. */
#pragma once

#include "execute/catalog.h"

typedef struct {
    const char **placements;
    size_t placement_count;
    catalog solvers; /* as the first placement has them */
} build;

bool is_build(const char *path);
bool open_build(solver_origin origin, const char *source, build *opened);

static inline bool is_program(const solver *entry) {
    return entry->origin == ORIGIN_EXTERNAL;
}
