/* Checks both builds' answers before anything is timed. */
#pragma once

#include "compare/cases.h"
#include "compare/comparison.h"

/* Takes each algorithm of the new build through the exercises of `mazebench check`, and both builds
 * through a few queries of each workload, whose cells it counts. Case i of the list is case i of
 * the comparison; it stays undecided if both builds are right. `builds` is by side, and `timeout`
 * for one query. `seconds` is for the exercises of one algorithm and rule; NAN to suit their
 * number. */
void check_answers(const build *builds, const paired_cases *cases, double timeout, double seconds,
                   comparison *result);

/* Rules on a case in which one build went wrong. `fault_text` completes "the build ...". */
void blame_side(compared_case *judged, side culprit, const char *fault_text);
