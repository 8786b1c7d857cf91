/* The paired check: two builds of the algorithms, timed side by side. */
#pragma once

#include "compare/comparison.h"
#include "compare/suite.h"

typedef struct {
    suite_choice suite;
    double seconds; /* cases still open after this long are undecided */
    double timeout; /* seconds after which a build counts as hung */
} paired_settings;

/* Each path is a plugin or a folder of placements. */
bool compare_builds(const char *old_path, const char *new_path, const paired_settings *settings,
                    comparison *result);
