#include "formats/image/image.h"
#include "formats/image/png_file.h"

#include <string.h>

static void get_bytes(png_structp png, png_bytep bytes, size_t count) {
    source *file = png_get_io_ptr(png);
    if (source_peek(file, count).length < count)
        png_error(png, "the file is cut short");
    memcpy(bytes, file->next, count);
    file->next += count;
}

/* An interlaced picture comes in seven passes, each with some of the pixels of some of the rows. */
static bool read_samples(png_structp png, png_infop info, bool is_interlaced, image *picture) {
    png_read_update_info(png, info);
    pixel_row row = {.samples = picture->samples, .channels = png_get_channels(png, info)};
    row.maximum = png_get_bit_depth(png, info) == 16 ? UINT16_MAX : UINT8_MAX;
    for (int pass = 0; pass < (is_interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        const size_t y_step = is_interlaced ? (size_t)PNG_PASS_ROW_OFFSET(pass) : 1;
        row.step = is_interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        row.count =
            is_interlaced ? (size_t)PNG_PASS_COLS((int)picture->width, pass) : picture->width;
        for (size_t y = (size_t)PNG_PASS_START_ROW(pass); row.count && y < picture->height;
             y += y_step) {
            png_read_row(png, picture->samples, NULL);
            row.first = y * picture->width + (size_t)PNG_PASS_START_COL(pass);
            if (!image_add_row(picture, &row))
                return false;
        }
    }
    return true;
}

static bool read_chunks(png_structp png, png_infop info, image *picture) {
    png_set_read_fn(png, picture->file, get_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "tEXt", 1);
    png_read_info(png, info);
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
    if (picture->bits.bits) {
        png_set_packswap(png); /* a row of the PNG is then a row of the map */
        for (size_t y = 0; y < picture->height; y++)
            png_read_row(png, (png_bytep)row_bits(&picture->bits, y), NULL);
    } else {
        if (!is_grey)
            png_set_gray_to_rgb(png);
        if (is_grey && picture->as_costs)
            png_set_packing(png); /* which, unlike expanding, keeps the values */
        else
            png_set_expand(png);
        if (!read_samples(png, info, is_interlaced, picture))
            return false;
    }
    png_read_end(png, NULL);
    return true;
}

static bool catch_errors(png_structp png, png_infop info, image *picture) {
    if (setjmp(png_jmpbuf(png)))
        return refuse_damage(picture, failure_message());
    return read_chunks(png, info, picture);
}

bool decode_png(image *picture) {
    picture->format = "PNG";
    png_structp png = must_have(
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning));
    png_infop info = must_have(png_create_info_struct(png));
    const bool decoded = catch_errors(png, info, picture);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
