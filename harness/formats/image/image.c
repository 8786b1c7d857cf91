#include "formats/image/image.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

bool refuse_damage(const image *picture, const char *cause) {
    return !picture->file->failed && failure("%s is a damaged %s: %s; save it again",
                                             picture->file->name, picture->format, cause);
}

bool image_create(image *picture, uint64_t width, uint64_t height, bool is_one_bit,
                  const char *comment) {
    enum { MOST_PIXELS_A_BYTE = 8 * 1032 }; /* a bit each, at deflate's best */
    if (!check_maze_size(picture->file->name, height, width))
        return false;
    picture->width = (uint32_t)width;
    picture->height = (uint32_t)height;
    picture->is_generated =
        strcmp(comment, format_text(CELLS_COMMENT, picture->width, picture->height)) == 0;
    const size_t least = width * height / MOST_PIXELS_A_BYTE;
    if (source_peek(picture->file, least).length < least)
        return refuse_damage(picture, "the file is cut short");
    picture->samples = allocate(MAX(width, height), (ALPHA + 1) * sizeof(uint16_t));
    if (picture->as_costs)
        picture->costs = allocate(height, width * sizeof *picture->costs);
    else if (is_one_bit && !picture->needs_tones)
        picture->bits = new_map((int32_t)height, (int32_t)width, false);
    else
        picture->tones = allocate(height, width);
    return true;
}

void image_destroy(image *picture) {
    free(picture->tones);
    free(picture->costs);
    free(picture->samples);
    mb_grid_destroy(&picture->bits);
}

static unsigned sample_at(const pixel_row *row, size_t index) {
    return row->maximum > UINT8_MAX
               ? (unsigned)row->samples[2 * index] << 8 | row->samples[2 * index + 1]
               : row->samples[index];
}

static bool add_costs(const image *picture, const pixel_row *row) {
    for (size_t i = 0, at = 0; i < row->count; i++, at += row->channels) {
        const size_t place = row->first + i * (size_t)row->step;
        const unsigned cost = picture->costs[place] = (uint16_t)sample_at(row, at);
        bool is_grey = !picture->transparent_cost || cost != picture->transparent_cost;
        for (unsigned channel = GREEN; channel < row->channels; channel++)
            is_grey &= sample_at(row, at + channel) == (channel == ALPHA ? row->maximum : cost);
        if (!is_grey)
            return failure("%s: the pixel at %zu,%zu is coloured or transparent, but --costs takes "
                           "greys; save the picture as opaque greyscale",
                           picture->file->name, place / picture->width, place % picture->width);
    }
    return true;
}

/* The pixel laid on white. In a robot map it is white for free ground, and else black. */
static colour colour_at(const image *picture, const pixel_row *row, size_t at) {
    double shares[ALPHA + 1] = {[ALPHA] = 1};
    for (unsigned channel = 0; channel < ALPHA || channel < row->channels; channel++) {
        const unsigned sample = sample_at(row, at + (channel < row->channels ? channel : 0));
        shares[channel] = (double)MIN(sample, row->maximum) / row->maximum;
    }
    if (picture->robot.name) {
        const double shade = (shares[RED] + shares[GREEN] + shares[BLUE]) / 3;
        const int grey = is_free_ground(&picture->robot, shade, shares[ALPHA] == 1) ? UINT8_MAX : 0;
        return (colour){{grey, grey, grey}};
    }
    colour seen;
    for (int channel = RED; channel < ALPHA; channel++)
        seen.of[channel] =
            UINT8_MAX - (int)(UINT8_MAX * (1 - shares[channel]) * shares[ALPHA] + 0.5);
    return seen;
}

static uint8_t tone_at(image *picture, const pixel_row *row, size_t at) {
    enum { TINT = 16, STEP = 52 };
    const colour seen = colour_at(picture, row, at);
    const int red = seen.of[RED], green = seen.of[GREEN], blue = seen.of[BLUE];
    const int tone = abs(red - green) < TINT && abs(blue - green) < TINT
                         ? green / 2
                         : GREYS + red / STEP * 25 + green / STEP * 5 + blue / STEP;
    picture->colours[tone] = seen;
    return (uint8_t)tone;
}

/* For pixels with a byte a channel. A maze has few colours, so the tone of each is remembered. */
static inline void add_bytes(image *picture, const pixel_row *row, size_t channels) {
    uint8_t *tones = picture->tones + row->first;
    const uint8_t *pixel = row->samples, *const end = pixel + row->count * channels;
    for (ptrdiff_t x = 0, step = row->step; pixel < end; x += step, pixel += channels) {
        uint32_t bytes = 0;
        memcpy(&bytes, pixel, channels);
        const uint64_t key = UINT64_C(1) << 32 | bytes;
        uint64_t *known = &picture->known_tones[channels == 1 ? bytes : bytes * 0x9E3779B9 >> 22];
        if (*known >> 8 != key)
            *known = key << 8 | tone_at(picture, row, (size_t)(pixel - row->samples));
        tones[x] = (uint8_t)*known;
    }
}

bool image_add_row(image *picture, const pixel_row *row) {
    if (picture->as_costs)
        return add_costs(picture, row);
    if (row->maximum > UINT8_MAX)
        for (size_t i = 0; i < row->count; i++)
            picture->tones[row->first + i * (size_t)row->step] =
                tone_at(picture, row, i * row->channels);
    else if (row->channels == 1)
        add_bytes(picture, row, 1);
    else if (row->channels == 3)
        add_bytes(picture, row, 3);
    else
        add_bytes(picture, row, 4);
    return true;
}
