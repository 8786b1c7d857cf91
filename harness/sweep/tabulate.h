/* Turns a finished workload into rows. */
#pragma once

#include "run/tables.h"
#include "sweep/workload_run.h"

/* Fills in the row's time, its 95% interval, and what that covers. */
void estimate_time(const workload_run *run, const participant *one, result_row *row);

/* `machine` is as describe_machine gives it. The caller frees the tables. */
run_tables tabulate(const workload_run *run, const json_t *machine);
