#include "search/best_first/bitmaps.h"

#include "memory/block.h"
#include "search/bit_block.h"
#include "search/neighbours.h"

#include <sys/param.h>

/* The size of a bitmap, rounded up both ways to a multiple of GROUP. */
typedef struct {
    size_t lines, length;
} extent;

/* The part of a bitmap that is to be made, from each first up to each end: multiples of GROUP. */
typedef struct {
    size_t first_line, end_line, first_along, end_along;
} window;

static const mb_move clockwise[] = {MB_E, MB_S, MB_W, MB_N};

static size_t whole_groups(int32_t cells) {
    return ((size_t)cells + GROUP - 1) / GROUP * GROUP;
}

static extent extent_after(size_t quarter_turns, const mb_grid *grid) {
    const size_t rows = whole_groups(grid->rows), cols = whole_groups(grid->cols);
    return quarter_turns % 2 ? (extent){cols, rows} : (extent){rows, cols};
}

/* A scan may start just past the last cell. */
static size_t strips(extent size) {
    return size.length / STRIP_STRIDE + 1;
}

static bool allocate(rotated_bitmap *bitmap, extent size) {
    bitmap->height = GROUP + size.lines + GROUP;
    bitmap->words = mb_block_create(strips(size) * 2 * bitmap->height, sizeof *bitmap->words);
    return bitmap->words;
}

static uint64_t *line_of(const rotated_bitmap *bitmap, size_t strip, size_t line) {
    return word_at(bitmap, strip * STRIP_STRIDE * ONE_AHEAD + GROUP + line);
}

static uint8_t *byte_at(const rotated_bitmap *bitmap, size_t line, size_t along) {
    return (uint8_t *)line_of(bitmap, along / STRIP_STRIDE, line) + along % STRIP_STRIDE / 8;
}

static void set_half(uint64_t *word, unsigned first_bit, uint64_t bits) {
    const uint64_t half = (uint64_t)UINT32_MAX << first_bit;
    *word = (*word & ~half) | (bits << first_bit & half);
}

static void copy_rows(const mb_grid *grid, window part, const rotated_bitmap *east) {
    for (size_t row = part.first_line; row < MIN(part.end_line, (size_t)grid->rows); row++)
        for (size_t col = part.first_along / STRIP_STRIDE * STRIP_STRIDE; col < part.end_along;
             col += STRIP_STRIDE)
            set_half(line_of(east, col / STRIP_STRIDE, row), 0,
                     grid->bits[row * grid->stride + col / 64] >> col % 64);
}

/* A difference of positions, as the bitmap a quarter turn to the right sees it: a step to the right
 * becomes one ahead, and a step ahead one to the left. */
static position turned(position step) {
    const int64_t right = (int32_t)step, ahead = (int32_t)((step - (position)right) / ONE_AHEAD);
    return (position)right * ONE_AHEAD - (position)ahead;
}

/* Fills in the free cells of the next bitmap, a strip of `from` at a time for the cache's sake.
 * Returns where they lie in it. */
static window turn_right(const rotated_bitmap *from, extent size, window part,
                         const rotated_bitmap *to) {
    const ptrdiff_t word = sizeof *from->words;
    for (size_t first = part.first_along; first < part.end_along; first += STRIP_STRIDE)
        for (size_t line = part.first_line; line < part.end_line; line += GROUP)
            for (size_t along = first; along < MIN(first + STRIP_STRIDE, part.end_along);
                 along += GROUP)
                transpose_block(byte_at(from, line, along), word,
                                byte_at(to, size.length - 1 - along, line), -word);
    return (window){size.length - part.end_along, size.length - part.first_along, part.first_line,
                    part.end_line};
}

/* Copies the first half of each word into the second half of the word a strip before. */
static void overlap_strips(const rotated_bitmap *bitmap, window part) {
    for (size_t strip = MAX(part.first_along / STRIP_STRIDE, 1);
         strip * STRIP_STRIDE < part.end_along; strip++) {
        uint64_t *const before = line_of(bitmap, strip - 1, 0);
        const uint64_t *const free = line_of(bitmap, strip, 0);
        for (size_t line = part.first_line; line < part.end_line; line++)
            set_half(&before[line], STRIP_STRIDE, free[line]);
    }
}

/* The free cells of a word that follow a wall, given the word of the strip before. */
static uint64_t past_a_wall(uint64_t free, uint64_t before) {
    return free & ~(free << 1 | (before >> (STRIP_STRIDE - 1) & 1));
}

