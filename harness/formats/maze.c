#include "formats/maze.h"

#include "formats/source.h"
#include "text/units.h"

const char *end_name(maze_end which) {
    return which == MAZE_START ? "start" : "goal";
}

void set_end(maze *found, maze_end which, mb_cell cell, end_origin origin) {
    const bool is_start = which == MAZE_START;
    *(is_start ? &found->has_start : &found->has_goal) = true;
    *(is_start ? &found->start : &found->goal) = cell;
    *(is_start ? &found->start_origin : &found->goal_origin) = origin;
    found->is_marked |= origin == END_MARKED || origin == END_NAMED;
}

/* In a thin-wall maze an opening stands for the room just inside. */
static mb_cell end_at_opening(const maze *found, int32_t row, int32_t col) {
    if (!found->has_rooms)
        return (mb_cell){row, col};
    return (mb_cell){row + (row == 0) - (row == found->grid.rows - 1),
                     col + (col == 0) - (col == found->grid.cols - 1)};
}

/* Counts the border's free cells and keeps the first two, in reading order. */
static size_t find_openings(const maze *found, mb_cell first_two[2]) {
    const mb_grid *grid = &found->grid;
    size_t count = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        const bool is_whole = row == 0 || row == grid->rows - 1 || grid->cols == 1;
        for (int32_t col = 0; col < grid->cols; col += is_whole ? 1 : grid->cols - 1)
            if (mb_is_free(grid, row, col) && count++ < 2)
                first_two[count - 1] = end_at_opening(found, row, col);
    }
    return count;
}

static bool take_ends(maze *found, mb_cell start, mb_cell goal, end_origin origin) {
    if (!found->has_start)
        set_end(found, MAZE_START, start, origin);
    if (!found->has_goal)
        set_end(found, MAZE_GOAL, goal, origin);
    return true;
}

bool settle_ends(const char *path, maze *found) {
    if (found->has_start && found->has_goal)
        return true;
    const char *missing = found->has_start  ? "--goal ROW,COL"
                          : found->has_goal ? "--start ROW,COL"
                                            : "--start ROW,COL and --goal ROW,COL";
    const char *unit = found->has_rooms ? " in rooms" : "";
    if (found->is_marked)
        return failure("%s marks %s, or give %s%s", source_name(path),
                       found->has_start ? "a start but no goal; mark one with G or in red"
                                        : "a goal but no start; mark one with S or in green",
                       missing, unit);
    if (found->border_doubt)
        return failure("%s %s; give %s%s", source_name(path), found->border_doubt, missing, unit);

    mb_cell openings[2];
    const size_t count = find_openings(found, openings);
    const mb_cell size = user_size(found), first = to_grid_cell(found, (mb_cell){0, 0});
    const mb_cell last = to_grid_cell(found, (mb_cell){size.row - 1, size.col - 1});
    const bool lacks_first = !found->has_start && !mb_is_free(&found->grid, first.row, first.col);
    const bool lacks_last = !found->has_goal && !mb_is_free(&found->grid, last.row, last.col);
    if (!lacks_first && !lacks_last && !found->corner_doubt && !(found->has_rooms && count))
        return take_ends(found, first, last, END_CORNER);
    if (count == 2) {
        const bool is_reversed = (found->has_start && is_same_cell(found->start, openings[1])) ||
                                 (found->has_goal && is_same_cell(found->goal, openings[0]));
        return take_ends(found, openings[is_reversed], openings[!is_reversed], END_OPENING);
    }
    const char *cause = found->has_rooms
                            ? "has no markers"
                            : "has no markers, its top left or bottom right corner is blocked";
    cause = found->corner_doubt ? found->corner_doubt : cause;
    return failure("%s %s, and its border has %zu open cell%s, not 2; give %s%s%s%s",
                   source_name(path), cause, count, plural_s(count), missing, unit,
                   found->advice ? ", or " : "", found->advice ? found->advice : "");
}
