/* The parts of the report, in the order that they appear. Each is left out if it would be empty. */
#pragma once

#include "report/data/run_data.h"
#include "report/page.h"

/* The first screen. */
void add_opening(page *out, const run_data *run);
void add_status(page *out, const run_data *run);
void add_winners(page *out, const run_data *run);
void add_users_solvers(page *out, const run_data *run);

/* The findings. */
void add_names(page *out, const run_data *run);
void add_mazes(page *out, const run_data *run);
void add_leads(page *out, const run_data *run);
void add_crossovers(page *out, const run_data *run);
void add_problem_findings(page *out, const run_data *run);
void add_speed_ups(page *out, const run_data *run);
void add_times(page *out, const run_data *run);

/* The parts for looking things up. */
void add_failures(page *out, const run_data *run);
void add_worst_queries(page *out, const run_data *run);
void add_all_results(page *out, const run_data *run);
void add_provenance(page *out, const run_data *run);
