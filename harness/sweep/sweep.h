/* Carries a plan out, a workload at a time, into a run's folder. */
#pragma once

#include "run/results.h"
#include "sweep/describe.h"

/* The folder has been claimed. If it holds a run, that must be of the same plan and build, and is
 * finished. `rows` starts zeroed, and ends up with all of the run's results. */
bool run_sweep(const sweep_plan *plan, shard_choice shard, const char *folder, results *rows);
