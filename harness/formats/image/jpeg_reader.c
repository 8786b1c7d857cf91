#include "formats/image/image.h"

#include "system/memory.h"

#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <setjmp.h>
#include <stdlib.h>

#include <jerror.h> /* needs jpeglib.h first */

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf on_error;
    uint8_t *samples;
} decoder;

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        out_of_memory();
    jpeg->err->format_message(jpeg, message);
    record_failure("%s", message);
    longjmp(((decoder *)jpeg->client_data)->on_error, 1);
}

/* libjpeg only warns of missing data, and paints it grey. Odd headers do the pixels no harm. */
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_NOT_SEQUENTIAL &&
        code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM)
        on_error(jpeg);
}

/* EXIF's number from 1 to 8 for how a picture is to be turned and mirrored. */
static unsigned read_orientation(const struct jpeg_marker_struct *marker) {
    unsigned found = 0;
    for (; marker && !found; marker = marker->next) {
        ExifData *exif = must_have(exif_data_new_from_data(marker->data, marker->data_length));
        const ExifEntry *entry =
            exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
        if (entry && entry->size >= 2)
            found = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        exif_data_unref(exif);
    }
    return found;
}

static void turn_upright(image *picture, unsigned orientation) {
    if (orientation < 2 || orientation > 8)
        return;
    const bool transposes = orientation > 4, flips_across = orientation % 4 >= 2;
    const bool flips_down = (orientation - 1) % 4 >= 2;
    const size_t width = transposes ? picture->height : picture->width;
    const size_t height = transposes ? picture->width : picture->height;
    OWNED uint8_t *stored = picture->tones;
    picture->tones = allocate(height, width);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const size_t row = flips_down ? height - 1 - y : y,
                         col = flips_across ? width - 1 - x : x;
            picture->tones[y * width + x] =
                stored[transposes ? col * height + row : row * width + col];
        }
    picture->width = (uint32_t)width;
    picture->height = (uint32_t)height;
}

static bool read_rows(decoder *reader, image *picture, span bytes) {
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)bytes.text, bytes.length);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (!image_create(picture, jpeg->image_width, jpeg->image_height, false, ""))
        return false;
    jpeg->out_color_space = jpeg->num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_start_decompress(jpeg);
    const unsigned channels = (unsigned)jpeg->output_components;
    reader->samples = allocate(picture->width, channels);
    for (pixel_row row = {reader->samples, channels, UINT8_MAX, .step = 1}; row.y < picture->height;
         row.y++) {
        jpeg_read_scanlines(jpeg, &reader->samples, 1);
        image_add_row(picture, &row);
    }
    if (!picture->robot.name) /* ROS does not turn it */
        turn_upright(picture, read_orientation(jpeg->marker_list));
    return true;
}

static bool catch_errors(decoder *reader, image *picture, span bytes) {
    if (setjmp(reader->on_error))
        return failure("cannot read the JPEG %s: %s; save it again, or as PNG", picture->file->name,
                       failure_message());
    return read_rows(reader, picture, bytes);
}

bool decode_jpeg(image *picture) {
    enum { MOST_BYTES = 256 << 20 };
    const char *name = picture->file->name;
    if (picture->as_costs)
        return failure("%s is a JPEG, which does not keep exact values; give --costs a PGM or PNG",
                       name);
    const span bytes = source_peek(picture->file, MOST_BYTES + 1);
    if (picture->file->failed)
        return false;
    if (bytes.length > MOST_BYTES)
        return failure("%s is past the limit of %d MiB for a JPEG; save it as PNG", name,
                       MOST_BYTES >> 20);
    decoder reader = {.jpeg.client_data = &reader};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const bool decoded = catch_errors(&reader, picture, bytes);
    jpeg_destroy_decompress(&reader.jpeg);
    free(reader.samples);
    return decoded;
}
