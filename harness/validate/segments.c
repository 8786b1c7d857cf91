/* Corner R,C is the top left one of cell R,C. A path may touch walls. It may not enter one, run
 * between two that share an edge, or pass between two that share only a corner. */
#include "validate/segments.h"

#include "system/digest.h"

#include <gmp.h>
#include <stdlib.h>

/* Where two walls touch at a corner, the two free cells there are different sides. `back` and `on`
 * point from the corner along the path. */
static bool changes_side(const mb_grid *map, mb_cell corner, mb_cell back, mb_cell on) {
    const bool south_east = mb_is_free(map, corner.row, corner.col),
               south_west = mb_is_free(map, corner.row, corner.col - 1);
    if (south_east == south_west || south_east != mb_is_free(map, corner.row - 1, corner.col - 1) ||
        south_west != mb_is_free(map, corner.row - 1, corner.col))
        return false;
    const int32_t sign = south_east ? 1 : -1;
    return (back.row + sign * back.col > 0) != (on.row + sign * on.col > 0);
}

/* The row or column of the cell that lies `ahead` cells on from a corner, in a direction. */
static int32_t cell_ahead(int32_t corner, int32_t direction, int64_t ahead) {
    return (int32_t)(direction >= 0 ? corner + ahead : corner - 1 - ahead);
}

/* For an offset that meets no corner on its way. */
static bool is_clear(const mb_grid *map, mb_cell from, mb_cell offset) {
    const int64_t rows = abs(offset.row), cols = abs(offset.col);
    const mb_cell first = {cell_ahead(from.row, offset.row, 0),
                           cell_ahead(from.col, offset.col, 0)};
    if (rows == 0 || cols == 0)
        return mb_is_free(map, first.row, first.col) ||
               mb_is_free(map, first.row - (rows == 0), first.col - (cols == 0));
    for (int64_t down = 0; down < rows; down++)
        for (int64_t across = down * cols / rows; across * rows < (down + 1) * cols; across++)
            if (!mb_is_free(map, cell_ahead(from.row, offset.row, down),
                            cell_ahead(from.col, offset.col, across)))
                return false;
    return true;
}

static bool check_turn(const mb_grid *map, mb_cell at, mb_cell back, mb_cell on, fault *wrong) {
    return !changes_side(map, at, back, on) ||
           blame(wrong, "passes between the two walls that touch at corner %d,%d", at.row, at.col);
}

/* `back` points to where the path came from, before and after. */
static bool check_segment(const mb_grid *map, mb_cell from, mb_cell to, mb_cell *back,
                          fault *wrong) {
    if ((uint32_t)to.row > (uint32_t)map->rows || (uint32_t)to.col > (uint32_t)map->cols)
        return blame(wrong, "has the waypoint %d,%d, which is off the grid", to.row, to.col);
    const mp_limb_t rows = (mp_limb_t)abs(to.row - from.row),
                    cols = (mp_limb_t)abs(to.col - from.col);
    /* The corners that the segment meets cut it into equal pieces. */
    const int32_t pieces = (int32_t)(rows && cols ? mpn_gcd_1(&rows, 1, cols) : rows + cols);
    for (int32_t i = 0; i < pieces; i++) {
        const mb_cell offset = {(to.row - from.row) / pieces, (to.col - from.col) / pieces};
        const mb_cell at = {from.row + i * offset.row, from.col + i * offset.col};
        if (!is_clear(map, at, offset))
            return blame(wrong, "goes through a wall between the waypoints %d,%d and %d,%d",
                         from.row, from.col, to.row, to.col);
        if (!check_turn(map, at, *back, offset, wrong))
            return false;
        *back = (mb_cell){-offset.row, -offset.col};
    }
    return true;
}

bool walk_segments(const given_answer *given, answer_summary *path, fault *wrong) {
    const mb_cell *const waypoints = given->answer.waypoints, goal = given->asked.goal;
    const mb_cell into_own_cell = {1, 1};
    mb_cell at = given->asked.start, back = into_own_cell;
    if (!mb_is_free(given->map, at.row, at.col) || !mb_is_free(given->map, goal.row, goal.col))
        return blame(wrong, "finds a path with an end that is a wall");
    if (array_of(waypoints, given->answer.waypoint_count, 1).size == 0 ||
        !is_same_cell(*waypoints, at))
        return blame(wrong, "gives a path whose first waypoint is not the start");
    for (size_t i = 1; i < given->answer.waypoint_count; at = waypoints[i++]) {
        if (!check_segment(given->map, at, waypoints[i], &back, wrong))
            return false;
        const double rows = waypoints[i].row - at.row, cols = waypoints[i].col - at.col;
        path->real_cost += sqrt(rows * rows + cols * cols);
        path->fingerprint =
            digest_word(digest_word(path->fingerprint, (uint64_t)at.row), (uint64_t)at.col);
    }
    path->found = true;
    if (!is_same_cell(at, goal))
        return blame(wrong, "ends at %d,%d, not at the goal %d,%d", at.row, at.col, goal.row,
                     goal.col);
    return check_turn(given->map, goal, back, into_own_cell, wrong);
}
