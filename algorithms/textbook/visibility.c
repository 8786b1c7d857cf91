/* A* on the visibility graph (Lozano-Pérez and Wesley 1979), whose edges are found as they are
 * needed. A shortest path bends only at the convex corners of walls, so expanding a point offers
 * the goal, if it is in sight, and every such corner that is.
 *
 * Those are found by casting shadows, a quadrant at a time and row by row. A beam is dropped once
 * it narrows to one ray. That ray has grazed a corner, and the search goes on from there. */
#include "textbook/point_search.h"

#include "search/pool.h"

/* Within a quadrant, x and y count columns and rows away from the origin. */
typedef struct {
    int64_t x, y;
} ray;

/* The rays from `low` to `high` in x, about to cross the cells of row `y`. */
typedef struct {
    ray low, high;
    int32_t y;
} beam;

typedef struct {
    point_search *search;
    mb_cell origin;
    int32_t down, right; /* 1 or -1 */
    size_t pending;      /* the beams still to follow, stacked in the search's scratch */
} quadrant;

static bool is_lower(ray a, ray b) {
    return a.x * b.y < b.x * a.y;
}

static mb_cell point_at(const quadrant *view, int32_t x, int32_t y) {
    return (mb_cell){view->origin.row + y * view->down, view->origin.col + x * view->right};
}

static bool is_floor(const quadrant *view, int32_t x, int32_t y) {
    return is_free_towards(view->search->grid, point_at(view, x, y), view->down, view->right);
}

static bool is_convex_corner(const mb_grid *grid, mb_cell point) {
    return is_free_towards(grid, point, -1, -1) + is_free_towards(grid, point, -1, 1) +
               is_free_towards(grid, point, 1, -1) + is_free_towards(grid, point, 1, 1) ==
           3;
}

static bool offer_if_lit(const quadrant *view, const beam *light, int32_t x, int32_t y) {
    const mb_cell point = point_at(view, x, y);
    if (!is_convex_corner(view->search->grid, point) || is_lower((ray){x, y}, light->low) ||
        is_lower(light->high, (ray){x, y}))
        return true;
    return mb_offer_segment(view->search, view->origin, point);
}

static bool push(quadrant *view, beam light) {
    point_search *self = view->search;
    beam *beams =
        pool_reserve(self->scratch, sizeof *beams, &self->scratch_capacity, view->pending + 1);
    if (!beams)
        return false;
    self->scratch = beams;
    beams[view->pending++] = light;
    return true;
}

/* Sends a beam through the free cells from x = `first` up to `end`. */
static bool cross_run(quadrant *view, beam light, int32_t first, int32_t end) {
    const int32_t y = light.y++;
    if (is_lower(light.low, (ray){first, y}))
        light.low = (ray){first, y};
    if (!is_lower(light.low, light.high))
        return true;
    /* The origin's own grid line is the only one that no earlier row has lit. */
    for (int32_t x = first; y == 0 && x <= end; x++)
        if (!offer_if_lit(view, &light, x, 0))
            return false;
    for (int32_t x = first; x <= end; x++)
        if (!offer_if_lit(view, &light, x, y + 1))
            return false;
    if (is_lower((ray){end, y + 1}, light.high))
        light.high = (ray){end, y + 1};
    return !is_lower(light.low, light.high) || push(view, light);
}

static bool cross_row(quadrant *view, beam light) {
    const int32_t y = light.y;
    for (int32_t x = (int32_t)(light.low.x * y / light.low.y);
         is_lower((ray){x, y + 1}, light.high); x++) {
        const int32_t first = x;
        while (is_floor(view, x, y) && is_lower((ray){x, y + 1}, light.high))
            x++;
        if (x > first && !cross_run(view, light, first, x))
            return false;
        if (y == 0) /* no ray gets behind a wall in the origin's own row */
            break;
    }
    return true;
}

static bool offer_corners(point_search *self, mb_cell origin, int32_t down, int32_t right) {
    quadrant view = {self, origin, down, right, 0};
    bool has_room = cross_row(&view, (beam){{0, 1}, {1, 0}, 0});
    while (has_room && view.pending > 0)
        has_room = cross_row(&view, ((const beam *)self->scratch)[--view.pending]);
    return has_room;
}

/* A path that bends round a corner never leaves it straight away from the wall. */
static bool may_leave_by(const point_search *self, mb_cell point, int32_t down, int32_t right) {
    if (!is_same_point(point, label_of(self, point)->parent))
        return is_free_towards(self->grid, point, -down, -right);
    return !is_pinch(self->grid, point) || (down > 0 && right > 0);
}

static bool expand(point_search *self, mb_cell point) {
    if (mb_sees(self->grid, point, self->goal))
        return mb_offer_segment(self, point, self->goal);
    for (int32_t down = -1; down <= 1; down += 2)
        for (int32_t right = -1; right <= 1; right += 2)
            if (may_leave_by(self, point, down, right) && !offer_corners(self, point, down, right))
                return false;
    return true;
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    return mb_point_search_prepare(grid, moves, expand, state);
}

const mb_algorithm mb_visibility_textbook = {
    .name = "visibility-textbook",
    .summary = "shortest any-angle paths, by A* on the corners that see each other",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_ANY | MB_OPTIMAL,
    .prepare = prepare,
    .query = mb_point_search_query,
    .release = mb_point_search_release,
    .update = mb_point_search_update,
};
