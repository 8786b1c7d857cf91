#pragma once

#include "plan/plan.h"

#include <jansson.h>

/* Draws each family and file into the folder's mazes/, and lists them in the record. */
bool draw_workloads(const sweep_plan *plan, const char *folder, json_t *record);
