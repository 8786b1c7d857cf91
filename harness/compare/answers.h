/* Checks both builds' answers and memory before anything is timed. */
#pragma once

#include "compare/cases.h"

/* Takes each algorithm of the new build through the exercises of `mazebench check`, and both builds
 * through a few queries of each case, whose cells it counts. A case stays undecided if both builds
 * are right. A leak is added to `result` as a case of its own. `timeout` is for one query.
 * `seconds` is for the exercises of one algorithm and rule; NAN to suit their number. */
void check_answers(const paired_cases *cases, double timeout, double seconds, comparison *result);
