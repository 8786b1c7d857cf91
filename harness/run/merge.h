/* Joins the shards of a sweep into one run. */
#pragma once

#include "run/results.h"

/* Writes nothing to `out` unless the shards make one whole run. `rows` starts zeroed. */
bool merge_shards(const char *const *folders, size_t count, const char *out, results *rows);
