/* What there is to draw. */
#pragma once

#include "view/recorder.h"

typedef struct {
    const mb_grid *grid;
    mb_cell start, goal;
    const uint8_t *moves; /* from the start */
    size_t length;
    const exploration *explored; /* or NULL */
    bool is_any_angle;           /* so that the ends and the waypoints are corners of cells */
    const mb_cell *waypoints;    /* `length` of them, in the place of moves */
    const mb_cell *goals;        /* of a field, in the place of both ends */
    size_t goal_count;
} scene;

typedef struct {
    uint8_t red, green, blue;
} colour;

enum { SHADES = 26 };

/* The colours of drawings; SHADES of them, from FIRST_SHADE on, run from early to late. */
enum {
    FLOOR_COLOUR,
    WALL_COLOUR,
    PATH_COLOUR,
    GLOW_COLOUR,
    START_COLOUR,
    GOAL_COLOUR,
    FIRST_SHADE
};
colour colour_of(int index);
colour blend(colour from, colour to, int part, int whole);

/* FLOOR_COLOUR for turn 0, or else a shade. */
static inline int shade_of(const exploration *explored, uint32_t turn) {
    return turn ? FIRST_SHADE + (int)((turn - 1.0) * SHADES / explored->last_turn) : FLOOR_COLOUR;
}

/* Of the free cells; 1 to 1 if there are none, or no costs. */
typedef struct {
    int least, most;
} cost_range;

cost_range cost_range_of(const mb_grid *grid);

/* From 0 for the least cost to `top` for the most. The scale goes by square roots, so that a
 * few costly cells do not make all the others look alike. */
int cost_level(cost_range costs, int cost, int top);
