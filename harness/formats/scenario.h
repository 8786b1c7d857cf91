/* Moving AI scenarios: queries on a map, with their published octile lengths. */
#pragma once

#include <mazebench/mazebench.h>

typedef struct {
    mb_cell start, goal;
    double stated_length;
    size_t line;
} scenario_query;

typedef struct {
    mb_grid grid;
    scenario_query *queries; /* at least one, all on the grid, in the file's order */
    size_t count;
} scenario;

/* Also reads the map, which it looks for beside the scenario. */
bool read_scenario(const char *path, scenario *result);
void free_scenario(scenario *loaded);
