/* The report's first figure is a plain one: a few algorithms on a few families. */
#pragma once

#include "report/charts/curve.h"
#include "report/data/groups.h"

group_list overview_groups(const run_data *run);
bool is_in_overview(const curve *line);
