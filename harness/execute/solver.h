/* An algorithm, and where a worker process finds its code. */
#pragma once

#include <mazebench/mazebench.h>

typedef enum { ORIGIN_BUILT_IN, ORIGIN_PLUGIN, ORIGIN_EXTERNAL } solver_origin;

typedef struct {
    /* Unless it is built in, only a description: its functions are NULL. */
    const mb_algorithm *algorithm;
    solver_origin origin;
    const char *source; /* a plugin's path or a command, as given */
    bool can_watch, can_update;
} solver;

static inline bool preprocesses(const solver *entry) {
    return entry->algorithm->traits & MB_PREPROCESSES;
}

static inline solver built_in_solver(const mb_algorithm *algorithm) {
    return (solver){algorithm, ORIGIN_BUILT_IN, NULL, algorithm->watch != NULL,
                    algorithm->update != NULL};
}

/* "built-in", "plugin" or "solver". */
const char *origin_name(solver_origin origin);

/* What a command line needs to have the solver: " --plugin x.so", or nothing if it is built in. */
const char *solver_option(const solver *named);

/* A plugin's file, or the words of a command that name files. The list ends with NULL. */
const char **source_files(solver_origin origin, const char *source);
