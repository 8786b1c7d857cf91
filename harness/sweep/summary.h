/* How `sweep` and `merge` end. */
#pragma once

#include "run/results.h"
#include "system/failure.h"

/* Draws the report and prints a table of the times. The answer is no if any row is not ok, or a
 * scenario's lengths are in dispute. */
exit_status conclude_run(const char *folder, const results *rows);
