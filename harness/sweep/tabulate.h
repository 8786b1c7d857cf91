/* Turns a finished workload into rows. */
#pragma once

#include "sweep/workload_run.h"

/* The rows' queries last only as long as the workload's run. */
results tabulate(const workload_run *run);
