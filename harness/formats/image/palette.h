/* Which tones of a picture are wall, floor, a mark for an end, or in doubt. */
#pragma once

#include "formats/image/image.h"
#include "formats/lattice.h"
#include "formats/maze.h"

typedef struct {
    const image *picture;
    uint64_t counts[TONES];
    colour main[6]; /* the commonest that differ */
    size_t main_count;
    double darkness[TONES]; /* from 0 for floor to 1 for wall, or NaN for a mark or other colour */
    bool is_sure[TONES];    /* it is wall, floor or a mark, and no blend or third colour */
    pixel_box
        spots[MAZE_ENDS]; /* all the green, and all the red; empty unless that is a small spot */
    int tolerance;        /* in one channel, between tones that count as one colour */
    bool has_doubts, has_third_colour;
    bool is_from_ros; /* it has ROS's 254, and no grey but that, 205 and black */
} palette;

/* Resizing makes thin lines pale, so the rules for lines take paler tones too. */
typedef enum { DARKER_HALF, DARK_LINES, LIGHT_LINES } wall_rule;

/* `walls` is --wall, or NULL. */
bool read_palette(const image *picture, const char *walls, palette *tones);

/* Bitmaps whose free bits are the pixels that are no wall, and those whose tone is sure or,
 * if asked, a blend of wall and floor. */
mb_grid find_floor(const palette *tones, wall_rule rule);
mb_grid find_sure(const palette *tones, bool with_blends);

/* "--wall with those of its main colours that are walls ...", to follow "give". */
const char *colour_advice(const palette *tones);
