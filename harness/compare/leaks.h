/* Memory that keeps growing with the queries. */
#pragma once

#include "compare/cases.h"

/* For the cases of one algorithm under one rule. Adds a broken case if the memory grows without end
 * in the new build, and far more than in the old. */
void look_for_leak(const paired_case *first, const paired_case *end, double timeout,
                   comparison *result);
