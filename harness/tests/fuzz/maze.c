/* Every format behind read_maze. A maze that is read must be well formed, with its ends on it. */
#include "target.h"

#include "formats/maze_file.h"
#include "system/memory.h"

#include <ctype.h>
#include <string.h>

static bool is_open(const maze *found, mb_cell cell) {
    return mb_is_free(&found->grid, cell.row, cell.col);
}

static void try_hints(maze_hints hints) {
    maze found;
    if (!read_maze("input", &hints, &found))
        return;
    const mb_grid *grid = &found.grid;
    require(mb_size_is_valid(grid->rows, grid->cols));
    for (size_t row = 1; row <= (size_t)grid->rows && grid->cols % 64; row++)
        require(grid->bits[row * grid->stride - 1] >> grid->cols % 64 == 0);
    if (settle_ends("input", &found))
        require(is_open(&found, found.start) && is_open(&found, found.goal));
    mb_grid_destroy(&found.grid);
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)(bytes[0] << 8 | bytes[1]) << 16 | (uint32_t)(bytes[2] << 8 | bytes[3]);
}

static uint32_t checksum(const uint8_t *bytes, size_t count) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xEDB88320 : 0);
    }
    return ~sum;
}

/* Or no mutated PNG would get past its first chunk. */
static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t at = 8; at + 12 <= size && big_endian(png + at) <= size - at - 12;) {
        const size_t length = big_endian(png + at);
        const uint32_t sum = checksum(png + at + 4, length + 4);
        at += length + 8;
        for (int shift = 24; shift >= 0; shift -= 8)
            png[at++] = (uint8_t)(sum >> shift);
    }
}

/* The most that a picture's header may ask for, within the limits. */
static uint64_t claimed_pixels(const uint8_t *data, size_t size) {
    uint64_t most = 0;
    if (size >= 24 && data[0] == 0x89)
        most = (uint64_t)big_endian(data + 16) * big_endian(data + 20);
    for (size_t at = 0; at + 9 <= size && data[0] == 0xFF; at++)
        if (data[at] == 0xFF && data[at + 1] >> 4 == 0xC && data[at + 1] != 0xC4) { /* a frame */
            const uint64_t sides = big_endian(data + at + 5),
                           pixels = (sides >> 16) * (sides & 0xFFFF);
            most = pixels > most ? pixels : most;
        }
    for (size_t at = 0, digits = 0; at < size && at < 64 && data[0] == 'P'; at++)
        if ((digits = isdigit(data[at]) ? digits + 1 : 0) == 4 &&
            memcmp(data + at - 3, "6553", 4) != 0)
            return MB_MAX_CELLS;
    return most <= MB_MAX_CELLS || data[0] == 0xFF ? most : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const walls[] = {"0", "+-|", "#█é", " ", "255", "SX,", "-1,inf", "0,ff0000"};
    OWNED uint8_t *input = memcpy(allocate(size, 1), data, size);
    if (claimed_pixels(input, size) > 1 << 18)
        return 0; /* slow under a sanitizer */
    if (size >= 24 && memcmp(input, "\x89PNG", 4) == 0)
        mend_checksums(input, size);
    save_input("input", input, size);
    try_hints((maze_hints){0});
    try_hints((maze_hints){walls[size % COUNT_OF(walls)], .cell_pixels = (int32_t)(size % 7)});
    try_hints((maze_hints){size % 2 ? NULL : walls[size / 2 % COUNT_OF(walls)], .has_costs = true});
    free_all_kept();
    return 0;
}
