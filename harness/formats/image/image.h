/* A decoded picture, and the decoders that fill one in. */
#pragma once

#include "formats/image/robot_map.h"
#include "formats/map.h"
#include "system/memory.h"

enum { RED, GREEN, BLUE, ALPHA };

typedef struct {
    int of[ALPHA];
} colour;

/* A pixel is laid on white and kept as one byte, its tone: one of 128 greys, or above them one of
 * 5 by 5 by 5 colours. */
enum { GREYS = 128, TONES = 256 };

typedef struct {
    source *file;
    bool as_costs;
    bool needs_tones;   /* even if it has a bit a pixel */
    robot_map robot;    /* if it has a name, free ground is made white and the rest black */
    const char *format; /* "PNG" */
    uint32_t width, height;
    bool is_generated;         /* by write_maze, so that a pixel is a cell */
    uint16_t transparent_cost; /* or 0 */

    /* One of these three holds the pixels. */
    uint8_t *tones;
    uint16_t *costs;
    mb_grid bits; /* the white ones are free */

    uint8_t *samples;           /* room for a decoder's row */
    colour colours[TONES];      /* of a pixel with each tone */
    uint64_t known_tones[1024]; /* a hash table: a pixel's bytes above its tone */
} image;

/* The comment by which write_maze says that a pixel is a cell, since a small maze can look like a
 * smaller one with a margin. It has the width and height, so it is void in a resized copy. */
#define CELLS_COMMENT "%u by %u cells of 1 px"

/* A row of pixels as a file stores it. It need not be a row of the picture, if that is interlaced
 * or turned. */
typedef struct {
    const uint8_t *samples; /* two bytes each, the high one first, if `maximum` is over 255 */
    unsigned channels;      /* grey, RGB or RGBA */
    unsigned maximum;
    size_t count;
    size_t first;   /* where the first pixel goes, counting row by row */
    ptrdiff_t step; /* from there to the next */
} pixel_row;

/* For decoders: sets the size, and makes room that takes memory only as rows are added. `comment`
 * is the file's own, or empty. */
bool image_create(image *picture, uint64_t width, uint64_t height, bool is_one_bit,
                  const char *comment);
bool image_add_row(image *picture, const pixel_row *row);

/* Records "a.png is a damaged PNG: ...", unless reading the file has failed. */
bool refuse_damage(const image *picture, const char *cause);

/* After a failed decoding too. */
void image_destroy(image *picture);

bool decode_png(image *picture);
bool decode_jpeg(image *picture);
bool decode_netpbm(image *picture);
