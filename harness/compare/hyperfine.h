/* The whole-process check: two files of hyperfine's --export-json. */
#pragma once

#include "compare/comparison.h"

/* Matches commands by name, and pairs their times in order. A name that recurs in a file is one
 * command timed in several rounds. */
bool compare_hyperfine(const char *old_path, const char *new_path, comparison *result);
