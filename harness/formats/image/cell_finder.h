/* Finds the cells of a maze in a decoded picture. */
#pragma once

#include "formats/image/palette.h"

typedef struct {
    const maze_hints *hints;
    image picture;
    palette tones;
    pixel_box whole;
    wall_rule rule; /* the one that is being tried */
    mb_grid light;  /* the pixels that are no wall under it */
    maze *result;
    lattice cells; /* the result's */

    mb_cell unclear; /* the last pixel at which a lattice failed, or -1,-1 */
} picture_reader;

/* Makes the result's grid, and sets `cells`. */
bool find_cells(picture_reader *reader);
