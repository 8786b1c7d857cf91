/* Basic Theta* (Nash, Daniel, Koenig and Felner 2007): A* from each point to the eight around it,
 * except that a neighbour which the point's parent sees is joined straight to that parent. */
#include "textbook/point_search.h"

static bool expand(point_search *self, mb_cell point) {
    const mb_grid *grid = self->grid;
    const mb_cell parent = label_of(self, point)->parent;
    for (mb_move move = MB_N; move <= MB_SE; move++) {
        const mb_cell next = mb_step(point, move);
        if (!mb_sees(grid, point, next) || label_of(self, next)->stage == POINT_CLOSED ||
            (is_pinch(grid, next) && !is_same_point(next, self->goal)))
            continue;
        if (!mb_offer_segment(self, mb_sees(grid, parent, next) ? parent : point, next))
            return false;
    }
    return true;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    return mb_point_search_prepare(grid, moves, expand, state);
}

const mb_algorithm mb_theta_textbook = {
    .name = "theta-textbook",
    .summary = "Theta*: short any-angle paths, not always the shortest",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_ANY,
    .prepare = prepare,
    .query = mb_point_search_query,
    .release = mb_point_search_release,
    .update = mb_point_search_update,
};
