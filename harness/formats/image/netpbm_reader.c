/* PBM, PGM and PPM, as text (P1 to P3) or bytes (P4 to P6). libnetpbm cannot read from a buffer,
 * which is where the start of standard input is by the time that the format is known. */
#include "formats/image/image.h"

#include "system/memory.h"

#include <ctype.h>
#include <string.h>

/* EOF at the end of the file. */
static int next_byte(source *file) {
    return file->next < file->end || source_peek(file, 1).length ? (unsigned char)*file->next : EOF;
}

/* Reads a number of at most `digits` digits, after any blanks and comments. */
static bool read_decimal(source *file, int digits, uint64_t *number) {
    bool in_comment = false;
    for (int byte, skipped = 0; (byte = next_byte(file)) != EOF; file->next++) {
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if ((!in_comment && !isspace(byte)) || ++skipped > LONGEST_LINE)
            break;
    }
    const bool has_digit = isdigit(next_byte(file));
    for (*number = 0; digits-- && isdigit(next_byte(file)); file->next++)
        *number = 10 * *number + (uint64_t)(*file->next - '0');
    return has_digit;
}

typedef struct {
    bool is_text, is_bitmap;
    size_t samples, sample_bytes; /* in a row */
    uint64_t maximum;
} row_format;

/* In a bitmap 1 is black, so its samples are turned over. */
static bool read_row(source *file, const row_format *format, uint8_t *samples) {
    if (format->is_text) {
        for (size_t i = 0; i < format->samples; i++) {
            uint64_t value;
            if (!read_decimal(file, format->is_bitmap ? 1 : 12, &value) || value > format->maximum)
                return false;
            if (format->sample_bytes == 2)
                *samples++ = (uint8_t)(value >> 8);
            *samples++ = (uint8_t)(value ^ format->is_bitmap);
        }
        return true;
    }
    const size_t bytes =
        format->is_bitmap ? (format->samples + 7) / 8 : format->samples * format->sample_bytes;
    if (source_peek(file, bytes).length < bytes)
        return false;
    if (!format->is_bitmap)
        memcpy(samples, file->next, bytes);
    for (size_t i = 0; format->is_bitmap && i < format->samples; i++)
        samples[i] = !((unsigned char)file->next[i / 8] << i % 8 & 0x80);
    file->next += bytes;
    return true;
}

bool decode_netpbm(image *picture) {
    source *file = picture->file;
    const int kind = file->next[1] - '1';
    const unsigned channels = kind % 3 == 2 ? 3 : 1;
    row_format format = {.is_text = kind < 3, .is_bitmap = kind % 3 == 0, .maximum = 1};
    file->next += 2;
    char comment[48] = "";
    sscanf(source_peek(file, 64).text, "%*[\n]# %47[^\n]", comment);
    uint64_t width, height;
    if (!read_decimal(file, 12, &width) || !read_decimal(file, 12, &height) ||
        !(format.is_bitmap || read_decimal(file, 12, &format.maximum)) || !width || !height ||
        !format.maximum || format.maximum > UINT16_MAX || !isspace(next_byte(file)))
        return refuse_damage(picture, "its header is not a width, a height and a largest value");
    file->next++;
    if (!image_create(picture, width, height, false, comment))
        return false;
    format.samples = width * channels;
    format.sample_bytes = format.maximum > UINT8_MAX ? 2 : 1;
    OWNED uint8_t *samples = allocate(format.samples, format.sample_bytes);
    pixel_row row = {samples, channels, (unsigned)format.maximum, .step = 1};
    for (; row.y < height; row.y++) {
        if (!read_row(file, &format, samples))
            return refuse_damage(picture, "its pixels are cut short or out of range");
        if (!image_add_row(picture, &row))
            return false;
    }
    /* Bytes left over mean that the rows were read out of step, as after a change of line ends. */
    uint64_t more;
    return (format.is_text ? !read_decimal(file, 1, &more)
                           : source_peek(file, 2).length < 2 &&
                                 (next_byte(file) == EOF || isspace(next_byte(file)))) ||
           refuse_damage(picture, "its header gives fewer pixels than follow");
}
