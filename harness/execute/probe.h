/* Finds out in a child process what a plugin or a command offers. */
#pragma once

#include "execute/solver.h"

/* Sets `count`, which is 0 on failure. */
const solver *probe_source(solver_origin origin, const char *source, size_t *count);
