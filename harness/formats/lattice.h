/* Cells on a regular lattice in a bitmap, whose free bits are its light pixels. Pictures and
 * line-drawn text both come to this.
 *
 *     ##################        first
 *     ##      ##      ##          |<-pitch->|
 *     ##      ##      ##        ##|       ##|       ##
 *     ##      ##########                  ||
 *                                         wall
 */
#pragma once

#include "formats/map.h"

typedef enum { DOWN, ACROSS, AXES } axis;

typedef struct {
    double first; /* where the first cell begins, in pixels */
    double pitch;
    double wall; /* the thickness of the line between two rooms; 0 between blocks */
    int32_t count;
} lattice_axis;

typedef struct {
    lattice_axis axes[AXES];
    bool is_exact; /* no edge is blurred or out of place */
} lattice;

/* The pixels from `from` up to but not including `to`. */
typedef struct {
    int32_t from[AXES], to[AXES];
} pixel_box;

static inline int32_t box_side(pixel_box box, axis a) {
    return box.to[a] - box.from[a];
}

static inline pixel_box box_of(const mb_grid *bitmap) {
    return (pixel_box){{0, 0}, {bitmap->rows, bitmap->cols}};
}

static inline double cell_centre(const lattice_axis *along, int32_t index) {
    return along->first + index * along->pitch + (along->pitch - along->wall) / 2;
}

/* The cell at or nearest to a point. */
mb_cell nearest_cell(const lattice *cells, double y, double x);

/* Both replace `cells`, and fail at a place that is neither wall nor floor, of which they give a
 * pixel. The lattice's size must be within the limits.
 *
 * A block's middle half must be all dark or all light. */
bool read_blocks(const mb_grid *light, const lattice *blocks, mb_grid *cells, mb_cell *unclear);

/* The line between two rooms must be drawn along nearly all of its length, or little of it. */
bool read_rooms(const mb_grid *light, const lattice *rooms, mb_grid *cells, mb_cell *unclear);

/* The share of the cells whose middle half is all dark. */
double dark_share(const mb_grid *light, const lattice *cells);

/* Whether a bitmap is dark all along some gap between the rooms in `cells`, or within `spread` of
 * a pitch from it. */
bool has_closed_gap(const mb_grid *light, const lattice *rooms, double spread,
                    const mb_grid *cells);
