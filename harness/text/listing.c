#include "text/listing.h"

#include <string.h>

void print_moves(FILE *stream, const uint8_t *moves, size_t length, bool is_spaced) {
    static const char names[][4] = {"N ", "S ", "W ", "E ", "NW ", "NE ", "SW ", "SE "};
    enum { CHUNK = 4096 };
    char text[3 * CHUNK + 1];
    for (size_t first = 0; first < length; first += CHUNK) {
        const size_t end = length - first > CHUNK ? first + CHUNK : length;
        size_t used = 0;
        for (size_t i = first; i < end; i++) {
            memcpy(text + used, names[moves[i]], sizeof *names);
            used += 1U + is_spaced + (moves[i] >= MB_NW);
        }
        fwrite(text, 1, used - (is_spaced && end == length), stream);
    }
}

void print_digits(FILE *stream, uint64_t value, int least_digits) {
    char digits[20];
    int count = 0;
    for (; value || count < least_digits; value /= 10)
        digits[count++] = (char)('0' + value % 10);
    while (count > 0)
        putc_unlocked(digits[--count], stream);
}

void print_cell(FILE *stream, mb_cell cell) {
    print_digits(stream, (uint64_t)cell.row, 1);
    putc_unlocked(',', stream);
    print_digits(stream, (uint64_t)cell.col, 1);
    putc_unlocked('\n', stream);
}
