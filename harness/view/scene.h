/* What there is to draw. */
#pragma once

#include "view/audience.h"

typedef struct {
    const mb_grid *grid;
    mb_cell start, goal;
    const uint8_t *moves; /* from the start */
    size_t length;
    const exploration *explored; /* or NULL */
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

/* FLOOR_COLOUR or a shade, for a block of the exploration, which may be NULL. */
static inline int shade_at(const exploration *explored, int32_t row, int32_t col) {
    const uint32_t turn =
        explored ? explored->turns[(size_t)row * explored->stride + (size_t)col] : 0;
    return turn ? FIRST_SHADE + (int)((turn - 1.0) * SHADES / explored->last_turn) : FLOOR_COLOUR;
}
