#include "view/colours.h"

#include <math.h>

_Static_assert(PALETTE_SIZE == 256, "a pixel is a byte");

static colour blend(colour from, colour to, int part, int whole) {
    return (colour){(uint8_t)(from.red + (to.red - from.red) * part / whole),
                    (uint8_t)(from.green + (to.green - from.green) * part / whole),
                    (uint8_t)(from.blue + (to.blue - from.blue) * part / whole)};
}

/* The shades grow darker as well as bluer, so they keep their order in grey. */
colour colour_of(int index) {
    static const colour fixed[] = {
        [FLOOR_COLOUR] = {255, 255, 255}, [WALL_COLOUR] = {36, 38, 46},
        [PATH_COLOUR] = {214, 30, 30},    [GLOW_COLOUR] = {240, 70, 60},
        [START_COLOUR] = {0, 150, 70},    [GOAL_COLOUR] = {150, 40, 190}};
    static const colour ramp[] = {{255, 236, 150}, {140, 216, 190}, {100, 150, 235}};
    if (index < FIRST_SHADE)
        return fixed[index];
    const int half = SHADES / 2, shade = index - FIRST_SHADE;
    return blend(ramp[shade / half], ramp[shade / half + 1], shade % half, half);
}

/* Ground stays light enough for its colour to show, and well apart from a wall. Any colour at its
 * darkest is a wall, so WALL_COLOUR's own row is free to be an even scale of greys, for text. */
colour palette_colour(int pixel) {
    static const int percents[DARKNESSES] = {0, 9, 18, 27, 36, 45, 55, 100};
    const int index = pixel / DARKNESSES, darkness = pixel % DARKNESSES;
    const colour wall =
        blend(colour_of(WALL_COLOUR), colour_of(PATH_COLOUR), index == GLOW_COLOUR, 2);
    return index == WALL_COLOUR ? blend(colour_of(FLOOR_COLOUR), wall, darkness, WALL_DARKNESS)
                                : blend(colour_of(index), wall, percents[darkness], 100);
}

cost_range cost_range_of(const mb_grid *grid) {
    uint16_t below_least = UINT16_MAX, most = 0; /* a wall's 0, less 1, wraps round to the top */
    const size_t count = grid->costs ? (size_t)grid->rows * (size_t)grid->cols : 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t cost = grid->costs[i], below = (uint16_t)(cost - 1);
        below_least = below < below_least ? below : below_least;
        most = cost > most ? cost : most;
    }
    return most ? (cost_range){below_least + 1, most} : (cost_range){1, 1};
}

int cost_level(cost_range costs, int cost, int top) {
    if (cost <= costs.least)
        return 0;
    return (int)lround(top * (sqrt(cost) - sqrt(costs.least)) /
                       (sqrt(costs.most) - sqrt(costs.least)));
}
