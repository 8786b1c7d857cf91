/* Holds a heat's findings against the oracles, each other and the scenario's stated lengths. */
#pragma once

#include "sweep/heat.h"

/* Marks the entrants that are wrong, and sets the heat's shortest paths and dispute. False only if
 * an oracle cannot run. */
bool judge_heat(heat *self);
