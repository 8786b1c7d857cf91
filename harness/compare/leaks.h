/* Memory that keeps growing with the queries. */
#pragma once

#include "compare/cases.h"
#include "compare/comparison.h"

/* `result` starts with the cases. It gets one more, which is broken, for each algorithm and rule
 * whose memory grows without end in the new build, and far more than in the old. */
bool look_for_leaks(const build *builds, const paired_cases *cases, const sweep_settings *settings,
                    double timeout, comparison *result);
