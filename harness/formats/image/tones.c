#include "formats/image/tones.h"

#include "formats/map.h"

#include <string.h>
#include <sys/param.h>

enum { TONES = 256, MIDDLE_GREY = 128, UNKNOWN_GROUND = 205, FREE_GROUND = 254, LEAST_RANGE = 48 };

static hue hue_of(int tone) {
    return (hue)(tone & HUE_MASK);
}

static bool is_mark(const tone_histogram *tones, int tone) {
    return hue_of(tone) != HUE_OTHER && tones->is_mark[hue_of(tone)];
}

/* The pixels of one hue that are darker than `limit`. */
static uint64_t count_hue(const tone_histogram *tones, hue wanted, int limit) {
    uint64_t count = 0;
    for (int tone = (int)wanted; tone < limit; tone += HUE_MASK + 1)
        count += tones->counts[tone];
    return count;
}

/* Of the pixels of one hue that are darker than `limit`. */
static pixel_box find_extent(const image *picture, hue wanted, int limit) {
    pixel_box box = {{INT32_MAX, INT32_MAX}, {0, 0}};
    const uint8_t *tone = picture->tones;
    for (int32_t y = 0; y < (int32_t)picture->height; y++)
        for (int32_t x = 0; x < (int32_t)picture->width; x++, tone++)
            if (hue_of(*tone) == wanted && *tone < limit)
                for (axis a = DOWN; a < AXES; a++) {
                    const int32_t at = a == DOWN ? y : x;
                    box.from[a] = MIN(at, box.from[a]);
                    box.to[a] = MAX(at + 1, box.to[a]);
                }
    return box;
}

/* Whether all that is black is lower than a box, and above or below it. */
static bool is_black_a_caption(const image *picture, pixel_box box) {
    const pixel_box black = find_extent(picture, HUE_NONE, MIDDLE_GREY / 2);
    return black.to[DOWN] && box_side(black, DOWN) < box_side(box, DOWN) &&
           (black.to[DOWN] < box.from[DOWN] || black.from[DOWN] > box.to[DOWN]);
}

/* A colour is the walls if it is not one solid spot, and little else is dark but a caption. */
static void find_marks(tone_histogram *tones) {
    const image *picture = tones->picture;
    const uint64_t dark =
        count_hue(tones, HUE_NONE, MIDDLE_GREY) + count_hue(tones, HUE_OTHER, MIDDLE_GREY);
    for (hue mark = HUE_GREEN; mark <= HUE_RED; mark++) {
        const uint64_t count = count_hue(tones, mark, TONES);
        if (!count)
            continue;
        const pixel_box box = tones->extent[mark] = find_extent(picture, mark, TONES);
        const double area = (double)box_side(box, DOWN) * box_side(box, ACROSS);
        tones->is_mark[mark] = (double)count > 0.7 * area ||
                               (2 * dark >= count &&
                                !((double)count > 0.1 * area && is_black_a_caption(picture, box)));
    }
}

/* The first tone, going by `step`, past more than `skipped` pixels. */
static int end_of_range(const tone_histogram *tones, int step, uint64_t skipped) {
    int tone = step > 0 ? 0 : TONES - 1;
    for (uint64_t seen = 0; tone + step >= 0 && tone + step < TONES; tone += step)
        if (!is_mark(tones, tone) && (seen += tones->counts[tone]) > skipped)
            break;
    return tone;
}

/* ROS saves 0, 205 and 254. A map that was touched up has a few other greys too. */
static bool is_robot_map(const tone_histogram *tones, uint64_t pixels) {
    const image *picture = tones->picture;
    const uint64_t unknown = tones->counts[UNKNOWN_GROUND & ~HUE_MASK];
    const uint64_t others =
        pixels - unknown - tones->counts[0] - tones->counts[FREE_GROUND & ~HUE_MASK];
    const bool is_pgm = strcmp(picture->format, "PGM") == 0;
    if (!picture->has_grey[UNKNOWN_GROUND])
        return is_pgm && picture->has_grey[FREE_GROUND] && !picture->has_grey[TONES - 1] &&
               !others && !unknown;
    return (picture->has_grey[FREE_GROUND] || (is_pgm && picture->has_grey[TONES - 1])) &&
           unknown > 4 * others;
}

