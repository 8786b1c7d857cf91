/* PNG files, a row at a time, so that no picture is ever held whole. */
#pragma once

#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint32_t width, height;
    const png_color *palette;                         /* of 256 colours, or NULL for greys */
    const uint8_t *(*row)(void *context, uint32_t y); /* called from the top down */
    void *context;
    const char *comment; /* or NULL */
    int grey_bits;       /* 8, 16, or 1 with the lowest bit first */
} png_picture;

/* A failed write is left for the stream's owner to find. */
bool write_png(FILE *stream, const png_picture *picture);

/* For png_create_*_struct: the first records a failure and jumps, the second does nothing. */
void on_png_error(png_structp png, png_const_charp message);
void on_png_warning(png_structp png, png_const_charp message);
