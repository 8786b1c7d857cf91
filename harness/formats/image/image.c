#include "formats/image/image.h"

#include "formats/maze_size.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { RED, GREEN, BLUE, ALPHA };

bool image_create(image *picture, uint64_t width, uint64_t height, bool is_one_bit) {
    const char *name = picture->file->name;
    if (!size_is_allowed(height, width))
        return refuse_size(name);
    picture->width = (uint32_t)width;
    picture->height = (uint32_t)height;
    if (picture->as_costs)
        return create_terrain(name, height, width, &picture->grid);
    if (is_one_bit)
        return create_grid(name, height, width, &picture->grid);
    picture->tones = allocate(height, width);
    return true;
}

void image_add_comment(image *picture, const char *comment) {
    const char *own = format_text(CELLS_COMMENT, picture->width, picture->height);
    picture->is_generated |= strcmp(comment, own) == 0;
}

void image_destroy(image *picture) {
    free(picture->tones);
    mb_grid_destroy(&picture->grid);
}

static unsigned sample_at(const pixel_row *row, size_t index) {
    return row->maximum > UINT8_MAX
               ? (unsigned)row->samples[2 * index] << 8 | row->samples[2 * index + 1]
               : row->samples[index];
}

static bool add_costs(image *picture, const pixel_row *row) {
    uint16_t *costs = picture->grid.costs + (size_t)row->y * picture->width;
    size_t at = 0;
    for (uint32_t x = row->x; x < picture->width; x += row->step, at += row->channels) {
        costs[x] = (uint16_t)sample_at(row, at);
        for (unsigned channel = GREEN; channel < row->channels; channel++)
            if (sample_at(row, at + channel) != (channel == ALPHA ? row->maximum : costs[x]))
                return failure("%s: the pixel at %u,%u is coloured or transparent, but --costs "
                               "takes greys; save the picture as greyscale",
                               picture->file->name, row->y, x);
    }
    return true;
}

/* Green takes in sea green. Red is narrow enough to leave out orange and brown. */
static hue hue_of_colour(int red, int green, int blue) {
    enum { VIVID = 56 };
    if (green - red > VIVID && green - blue > VIVID / 2)
        return HUE_GREEN;
    const int others = MAX(green, blue), spread = abs(green - blue);
    if (red - others > MAX(VIVID, 2 * spread))
        return HUE_RED;
    const int least = MIN(green, blue);
    return MAX(red, others) - MIN(red, least) > VIVID ? HUE_OTHER : HUE_NONE;
}

static uint8_t tone_of(image *picture, const pixel_row *row, size_t at) {
    int colour[ALPHA + 1] = {[ALPHA] = UINT8_MAX};
    for (unsigned channel = 0; channel < ALPHA || channel < row->channels; channel++) {
        const unsigned sample = sample_at(row, at + (channel < row->channels ? channel : 0));
        colour[channel] =
            sample < row->maximum ? (int)(sample * UINT8_MAX / row->maximum) : UINT8_MAX;
    }
    for (int channel = RED; channel < ALPHA; channel++)
        colour[channel] = UINT8_MAX - (UINT8_MAX - colour[channel]) * colour[ALPHA] / UINT8_MAX;
    const int grey = (77 * colour[RED] + 150 * colour[GREEN] + 29 * colour[BLUE]) / 256;
    const hue found = hue_of_colour(colour[RED], colour[GREEN], colour[BLUE]);
    picture->has_grey[grey] |= found == HUE_NONE;
    return (uint8_t)((grey & ~HUE_MASK) | (int)found);
}

/* A maze has few colours, and the tone of each is worked out once if it has a byte a channel. */
static void add_colours(image *picture, const pixel_row *row) {
    const size_t channels = row->channels;
    uint8_t *tones = picture->tones + (size_t)row->y * picture->width;
    size_t at = 0;
    for (uint32_t x = row->x; x < picture->width; x += row->step, at += channels) {
        if (row->maximum != UINT8_MAX) {
            tones[x] = tone_of(picture, row, at);
            continue;
        }
        const uint8_t *pixel = row->samples + at;
        const uint64_t key = UINT64_C(1) << 32 | (uint64_t)pixel[channels - 1] << 24 |
                             (uint64_t)(pixel[2] << 16 | pixel[1] << 8 | pixel[0]);
        uint64_t *known = &picture->known_tones[(uint32_t)key * UINT32_C(0x9E3779B9) >> 22];
        if (*known >> 8 != key)
            *known = key << 8 | tone_of(picture, row, at);
        tones[x] = (uint8_t)*known;
    }
}

static void add_greys(image *picture, const pixel_row *row) {
    uint8_t *tones = picture->tones + (size_t)row->y * picture->width;
    const uint8_t *grey = row->samples;
    for (uint32_t x = row->x, width = picture->width, step = row->step; x < width; x += step) {
        picture->has_grey[*grey] = true;
        tones[x] = *grey++ & (uint8_t)~HUE_MASK;
    }
}

bool image_add_row(image *picture, const pixel_row *row) {
    if (picture->as_costs)
        return add_costs(picture, row);
    if (row->maximum == UINT8_MAX && row->channels == 1)
        add_greys(picture, row);
    else
        add_colours(picture, row);
    return true;
}