/* The cells of a word that a free one follows, given the word of the strip after. */
static uint64_t before_free(uint64_t free, uint64_t after) {
    return free >> 1 | after >> STRIP_STRIDE << 63;
}

/* The first strip stands in for the one before, since no scan arrives at a line's first cell. The
 * last stands in for the one after, since its second half is walls. */
static void find_turns(const rotated_bitmap *bitmap, extent size, window part, mb_corners corners) {
    const size_t first_line = MAX(part.first_line, 1) - 1,
                 end_line = MIN(part.end_line + 1, size.lines);
    const size_t first_strip = (MAX(part.first_along, STRIP_STRIDE + 1) - 1) / STRIP_STRIDE - 1;
    for (size_t strip = first_strip; strip <= part.end_along / STRIP_STRIDE; strip++) {
        /* These start a line early: `line` is to the left, and `line + 2` to the right. */
        const uint64_t *const free = line_of(bitmap, strip, 0) - 1;
        const uint64_t *const before = line_of(bitmap, MAX(strip, 1) - 1, 0) - 1;
        const uint64_t *const after = line_of(bitmap, MIN(strip + 1, strips(size) - 1), 0) - 1;
        uint64_t *restrict const turns = line_of(bitmap, strip, 0) + bitmap->height;
        if (corners == MB_CORNERS_NEVER) {
            for (size_t line = first_line; line < end_line; line++)
                turns[line] = past_a_wall(free[line], before[line]) |
                              past_a_wall(free[line + 2], before[line + 2]);
            continue;
        }
        for (size_t line = first_line; line < end_line; line++) {
            const uint64_t targets =
                (~free[line] & before_free(free[line], after[line])) |
                (~free[line + 2] & before_free(free[line + 2], after[line + 2]));
            turns[line] =
                legal_diagonals(corners, targets, 0, before_free(free[line + 1], after[line + 1]));
        }
    }
}

void mb_bitmaps_update(const rotated_bitmap bitmaps[4], const mb_grid *grid, mb_corners corners,
                       mb_cell first, mb_cell last) {
    window part = {(size_t)first.row / GROUP * GROUP, whole_groups(last.row + 1),
                   (size_t)first.col / GROUP * GROUP, whole_groups(last.col + 1)};
    copy_rows(grid, part, &bitmaps[MB_E]);
    for (size_t i = 0; i < 4; i++) {
        const rotated_bitmap *const bitmap = &bitmaps[clockwise[i]];
        if (i > 0)
            part = turn_right(&bitmaps[clockwise[i - 1]], extent_after(i - 1, grid), part, bitmap);
        overlap_strips(bitmap, part);
        find_turns(bitmap, extent_after(i, grid), part, corners);
    }
}

bool mb_bitmaps_create(const mb_grid *grid, mb_corners corners, rotated_bitmap bitmaps[4]) {
    rotated_bitmap next = {.origin = GROUP, .per_row = 1, .per_col = ONE_AHEAD};
    for (size_t i = 0; i < 4; i++) {
        const extent size = extent_after(i, grid);
        bitmaps[clockwise[i]] = next;
        if (!allocate(&bitmaps[clockwise[i]], size))
            return false;
        next.origin = turned(next.origin - GROUP) + GROUP + size.length - 1;
        next.per_row = turned(next.per_row);
        next.per_col = turned(next.per_col);
    }
    mb_bitmaps_update(bitmaps, grid, corners, (mb_cell){0, 0}, last_cell_of(grid));
    return true;
}

void mb_bitmaps_destroy(rotated_bitmap bitmaps[4]) {
    for (mb_move move = MB_N; move <= MB_E; move++)
        mb_block_destroy(bitmaps[move].words);
}

static void put_bit(uint64_t *word, unsigned bit, uint64_t value) {
    *word = (*word & ~(UINT64_C(1) << bit)) | value << bit;
}

unsigned mb_bitmaps_swap_turns(const rotated_bitmap bitmaps[4], mb_cell cell, unsigned turns) {
    unsigned former = 0;
    for (mb_move move = MB_N; move <= MB_E; move++) {
        const rotated_bitmap *const bitmap = &bitmaps[move];
        const position at = position_of(bitmap, cell);
        uint64_t *const word = word_at(bitmap, at) + bitmap->height;
        former |= (unsigned)(*word >> bit_at(at) & 1) << move;
        put_bit(word, bit_at(at), turns >> move & 1);
        if (at / ONE_AHEAD >= STRIP_STRIDE)
            put_bit(word - 2 * bitmap->height, bit_at(at) + STRIP_STRIDE, turns >> move & 1);
    }
    return former;
}
