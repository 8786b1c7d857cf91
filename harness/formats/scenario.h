/* Moving AI scenarios: queries on a map, with their published octile lengths. Those of version 2,
 * from the Grid-based Path Planning Competition, also have edits to the map. */
#pragma once

#include "formats/maze_file.h"

typedef struct {
    mb_cell start, goal;
    double stated_length; /* infinite for no path */
    size_t line;
    size_t edits_before; /* in the whole file */
} scenario_query;

/* Overwrites the cells from `first` on with a patch. */
typedef struct {
    mb_cell first;
    size_t patch;
} scenario_edit;

typedef struct {
    mb_grid grid;
    scenario_query *queries; /* at least one, all on the grid, in the file's order */
    size_t count;
    mb_grid *patches; /* these are for a map that changes */
    scenario_edit *edits;
    size_t patch_count, edit_count;
    const char *map_path;
    bool has_water; /* read as wall, though the stated lengths may cross it */
} scenario;

/* Also reads the map, which it looks for beside the scenario. */
bool read_scenario(const char *path, const maze_hints *hints, scenario *result);
void free_scenario(scenario *loaded);
