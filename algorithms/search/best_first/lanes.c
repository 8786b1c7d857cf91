#include "search/best_first/lanes.h"

#include "memory/block.h"
#include "search/bit_block.h"

/* Both are whole blocks. */
typedef struct {
    size_t lines, length;
} extent;

static size_t whole_blocks(int32_t cells) {
    return ((size_t)cells + BLOCK - 1) / BLOCK * BLOCK;
}

/* A scan may start just past the last cell. */
static size_t strips(extent size) {
    return size.length / STRIP_STRIDE + 1;
}

static bool allocate(lane *way, extent size) {
    way->height = BLOCK + size.lines + BLOCK;
    way->words = mb_block_create(strips(size) * 2 * way->height, sizeof *way->words);
    return way->words;
}

static uint64_t *line_of(const lane *way, size_t strip, size_t line) {
    return word_at(way, strip * STRIP_STRIDE * ONE_AHEAD + BLOCK + line);
}

static uint8_t *byte_at(const lane *way, size_t line, size_t along) {
    return (uint8_t *)line_of(way, along / STRIP_STRIDE, line) + along % STRIP_STRIDE / 8;
}

static void copy_rows(const mb_grid *grid, lane *east) {
    for (size_t row = 0; row < (size_t)grid->rows; row++)
        for (size_t col = 0; col < (size_t)grid->cols; col += STRIP_STRIDE)
            *line_of(east, col / STRIP_STRIDE, row) =
                (uint32_t)(grid->bits[row * grid->stride + col / 64] >> col % 64);
    east->origin = BLOCK;
    east->per_row = 1;
    east->per_col = ONE_AHEAD;
}

/* A step to the right becomes one ahead, and a step ahead one to the left. */
static place turned(place step) {
    const int64_t right = (int32_t)step, ahead = (int32_t)((step - (place)right) / ONE_AHEAD);
    return (place)right * ONE_AHEAD - (place)ahead;
}

static void turn_right(const lane *from, extent size, lane *to) {
    const ptrdiff_t word = sizeof *from->words;
    for (size_t along = 0; along < size.length; along += BLOCK)
        for (size_t line = 0; line < size.lines; line += BLOCK)
            transpose_block(byte_at(from, line, along), word,
                            byte_at(to, size.length - 1 - along, line), -word);
    to->origin = turned(from->origin - BLOCK) + BLOCK + size.length - 1;
    to->per_row = turned(from->per_row);
    to->per_col = turned(from->per_col);
}

/* So far each word holds only its first half. */
static void overlap_strips(const lane *way, extent size) {
    for (size_t strip = 0; strip + 1 < strips(size); strip++) {
        uint64_t *const free = line_of(way, strip, 0);
        const uint64_t *const next = line_of(way, strip + 1, 0);
        for (size_t line = 0; line < size.lines; line++)
            free[line] |= next[line] << STRIP_STRIDE;
    }
}

/* The free cells of a word that follow a wall, given the word of the strip before. */
static uint64_t past_a_wall(uint64_t free, uint64_t before) {
    return free & ~(free << 1 | (before >> (STRIP_STRIDE - 1) & 1));
}

/* No scan arrives at a line's first cell, so the first strip may stand in for the one before. */
static void find_turns(const lane *way, extent size) {
    for (size_t strip = 0; strip < strips(size); strip++) {
        const uint64_t *const free = line_of(way, strip, 0) - 1;
        const uint64_t *const before = line_of(way, strip ? strip - 1 : 0, 0) - 1;
        uint64_t *const turns = line_of(way, strip, 0) + way->height;
        for (size_t line = 0; line < size.lines; line++)
            turns[line] = past_a_wall(free[line], before[line]) |
                          past_a_wall(free[line + 2], before[line + 2]);
    }
}

bool mb_lanes_create(const mb_grid *grid, lane lanes[4]) {
    static const mb_move clockwise[] = {MB_E, MB_S, MB_W, MB_N};
    const size_t rows = whole_blocks(grid->rows), cols = whole_blocks(grid->cols);
    const extent sizes[] = {{rows, cols}, {cols, rows}};
    for (size_t i = 0; i < 4; i++) {
        lane *const way = &lanes[clockwise[i]];
        if (!allocate(way, sizes[i % 2]))
            return false;
        if (i == 0)
            copy_rows(grid, way);
        else
            turn_right(&lanes[clockwise[i - 1]], sizes[(i - 1) % 2], way);
        overlap_strips(way, sizes[i % 2]);
        find_turns(way, sizes[i % 2]);
    }
    return true;
}

void mb_lanes_destroy(lane lanes[4]) {
    for (mb_move move = MB_N; move <= MB_E; move++)
        mb_block_destroy(lanes[move].words);
}

static void put_bit(uint64_t *word, unsigned bit, uint64_t value) {
    *word = (*word & ~(UINT64_C(1) << bit)) | value << bit;
}

unsigned mb_lanes_swap_turns(const lane lanes[4], mb_cell cell, unsigned turns) {
    unsigned former = 0;
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const lane *const way = &lanes[move];
        const place at = place_of(way, cell);
        uint64_t *const word = word_at(way, at) + way->height;
        former |= (unsigned)(*word >> bit_at(at) & 1) << move;
        put_bit(word, bit_at(at), turns >> move & 1);
        if (at / ONE_AHEAD >= STRIP_STRIDE)
            put_bit(word - 2 * way->height, bit_at(at) + STRIP_STRIDE, turns >> move & 1);
    }
    return former;
}
