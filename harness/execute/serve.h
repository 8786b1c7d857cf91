/* The body of a worker process: it loads the solvers, and does as its parent asks. */
#pragma once

#include "execute/protocol.h"
#include "execute/solver.h"

typedef struct {
    const solver *solvers;
    size_t count;
    worker_options options;
    worker_output *output;
    const char *scratch; /* its TMPDIR, or NULL */
} worker_setup;

/* For child_start. */
void serve(child *process, void *setup);
