/* Mazes as pictures. A pixel is a wall if it is darker than middle grey when laid on white. The
 * middle half of each cell must be all one or the other, which allows for grid lines and soft
 * edges but not for a wrong --cell. */
#include "formats/dialects.h"
#include "formats/png_file.h"

#include "system/memory.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a grid's row doubles as a PNG's");

typedef struct {
    source *file;
    png_structp png;
    png_infop info;
    uint32_t width, height, cell;
    uint8_t *pixels;
    mb_grid *light, dark; /* the cells in which such a pixel was seen */
} decoder;

bool starts_png(source *file) {
    const span start = source_peek(file, 8);
    return start.length >= 8 && png_sig_cmp((png_const_bytep)start.text, 0, 8) == 0;
}

static void get_bytes(png_structp png, png_bytep bytes, size_t count) {
    source *file = png_get_io_ptr(png);
    if (source_peek(file, count).length < count)
        png_error(png, "the file is cut short");
    memcpy(bytes, file->next, count);
    file->next += count;
}

static bool is_light(const uint8_t rgba[4]) {
    const unsigned luma = (77U * rgba[0] + 150U * rgba[1] + 29U * rgba[2]) / 256;
    return (255 - luma) * rgba[3] < 128 * 255;
}

static bool is_in_middle(uint32_t offset, uint32_t cell) {
    return offset >= cell / 4 && offset < cell - cell / 4;
}

/* The pixels are those of row `y` at `x`, `x + step` and so on. */
static void note_pixels(decoder *image, uint32_t y, uint32_t x, uint32_t step) {
    const uint32_t cell = image->cell;
    if (!is_in_middle(y % cell, cell))
        return;
    uint64_t *light = image->light->bits + y / cell * image->light->stride;
    uint64_t *dark = image->dark.bits + y / cell * image->dark.stride;
    uint32_t col = 0, offset = x;
    for (const uint8_t *pixel = image->pixels; x < image->width; x += step, pixel += 4) {
        for (; offset >= cell; offset -= cell)
            col++;
        (is_light(pixel) ? light : dark)[col / 64] |= (uint64_t)is_in_middle(offset, cell)
                                                      << col % 64;
        offset += step;
    }
}

static void read_pass(decoder *image, uint32_t y, uint32_t y_step, uint32_t x, uint32_t x_step) {
    for (; x < image->width && y < image->height; y += y_step) {
        png_read_row(image->png, image->pixels, NULL);
        note_pixels(image, y, x, x_step);
    }
}

static bool check_cells(const decoder *image) {
    const size_t stride = image->dark.stride;
    for (size_t word = 0; word < (size_t)image->dark.rows * stride; word++) {
        const uint64_t mixed = image->light->bits[word] & image->dark.bits[word];
        if (mixed)
            return failure("%s: with --cell %u, the cell at %zu,%zu is part dark and part light; "
                           "give the side of one cell in pixels",
                           image->file->name, image->cell, word / stride,
                           word % stride * 64 + (size_t)__builtin_ctzll(mixed));
    }
    return true;
}

static bool read_colours(decoder *image) {
    png_set_expand(image->png);
    png_set_strip_16(image->png);
    png_set_gray_to_rgb(image->png);
    png_set_add_alpha(image->png, 0xFF, PNG_FILLER_AFTER);
    png_read_update_info(image->png, image->info);
    image->pixels = allocate(image->width, 4);
    if (mb_grid_create(image->light->rows, image->light->cols, &image->dark) != MB_OK)
        out_of_memory();
    if (png_get_interlace_type(image->png, image->info) == PNG_INTERLACE_NONE)
        read_pass(image, 0, 1, 0, 1);
    else
        for (unsigned pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(image, PNG_PASS_START_ROW(pass), (uint32_t)PNG_PASS_ROW_OFFSET(pass),
                      PNG_PASS_START_COL(pass), (uint32_t)PNG_PASS_COL_OFFSET(pass));
    return check_cells(image);
}

static bool is_a_bit_a_cell(const decoder *image) {
    return image->cell == 1 && png_get_bit_depth(image->png, image->info) == 1 &&
           png_get_color_type(image->png, image->info) == PNG_COLOR_TYPE_GRAY &&
           png_get_interlace_type(image->png, image->info) == PNG_INTERLACE_NONE &&
           !png_get_valid(image->png, image->info, PNG_INFO_tRNS);
}

/* libpng leaves the bits past the last pixel as they were: 0. */
static bool read_bits(const decoder *image) {
    png_set_packswap(image->png);
    for (uint32_t y = 0; y < image->height; y++)
        png_read_row(image->png, (png_bytep)(image->light->bits + y * image->light->stride), NULL);
    return true;
}

static bool decode(decoder *image) {
    const char *name = image->file->name;
    if (setjmp(png_jmpbuf(image->png)))
        return failure("%s is a damaged PNG: %s; save it again", image->file->name,
                       failure_message());
    png_set_read_fn(image->png, image->file, get_bytes);
    png_set_user_limits(image->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(image->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(image->png, image->info);
    image->width = png_get_image_width(image->png, image->info);
    image->height = png_get_image_height(image->png, image->info);
    if (!size_is_allowed(image->height, image->width))
        return refuse_size(name);
    if (image->width % image->cell || image->height % image->cell)
        return failure("%s is %u pixels wide and %u high, which --cell %u does not divide; crop it "
                       "to the maze, or give the side of one cell in pixels",
                       name, image->width, image->height, image->cell);
    if (!create_grid(name, image->height / image->cell, image->width / image->cell, image->light) ||
        !(is_a_bit_a_cell(image) ? read_bits(image) : read_colours(image)))
        return false;
    png_read_end(image->png, NULL);
    return true;
}

bool read_png_maze(source *file, int32_t cell_pixels, maze *result) {
    decoder image = {
        .file = file, .cell = cell_pixels ? (uint32_t)cell_pixels : 1, .light = &result->grid};
    image.png = must_have(
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning));
    image.info = must_have(png_create_info_struct(image.png));
    const bool decoded = decode(&image);
    png_destroy_read_struct(&image.png, &image.info, NULL);
    mb_grid_destroy(&image.dark);
    free(image.pixels);
    result->advice = cell_pixels ? NULL : "--cell PIXELS if the drawing is scaled";
    return decoded;
}

static const uint8_t *grid_row(void *context, uint32_t y) {
    const mb_grid *grid = context;
    return (const uint8_t *)(grid->bits + y * grid->stride);
}

bool write_png_maze(FILE *stream, const mb_grid *grid) {
    mb_grid view = *grid;
    return write_png(
        stream, &(png_picture){(uint32_t)grid->cols, (uint32_t)grid->rows, NULL, grid_row, &view});
}
