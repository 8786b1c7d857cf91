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

static char *put_before(char *text, int32_t number, char follower) {
    *--text = follower;
    do
        *--text = (char)('0' + number % 10);
    while (number /= 10);
    return text;
}

void print_cell(FILE *stream, mb_cell cell) {
    char line[24], *const end = line + sizeof line;
    const char *start = put_before(put_before(end, cell.col, '\n'), cell.row, ',');
    fwrite_unlocked(start, 1, (size_t)(end - start), stream);
}
