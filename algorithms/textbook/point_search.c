#include "textbook/point_search.h"

#include "memory/block.h"
#include "search/pool.h"

#include <math.h>

typedef struct point_entry {
    double estimate, cost;
    mb_cell point;
} entry;

/* The root of a whole number is rounded alike on every machine, which hypot's result is not. */
static double distance(mb_cell a, mb_cell b) {
    const int64_t down = a.row - b.row, across = a.col - b.col;
    return sqrt((double)(down * down + across * across));
}

static bool comes_before(const entry *a, const entry *b) {
    return a->estimate < b->estimate || (a->estimate == b->estimate && a->cost > b->cost);
}

static bool push(point_search *self, entry item) {
    entry *heap =
        pool_reserve(self->heap, sizeof *heap, &self->heap_capacity, self->heap_count + 1);
    if (!heap)
        return false;
    self->heap = heap;
    size_t hole = self->heap_count++;
    for (; hole > 0 && comes_before(&item, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = item;
    return true;
}

static mb_cell pop(point_search *self) {
    entry *heap = self->heap;
    const mb_cell best = heap[0].point;
    const size_t last = --self->heap_count;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * hole + 1) {
        if (child + 1 < last && comes_before(&heap[child + 1], &heap[child]))
            child++;
        if (!comes_before(&heap[child], &heap[last]))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = heap[last];
    return best;
}

static bool open_point(point_search *self, mb_cell point, mb_cell parent, double cost) {
    point_label *label = label_of(self, point);
    if (label->stage == POINT_UNSEEN)
        self->reached[self->reached_count++] = point;
    *label = (point_label){cost, parent, POINT_OPEN};
    return push(self, (entry){cost + distance(point, self->goal), cost, point});
}

bool mb_offer_segment(point_search *self, mb_cell from, mb_cell to) {
    const point_label *label = label_of(self, to);
    const double cost = label_of(self, from)->cost + distance(from, to);
    if (label->stage == POINT_CLOSED || (label->stage == POINT_OPEN && label->cost <= cost))
        return true;
    return open_point(self, to, from, cost);
}

/* A path is no longer than the list of reached points, so it is written backwards from there. */
static mb_status trace_back(const point_search *self, mb_cell start, mb_answer *answer) {
    mb_cell *const end = self->path + self->reached_count, *first = end - 1;
    for (*first = self->goal; !is_same_point(*first, start); first--)
        first[-1] = label_of(self, *first)->parent;
    answer->waypoints = first;
    answer->waypoint_count = (size_t)(end - first);
    answer->cost = label_of(self, self->goal)->cost;
    return MB_OK;
}

static mb_status search(point_search *self, mb_cell start, mb_answer *answer) {
    if (!open_point(self, start, start, 0))
        return MB_NO_MEMORY;
    while (self->heap_count > 0) {
        const mb_cell point = pop(self);
        if (is_same_point(point, self->goal))
            return trace_back(self, start, answer);
        if (label_of(self, point)->stage == POINT_CLOSED)
            continue;
        label_of(self, point)->stage = POINT_CLOSED;
        answer->expanded++;
        if (!self->expand(self, point))
            return MB_NO_MEMORY;
    }
    return MB_NO_PATH;
}

mb_status mb_point_search_query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    point_search *self = state;
    if (!mb_is_free(self->grid, start.row, start.col) ||
        !mb_is_free(self->grid, goal.row, goal.col))
        return MB_NO_PATH;
    self->goal = goal;
    const mb_status status = search(self, start, answer);
    for (size_t i = 0; i < self->reached_count; i++)
        label_of(self, self->reached[i])->stage = POINT_UNSEEN;
    self->reached_count = self->heap_count = 0;
    return status;
}

/* The searches read the caller's grid itself, so nothing goes out of date. */
mb_status mb_point_search_update(void *state, mb_cell first, mb_cell last) {
    (void)state, (void)first, (void)last;
    return MB_OK;
}

void mb_point_search_release(void *state) {
    point_search *self = state;
    mb_block_destroy(self->labels);
    mb_block_destroy(self->reached);
    mb_block_destroy(self->path);
    free(self->heap);
    free(self->scratch);
    free(self);
}

mb_status mb_point_search_prepare(const mb_grid *grid, int moves, point_expander *expand,
                                  void **state) {
    if (moves != MB_ANY_ANGLE)
        return MB_INVALID;
    point_search *self = malloc(sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    const size_t points = ((size_t)grid->rows + 1) * ((size_t)grid->cols + 1);
    *self = (point_search){.grid = grid,
                           .expand = expand,
                           .labels = mb_block_create(points, sizeof *self->labels),
                           .reached = mb_block_create(points, sizeof *self->reached),
                           .path = mb_block_create(points, sizeof *self->path)};
    if (!self->labels || !self->reached || !self->path) {
        mb_point_search_release(self);
        return MB_NO_MEMORY;
    }
    *state = self;
    return MB_OK;
}
