#include "formats/image/png_file.h"

#include "system/failure.h"
#include "system/memory.h"

void on_png_error(png_structp png, png_const_charp message) {
    record_failure("%s", message);
    png_longjmp(png, 1);
}

void on_png_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void put_bytes(png_structp png, png_bytep bytes, size_t count) {
    fwrite(bytes, 1, count, png_get_io_ptr(png));
}

static bool encode(png_structp png, png_infop info, const png_picture *picture) {
    if (setjmp(png_jmpbuf(png)))
        return failure("cannot make a PNG: %s", failure_message());
    png_set_IHDR(png, info, picture->width, picture->height,
                 picture->palette ? 8 : picture->grey_bits,
                 picture->palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (picture->palette)
        png_set_PLTE(png, info, picture->palette, PNG_MAX_PALETTE_LENGTH);
    char key[] = "Comment";
    if (picture->comment)
        png_set_text(
            png, info,
            &(png_text){PNG_TEXT_COMPRESSION_NONE, key, .text = copy_text(picture->comment)}, 1);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
    png_set_packswap(png);
    for (uint32_t y = 0; y < picture->height; y++)
        png_write_row(png, picture->row(picture->context, y));
    png_write_end(png, NULL);
    return true;
}

bool write_png(FILE *stream, const png_picture *picture) {
    png_structp png = must_have(
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning));
    png_infop info = must_have(png_create_info_struct(png));
    png_set_write_fn(png, stream, put_bytes, NULL);
    const bool encoded = encode(png, info, picture);
    png_destroy_write_struct(&png, &info);
    return encoded;
}
