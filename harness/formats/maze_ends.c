#include "formats/maze_file.h"

#include "formats/source.h"

static bool is_open(const mb_grid *grid, mb_cell cell) {
    return mb_is_free(grid, cell.row, cell.col);
}

static bool is_same_cell(mb_cell a, mb_cell b) {
    return a.row == b.row && a.col == b.col;
}

/* Counts the border's free cells and keeps the first two, in reading order. */
static size_t find_openings(const mb_grid *grid, mb_cell first_two[2]) {
    size_t count = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        const bool is_whole = row == 0 || row == grid->rows - 1 || grid->cols == 1;
        for (int32_t col = 0; col < grid->cols; col += is_whole ? 1 : grid->cols - 1)
            if (mb_is_free(grid, row, col) && count++ < 2)
                first_two[count - 1] = (mb_cell){row, col};
    }
    return count;
}

static bool take_ends(maze *found, mb_cell start, mb_cell goal) {
    found->start = found->has_start ? found->start : start;
    found->goal = found->has_goal ? found->goal : goal;
    found->has_start = found->has_goal = true;
    return true;
}

bool settle_ends(const char *path, maze *found) {
    if (found->has_start && found->has_goal)
        return true;
    const char *missing = found->has_start  ? "--goal ROW,COL"
                          : found->has_goal ? "--start ROW,COL"
                                            : "--start ROW,COL and --goal ROW,COL";
    if (found->is_marked)
        return failure("%s marks %s, or give %s", source_name(path),
                       found->has_start ? "a start but no goal; mark one with G"
                                        : "a goal but no start; mark one with S",
                       missing);

    const mb_cell first = {0, 0}, last = {found->grid.rows - 1, found->grid.cols - 1};
    const bool lacks_first = !found->has_start && !is_open(&found->grid, first);
    const bool lacks_last = !found->has_goal && !is_open(&found->grid, last);
    if (!lacks_first && !lacks_last)
        return take_ends(found, first, last);

    mb_cell openings[2];
    const size_t count = find_openings(&found->grid, openings);
    if (count == 2) {
        const bool is_reversed = (found->has_start && is_same_cell(found->start, openings[1])) ||
                                 (found->has_goal && is_same_cell(found->goal, openings[0]));
        return take_ends(found, openings[is_reversed], openings[!is_reversed]);
    }
    return failure("%s has no markers, %s blocked, and its border has %zu open cell%s, not 2; give "
                   "%s%s%s",
                   source_name(path),
                   !lacks_last    ? "its top left corner is"
                   : !lacks_first ? "its bottom right corner is"
                                  : "its top left and bottom right corners are",
                   count, count == 1 ? "" : "s", missing, found->advice ? ", or " : "",
                   found->advice ? found->advice : "");
}
