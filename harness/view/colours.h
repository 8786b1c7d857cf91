/* The colours of drawings and pictures. */
#pragma once

#include <mazebench/mazebench.h>

typedef struct {
    uint8_t red, green, blue;
} colour;

/* From FIRST_SHADE on come the shades of explored cells, from early to late. */
enum {
    FLOOR_COLOUR,
    WALL_COLOUR,
    PATH_COLOUR,
    GLOW_COLOUR,
    START_COLOUR,
    GOAL_COLOUR,
    FIRST_SHADE
};
enum { SHADES = 26, DARKNESSES = 8, PALETTE_SIZE = (FIRST_SHADE + SHADES) * DARKNESSES };
enum { COSTLIEST_GROUND = DARKNESSES - 2, WALL_DARKNESS };

colour colour_of(int index);

/* A pixel is an index into the palette: a colour, and how far it is darkened towards a wall. */
static inline uint8_t pixel_of(int colour_index, int darkness) {
    return (uint8_t)(colour_index * DARKNESSES + darkness);
}

colour palette_colour(int pixel);

/* Of the free cells; 1 to 1 if there are none, or no costs. */
typedef struct {
    int least, most;
} cost_range;

cost_range cost_range_of(const mb_grid *grid);

/* From 0 for the least cost to `top` for the most. The scale goes by square roots, so that a
 * few costly cells do not make all the others look alike. */
int cost_level(cost_range costs, int cost, int top);
