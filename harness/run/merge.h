/* Joins the shards of a sweep into one run. */
#pragma once

#include "run/folder.h"
#include "run/tables.h"

/* Writes nothing unless the shards make one whole run. `folder` and `tables` start zeroed, and end
 * up with the new run; free the tables on failure too. */
bool merge_shards(const char *const *folders, size_t count, const char *out, run_folder *folder,
                  run_tables *tables);
