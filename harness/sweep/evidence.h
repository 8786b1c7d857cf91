/* What a user needs to see a failure again. */
#pragma once

#include "sweep/heat.h"

/* For each entrant that was wrong, crashed or timed out, saves the maze and a script that
 * reproduces the failure in the folder's failures/, and says so. */
bool save_evidence(const heat *done, const char *folder);
