/* Finds a maze's outer wall and its lattice in a bitmap, whose free bits are its light pixels. */
#pragma once

#include "formats/lattice.h"

/* The box of a rectangular wall that has only a few openings. */
bool find_outer_wall(const mb_grid *light, pixel_box *wall);

/* The coarsest lattice of rooms inside an outer wall on whose lines lie all the picture's edges
 * but the share `stray`. `cell_pixels` is a room's side or pitch if that is known, or else 0. */
bool fit_rooms(const mb_grid *light, pixel_box wall, int32_t cell_pixels, double stray,
               lattice *rooms);

/* The coarsest lattice of squares, 2 pixels or larger, that fills `area` and on whose lines nearly
 * all edges lie. */
bool fit_blocks(const mb_grid *light, pixel_box area, lattice *blocks);
