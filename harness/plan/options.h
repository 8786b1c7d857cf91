/* Settles a sweep's settings: the default suite, then the user's suite, then the options. */
#pragma once

#include "plan/settings.h"

/* As typed; NULL where not given. */
typedef struct {
    const char *families, *sizes, *algorithms, *seed, *unreachable, *edits, *goals, *mazes,
        *queries, *timeout, *prepare_timeout;
    rule_texts rule;
    maze_hints hints;
} sweep_options;

/* Operands are at most one suite, and maze and scenario files. */
bool settle_settings(const char *const *operands, size_t count, const sweep_options *options,
                     const catalog *all, sweep_settings *settings);

/* The same, but it leaves the algorithms and the moves open where nothing names them. */
bool settle_workloads(const char *const *operands, size_t count, const sweep_options *options,
                      const catalog *all, sweep_settings *settings);
