/* The paired check: two builds of the algorithms, timed side by side. */
#pragma once

#include "compare/cases.h"

typedef struct {
    build builds[SIDE_COUNT];
    const char *algorithms; /* a comma-separated list; NULL for all */
    sweep_settings workloads;
    double timeout; /* seconds after which a build counts as hung */

    /* Each is NAN to suit the number of cases. */
    double seconds;       /* of timing, after which open cases are undecided */
    double check_seconds; /* for check's exercises, for each algorithm and rule */
} paired_settings;

bool compare_builds(const paired_settings *settings, comparison *result);
