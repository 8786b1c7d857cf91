#include "cli/maze_options.h"

#include "system/failure.h"
#include "text/values.h"

static const char *walls, *cell_pixels, *start, *goal;
static int has_costs;

struct poptOption maze_hint_options[] = {
    {"wall", 0, POPT_ARG_STRING, &walls, 0,
     "the characters, numbers or colours that are walls; the rest are floor", "WALLS"},
    {"cell", 0, POPT_ARG_STRING, &cell_pixels, 0,
     "the side of a cell in a picture (default: found from the picture)", "PIXELS"},
    {"costs", 0, POPT_ARG_NONE, &has_costs, 0,
     "read numbers or greys as the cost of each cell, with 0 or --wall for a wall", NULL},
    POPT_TABLEEND};

struct poptOption maze_end_options[] = {
    {"start", 0, POPT_ARG_STRING, &start, 0, "where to start, from 0,0 at the top left", "ROW,COL"},
    {"goal", 0, POPT_ARG_STRING, &goal, 0, "where to end", "ROW,COL"},
    POPT_TABLEEND};

bool given_maze_hints(maze_hints *hints) {
    uint64_t pixels = 0;
    if (walls && !*walls)
        return failure("--wall needs at least one character");
    if (!parse_whole("--cell", cell_pixels, 1, MB_MAX_SIDE, &pixels))
        return false;
    *hints =
        (maze_hints){walls, (int32_t)pixels, start != NULL, goal != NULL, .has_costs = has_costs};
    return parse_cell("--start", start, &hints->start) && parse_cell("--goal", goal, &hints->goal);
}

bool read_given_maze(const char *path, maze *result) {
    *result = (maze){0};
    maze_hints hints;
    return given_maze_hints(&hints) && read_maze(path, &hints, result);
}
