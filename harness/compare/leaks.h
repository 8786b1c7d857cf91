/* Memory that keeps growing with the queries. */
#pragma once

#include "compare/cases.h"

/* Tries the case's solvers under its rule. Adds a broken case if the memory grows without end in
 * the new build, and far more than in the old. */
void look_for_leak(const paired_case *like, double timeout, comparison *result);
