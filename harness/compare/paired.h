/* The paired check: two builds of the algorithms, timed side by side. */
#pragma once

#include "compare/cases.h"
#include "compare/comparison.h"

typedef struct {
    const char *algorithms; /* a comma-separated list; NULL for all */
    sweep_settings workloads;
    double seconds; /* of timing, after which open cases are undecided; NAN to suit their number */
    double timeout; /* seconds after which a build counts as hung */
    const char *command;  /* that makes this comparison again, without --algorithms; or NULL */
    double check_seconds; /* for check's exercises, for each algorithm and rule; NAN to suit their
                             number */
} paired_settings;

/* `builds` is by side. */
bool compare_builds(const build *builds, const paired_settings *settings, comparison *result);
