/* Writes a run's rows to its tables, and keeps those in step on disk. */
#pragma once

#include "run/results.h"

/* Replaces the files. */
bool write_tables(const char *folder, const results *rows);

/* Adds the rows to the files and waits for the disk. A failed write is taken back. */
bool append_tables(const char *folder, const results *rows);

/* Cuts off a line that a kill left half written. Refuses files that another program saved, as rows
 * could not be added to them. */
bool mend_tables(const char *folder);
