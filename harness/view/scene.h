/* What there is to draw. */
#pragma once

#include "view/exploration.h"

typedef struct {
    const mb_grid *grid;
    mb_cell start, goal;
    const uint8_t *moves; /* from the start */
    size_t length;
    exploration explored;
    bool is_any_angle;        /* so that the ends and the waypoints are corners of cells */
    const mb_cell *waypoints; /* `length` of them, in the place of moves */
    const mb_cell *goals;     /* of a field, in the place of both ends */
    size_t goal_count;
} scene;
