/* All of a workload's algorithms, run side by side. */
#pragma once

#include "sweep/runner.h"

typedef struct {
    const catalog_entry *entry;
    runner run; /* zeroed if the algorithm was skipped */
    timed_pass *passes;
    size_t pass_count;
} entrant;

typedef struct {
    const sweep_settings *settings;
    course laid;
    entrant *entrants;
    size_t count;
    runner **referees; /* oracles that are not among the entrants */
    size_t referee_count;
    const finding *shortest_paths; /* one a query */
    char *dispute;                 /* how a scenario's stated lengths differ from these, or NULL */
} heat;

/* Checks and times each algorithm but those that `earlier` shows to have timed out on a smaller
 * maze of the family. `on_progress` is told the share that is done. Free the heat on failure too.
 */
bool run_heat(const sweep_settings *settings, const workload *work, const results *earlier,
              void (*on_progress)(double share), heat *done);
void free_heat(heat *done);

uint64_t pass_ns(const timed_pass *pass);
