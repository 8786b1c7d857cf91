/* What the textbook any-angle searches share: A* on the corners of cells, with a binary heap and
 * the straight line as its estimate. They differ in the segments that they offer from a point. */
#pragma once

#include "textbook/sight.h"

typedef enum { POINT_UNSEEN, POINT_OPEN, POINT_CLOSED } point_stage;

typedef struct {
    double cost;
    mb_cell parent; /* the start is its own */
    point_stage stage;
} point_label;

typedef struct point_search point_search;

/* Calls mb_offer_segment for the successors of a point. False if memory ran out. */
typedef bool point_expander(point_search *self, mb_cell point);

struct point_search {
    const mb_grid *grid;
    point_expander *expand;
    mb_cell goal;
    point_label *labels;
    mb_cell *reached, *path;
    size_t reached_count;
    struct point_entry *heap;
    size_t heap_count, heap_capacity;
    void *scratch; /* a pool for `expand` to use */
    size_t scratch_capacity;
};

static inline point_label *label_of(const point_search *self, mb_cell point) {
    return &self->labels[(size_t)point.row * ((size_t)self->grid->cols + 1) + (size_t)point.col];
}

/* Makes `from` the parent of `to` if that shortens its path. False if memory ran out. */
bool mb_offer_segment(point_search *self, mb_cell from, mb_cell to);

/* mb_algorithm's functions. */
mb_status mb_point_search_prepare(const mb_grid *grid, int moves, point_expander *expand,
                                  void **state);
mb_status mb_point_search_query(void *state, mb_cell start, mb_cell goal, mb_answer *answer);
mb_status mb_point_search_update(void *state, mb_cell first, mb_cell last);
void mb_point_search_release(void *state);
