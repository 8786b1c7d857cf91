#include "formats/image/image.h"
#include "formats/image/png_file.h"

#include "system/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    image *picture;
    png_structp png;
    png_infop info;
    uint8_t *samples;
} decoder;

static void get_bytes(png_structp png, png_bytep bytes, size_t count) {
    source *file = png_get_io_ptr(png);
    if (source_peek(file, count).length < count)
        png_error(png, "the file is cut short");
    memcpy(bytes, file->next, count);
    file->next += count;
}

static bool read_pass(const decoder *reader, pixel_row row, uint32_t y_step) {
    for (; row.x < reader->picture->width && row.y < reader->picture->height; row.y += y_step) {
        png_read_row(reader->png, reader->samples, NULL);
        if (!image_add_row(reader->picture, &row))
            return false;
    }
    return true;
}

static bool read_samples(decoder *reader, bool is_grey, bool is_interlaced) {
    const int depth = png_get_bit_depth(reader->png, reader->info);
    pixel_row row = {.maximum = depth == 16 ? UINT16_MAX : UINT8_MAX, .step = 1};
    if (is_grey && reader->picture->as_costs) {
        png_set_packing(reader->png); /* which, unlike expanding, keeps the values */
    } else {
        png_set_expand(reader->png);
        if (!is_grey)
            png_set_gray_to_rgb(reader->png);
    }
    png_read_update_info(reader->png, reader->info);
    row.channels = png_get_channels(reader->png, reader->info);
    row.samples = reader->samples = allocate(png_get_rowbytes(reader->png, reader->info), 1);
    if (!is_interlaced)
        return read_pass(reader, row, 1);
    for (unsigned pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        row.y = PNG_PASS_START_ROW(pass);
        row.x = PNG_PASS_START_COL(pass);
        row.step = (uint32_t)PNG_PASS_COL_OFFSET(pass);
        if (!read_pass(reader, row, (uint32_t)PNG_PASS_ROW_OFFSET(pass)))
            return false;
    }
    return true;
}

/* libpng leaves the bits past the last pixel as they were: 0. */
static void read_bits(png_structp png, const mb_grid *light) {
    png_set_packswap(png);
    for (size_t y = 0; y < (size_t)light->rows; y++)
        png_read_row(png, (png_bytep)(light->bits + y * light->stride), NULL);
}

static bool read_chunks(decoder *reader) {
    png_structp png = reader->png;
    png_infop info = reader->info;
    png_set_read_fn(png, reader->picture->file, get_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "tEXt", 1);
    png_read_info(png, info);
    image *picture = reader->picture;
    png_color_16p transparent = NULL;
    png_get_tRNS(png, info, NULL, NULL, &transparent);
    const bool is_grey =
        png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY && (!transparent || picture->as_costs);
    picture->transparent_cost = is_grey && transparent ? transparent->gray : 0;
    const bool is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    png_textp texts;
    if (!image_create(picture, png_get_image_width(png, info), png_get_image_height(png, info),
                      is_grey && !is_interlaced && png_get_bit_depth(png, info) == 1,
                      png_get_text(png, info, &texts, NULL) ? texts->text : ""))
        return false;
    if (picture->bits.bits)
        read_bits(png, &picture->bits);
    else if (!read_samples(reader, is_grey, is_interlaced))
        return false;
    png_read_end(png, NULL);
    return true;
}

static bool catch_errors(decoder *reader) {
    if (setjmp(png_jmpbuf(reader->png)))
        return refuse_damage(reader->picture, failure_message());
    return read_chunks(reader);
}

bool decode_png(image *picture) {
    decoder reader = {.picture = picture};
    reader.png = must_have(
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning));
    reader.info = must_have(png_create_info_struct(reader.png));
    const bool decoded = catch_errors(&reader);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.samples);
    return decoded;
}
