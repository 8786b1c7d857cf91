/* PBM, PGM and PPM, as text (P1 to P3) or bytes (P4 to P6). libnetpbm cannot read from a buffer,
 * which is where the start of standard input is by the time that the format is known. */
#include "formats/image/image.h"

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

/* In a bitmap 1 is black, so here and below its samples are turned over. */
static bool read_text_row(source *file, bool is_bitmap, const pixel_row *row, uint8_t *samples) {
    for (size_t i = 0; i < row->count * row->channels; i++) {
        uint64_t value;
        if (!read_decimal(file, is_bitmap ? 1 : 12, &value) || value > row->maximum)
            return false;
        if (row->maximum > UINT8_MAX)
            *samples++ = (uint8_t)(value >> 8);
        *samples++ = (uint8_t)(value ^ is_bitmap);
    }
    return true;
}

static bool read_byte_row(source *file, bool is_bitmap, const pixel_row *row, uint8_t *samples) {
    const size_t count = row->count * row->channels;
    const size_t bytes = is_bitmap ? (count + 7) / 8 : count << (row->maximum > UINT8_MAX);
    if (source_peek(file, bytes).length < bytes)
        return false;
    if (!is_bitmap)
        memcpy(samples, file->next, bytes);
    for (size_t i = 0; is_bitmap && i < count; i++)
        samples[i] = !((unsigned char)file->next[i / 8] << i % 8 & 0x80);
    file->next += bytes;
    return true;
}

bool decode_netpbm(image *picture) {
    source *file = picture->file;
    const int kind = file->next[1] - '1';
    const bool is_text = kind < 3, is_bitmap = kind % 3 == 0;
    picture->format = (const char *[]){"PBM", "PGM", "PPM"}[kind % 3];
    file->next += 2;
    char comment[48] = "";
    sscanf(source_peek(file, 64).text, "%*[\n]# %47[^\n]", comment);
    uint64_t width, height, maximum = 1;
    if (!read_decimal(file, 12, &width) || !read_decimal(file, 12, &height) ||
        !(is_bitmap || read_decimal(file, 12, &maximum)) || !width || !height || !maximum ||
        maximum > UINT16_MAX || !isspace(next_byte(file)))
        return refuse_damage(picture, "its header is not a width, a height and a largest value");
    file->next++;
    if (!image_create(picture, width, height, false, comment))
        return false;
    pixel_row row = {picture->samples, kind % 3 == 2 ? 3 : 1, (unsigned)maximum, width, .step = 1};
    for (; row.first < width * height; row.first += width) {
        if (!(is_text ? read_text_row : read_byte_row)(file, is_bitmap, &row, picture->samples))
            return refuse_damage(picture, "its pixels are cut short or out of range");
        if (!image_add_row(picture, &row))
            return false;
    }
    /* Bytes left over mean that the rows were read out of step, as after a change of line ends. */
    uint64_t more;
    return (is_text ? !read_decimal(file, 1, &more)
                    : source_peek(file, 2).length < 2 &&
                          (next_byte(file) == EOF || isspace(next_byte(file)))) ||
           refuse_damage(picture, "its header gives fewer pixels than follow");
}
