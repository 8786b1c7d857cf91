#include "view/scene.h"

colour blend(colour from, colour to, int part, int whole) {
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
