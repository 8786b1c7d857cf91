/* The rows that --algorithms, --families and --baseline choose. */
#pragma once

#include "report/report.h"
#include "run/results.h"

/* The row's family, or the name of its file. */
const char *group_name(const result_row *row);

/* A family's plain name also chooses it at every value of its parameter. The baseline is chosen
 * even if --algorithms leaves it out. */
bool is_selected(const report_options *options, const result_row *row);

/* Fails for a name that the run lacks, and for names that have no row in common. */
bool check_selection(const report_options *options, const results *table);
