/* The scenarios of the Grid-based Path Planning Competition's dynamic track: edits and queries on a
 * map that starts open. */
#pragma once

#include "formats/scenario.h"
#include "formats/source.h"

/* For a file whose line 'version 2' has been taken. */
bool read_dynamic_scenario(source *file, const char *path, scenario *result);
