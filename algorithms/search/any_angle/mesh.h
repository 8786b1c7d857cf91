/* The floor as rectangles, through which a beam of light finds the corners in sight of a point.
 *
 * A slab is a stack of equal runs of free cells, each run as long as it can be. So a slab has walls
 * to its left and right, and meets others only above and below, at portals. Every convex corner of
 * a wall is the end of one portal. Two walls that touch at a corner leave no portal between them.
 *
 *     # # . . . # # #        # # a a a # # #
 *     # # . . . # # #        # # a a a # # #
 *     . . . . . . . #        b b b b b b b #      b has one portal above it, and two below
 *     . . # # # . . #        c c # # # d d # */
#pragma once

#include <mazebench/mazebench.h>

enum { MAX_SIDE = INT16_MAX, MAX_CELLS = 1 << 26, CORNER_BITS = 22 };

/* A point, or the way from one to another; y grows downwards. */
typedef struct {
    int16_t x, y;
} vector;

static inline vector way_between(vector from, vector to) {
    return (vector){(int16_t)(to.x - from.x), (int16_t)(to.y - from.y)};
}

/* Positive if `b` points to the right of `a`. */
static inline int32_t cross(vector a, vector b) {
    return a.x * b.y - a.y * b.x;
}

typedef struct {
    vector at;
    vector wall; /* diagonally into its one wall cell */
} corner;

/* Corners and slabs count from 1. */
enum { NO_CORNER = 0, NO_SLAB = 0 };

typedef struct {
    int16_t left, right;
    uint32_t beyond;     /* the slab on its other side */
    uint32_t corners[2]; /* at its left and right ends, where the wall does not go straight on */
} portal;

typedef enum { UPWARDS, DOWNWARDS } heading;

typedef struct {
    int16_t left, right;
    int16_t lines[2];    /* its top and bottom, by heading */
    uint32_t portals[3]; /* from left to right; a heading's are from its entry up to the next */
    uint32_t region;     /* the first of the slabs that it is connected to */
} slab;

/* The rays from `left` to `right` across a slab, mirrored if need be so that they head downwards.
 */
typedef struct {
    vector left, right;
    uint32_t slab;
} beam;

/* A straight way to a corner that grazes its wall, so that a shortest path may bend there. */
typedef struct {
    vector way;
    uint32_t corner;
} sighting;

typedef struct {
    const mb_grid *grid;
    uint32_t *slab_of_cell;
    slab *slabs;
    portal *portals;
    corner *corners;
    size_t slab_count, portal_count, corner_count;

    beam *beams;         /* those that a scan has yet to follow */
    sighting *sightings; /* the last scan's, in no order */
    size_t sighting_count;
    uint64_t steps; /* the slabs that all scans have crossed */
} mesh;

/* The mesh must be destroyed even after a failure. */
mb_status mb_mesh_build(const mb_grid *grid, mesh *self);
void mb_mesh_destroy(mesh *self);
size_t mb_mesh_bytes(const mesh *self);

static inline uint32_t slab_at(const mesh *self, int32_t row, int32_t col) {
    if (!mb_is_free(self->grid, row, col))
        return NO_SLAB;
    return self->slab_of_cell[(size_t)row * (size_t)self->grid->cols + (size_t)col];
}

static inline bool are_connected(const mesh *self, mb_cell a, mb_cell b) {
    const uint32_t first = slab_at(self, a.row, a.col), second = slab_at(self, b.row, b.col);
    return first != NO_SLAB && second != NO_SLAB &&
           self->slabs[first].region == self->slabs[second].region;
}

/* Scans the quadrant of a point that has the signs of `diagonal`; its first cell must be free. */
void mb_scan_quadrant(mesh *self, vector from, vector diagonal);

/* Scans all round one end of a path, unless it comes upon the other end; then it returns true. It
 * may miss anything that lies straight behind a corner that it finds. */
bool mb_scan_from_end(mesh *self, vector from, vector other_end);
