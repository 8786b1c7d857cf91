#include "formats/image/image.h"

#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <setjmp.h>

#include <jerror.h> /* needs jpeglib.h first */

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        out_of_memory();
    jpeg->err->format_message(jpeg, message);
    record_failure("%s", message);
    longjmp(jpeg->client_data, 1);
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
    return found >= 1 && found <= 8 ? found : 1;
}

static bool read_rows(j_decompress_ptr jpeg, image *picture, span bytes) {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)bytes.text, bytes.length);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    /* ROS does not turn a robot map. */
    const unsigned turn = picture->robot.name ? 1 : read_orientation(jpeg->marker_list);
    const bool transposes = turn > 4, flips_across = turn % 4 >= 2;
    const bool flips_down = (turn - 1) % 4 >= 2;
    const ptrdiff_t width = transposes ? jpeg->image_height : jpeg->image_width;
    const ptrdiff_t height = transposes ? jpeg->image_width : jpeg->image_height;
    if (!image_create(picture, (uint64_t)width, (uint64_t)height, false, ""))
        return false;
    jpeg->out_color_space = jpeg->num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_start_decompress(jpeg);
    const ptrdiff_t across = flips_across ? -1 : 1, down = flips_down ? -width : width;
    pixel_row row = {picture->samples, (unsigned)jpeg->output_components, UINT8_MAX,
                     .count = jpeg->image_width, .step = transposes ? down : across};
    row.first = (size_t)(flips_down * (height - 1) * width + flips_across * (width - 1));
    while (jpeg->output_scanline < jpeg->image_height) {
        jpeg_read_scanlines(jpeg, &picture->samples, 1);
        image_add_row(picture, &row);
        row.first += (size_t)(transposes ? across : down);
    }
    return true;
}

static bool catch_errors(j_decompress_ptr jpeg, image *picture, span bytes) {
    if (setjmp(jpeg->client_data))
        return failure("cannot read the JPEG %s: %s; save it again, or as PNG", picture->file->name,
                       failure_message());
    return read_rows(jpeg, picture, bytes);
}

bool decode_jpeg(image *picture) {
    enum { MOST_BYTES = 256 << 20 };
    const char *name = picture->file->name;
    picture->format = "JPEG";
    if (picture->as_costs)
        return failure("%s is a JPEG, which does not keep exact values; give --costs a PGM or PNG",
                       name);
    const span bytes = source_peek(picture->file, MOST_BYTES + 1);
    if (picture->file->failed)
        return false;
    if (bytes.length > MOST_BYTES)
        return failure("%s is past the limit of %d MiB for a JPEG; save it as PNG", name,
                       MOST_BYTES >> 20);
    jmp_buf back;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = back};
    errors.error_exit = on_error;
    errors.emit_message = on_message;
    const bool decoded = catch_errors(&jpeg, picture, bytes);
    jpeg_destroy_decompress(&jpeg);
    return decoded;
}