void count_tones(const image *picture, tone_histogram *tones) {
    *tones = (tone_histogram){.picture = picture, .lightest = TONES - 1};
    if (!picture->tones)
        return;
    const size_t pixels = (size_t)picture->width * picture->height;
    uint32_t counts[4][TONES] = {{0}}; /* four, so that a run of one tone does not queue on one */
    for (size_t i = 0; i < pixels; i++)
        counts[i % 4][picture->tones[i]]++;
    for (int i = 0; i < 4 * TONES; i++)
        tones->counts[i % TONES] += counts[i / TONES][i % TONES];
    find_marks(tones);
    for (int attempt = 0; attempt < 2 && !(attempt && has_contrast(tones)); attempt++) {
        tones->darkest = end_of_range(tones, 1, attempt ? 0 : pixels / 200);
        tones->lightest = end_of_range(tones, -1, attempt ? 0 : pixels / 200);
    }
    tones->is_robot_map = is_robot_map(tones, pixels);
}

bool has_contrast(const tone_histogram *tones) {
    return tones->lightest - tones->darkest >= LEAST_RANGE;
}

bool is_middle_grey(const tone_histogram *tones, uint8_t tone) {
    const int margin = (tones->lightest - tones->darkest) / 4;
    return hue_of(tone) == HUE_NONE && tone > tones->darkest + margin &&
           tone < tones->lightest - margin;
}

bool is_crisp(const tone_histogram *tones) {
    uint64_t middle = 0;
    for (int tone = 0; tone < TONES; tone++)
        middle += is_middle_grey(tones, (uint8_t)tone) ? tones->counts[tone] : 0;
    return tones->lightest >= MIDDLE_GREY &&
           (tones->darkest < MIDDLE_GREY || !has_contrast(tones)) &&
           32 * middle <= count_hue(tones, HUE_NONE, MIDDLE_GREY);
}

bool has_two_tones(const tone_histogram *tones) {
    int count = 0;
    for (int tone = 0; tone < TONES; tone++)
        count += tones->counts[tone] && !is_mark(tones, tone);
    return count <= 2;
}

static bool is_wall_grey(const tone_histogram *tones, wall_rule rule, int grey) {
    const int range = tones->lightest - tones->darkest;
    switch (rule) {
    case BELOW_MIDDLE_GREY:
        return grey < (tones->is_robot_map ? UNKNOWN_GROUND : MIDDLE_GREY);
    case DARKER_HALF:
        return grey < tones->darkest + range / 2;
    case DARK_LINES:
        return grey < tones->lightest - range / 3;
    case LIGHTER_HALF:
        return grey >= tones->darkest + range / 2;
    case LIGHT_LINES:
        return grey > tones->darkest + range / 4;
    }
    return false;
}

/* Among lines that have no colour, a coloured one is a route or a label. */
static bool is_colour_decoration(const tone_histogram *tones, wall_rule rule) {
    uint64_t lines[HUE_MASK + 1] = {0};
    for (int tone = 0; tone < TONES; tone++)
        if (is_wall_grey(tones, rule == DARK_LINES ? DARKER_HALF : rule, tone))
            lines[hue_of(tone)] += tones->counts[tone];
    return (rule == DARK_LINES || rule == LIGHT_LINES) &&
           2 * lines[HUE_NONE] > lines[HUE_GREEN] + lines[HUE_RED] + lines[HUE_OTHER];
}

void find_light_pixels(const tone_histogram *tones, wall_rule rule, mb_grid *light) {
    const bool ignores_colour = is_colour_decoration(tones, rule);
    uint8_t is_light[TONES];
    for (int tone = 0; tone < TONES; tone++)
        is_light[tone] = !is_wall_grey(tones, rule, tone) || is_mark(tones, tone) ||
                         (ignores_colour && hue_of(tone) != HUE_NONE);
    *light = new_map((int32_t)tones->picture->height, (int32_t)tones->picture->width, false);
    const uint8_t *tone = tones->picture->tones;
    uint64_t *word = light->bits;
    for (int32_t y = 0; y < light->rows; y++)
        for (int32_t left = light->cols; left > 0; left -= 64) {
            uint64_t bits = 0;
            for (int32_t bit = 0; bit < 64 && bit < left; bit++)
                bits |= (uint64_t)is_light[*tone++] << bit;
            *word++ = bits;
        }
}
