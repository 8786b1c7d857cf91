/* Moving AI scenarios: queries on a map, with their published octile lengths. */
#pragma once

#include "formats/maze_file.h"

typedef struct {
    mb_cell start, goal;
    double stated_length;
    size_t line;
} scenario_query;

typedef struct {
    mb_grid grid;
    scenario_query *queries; /* at least one, all on the grid, in the file's order */
    size_t count;
    const char *map_path;
    bool has_water; /* read as wall, though the stated lengths may cross it */
} scenario;

/* Also reads the map, which it looks for beside the scenario. */
bool read_scenario(const char *path, const maze_hints *hints, scenario *result);
void free_scenario(scenario *loaded);
