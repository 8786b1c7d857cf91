/* The trace's short loops are much slower if they straddle two cache lines. */
#ifndef __clang__
#pragma GCC optimize("align-loops=64")
#endif

#include "search/unit_cost/move_masks.h"

#include "registry/simd.h"

#include <sys/param.h>

/* Makes a byte of each of the lowest 8 * LANES bits. */
static inline words bits_to_bytes(uint64_t bits) {
    static const uint64_t shifts[] = {0, 8, 16, 24, 32, 40, 48, 56};
    words bytes = ((words){0} + bits) >> load_words(shifts) & 0xFF;
    bytes = (bytes | bytes << 28) & 0x0000000F0000000F;
    bytes = (bytes | bytes << 14) & 0x0003000300030003;
    return (bytes | bytes << 7) & 0x0101010101010101;
}

/* Writes 64 cells. Walls get moves too, which nothing reads. */
static void encode_word(const mb_grid *grid, int32_t row, size_t word, uint8_t *cells) {
    const uint64_t *bits = &grid->bits[(size_t)row * grid->stride + word];
    const uint64_t north = row > 0 ? *(bits - grid->stride) : 0;
    const uint64_t south = row + 1 < grid->rows ? bits[grid->stride] : 0;
    const uint64_t west = *bits << 1 | (word > 0 ? bits[-1] >> 63 : 0);
    const uint64_t east = *bits >> 1 | (word + 1 < grid->stride ? bits[1] << 63 : 0);
    for (size_t col = 0; col < 64; col += sizeof(words)) {
        const words moves = bits_to_bytes(north >> col) << MB_N |
                            bits_to_bytes(south >> col) << MB_S |
                            bits_to_bytes(west >> col) << MB_W | bits_to_bytes(east >> col) << MB_E;
        memcpy(cells + col, &moves, sizeof moves);
    }
}

/* The cells round the rectangle have moves into it. */
void masks_update(const move_masks *masks, const mb_grid *grid, mb_cell first, mb_cell last) {
    const size_t first_word = (size_t)MAX(first.col - 1, 0) / 64,
                 last_word = (size_t)MIN(last.col + 1, grid->cols - 1) / 64;
    for (int32_t row = MAX(first.row - 1, 0); row <= MIN(last.row + 1, grid->rows - 1); row++)
        for (size_t word = first_word; word <= last_word; word++) {
            uint8_t *const cells = masks->cells + (size_t)row * masks->pitch + 64 * word, spare[64];
            const size_t room = masks->pitch - 64 * word;
            encode_word(grid, row, word, room < sizeof spare ? spare : cells);
            if (room < sizeof spare)
                memcpy(cells, spare, room);
        }
}

bool masks_create(const mb_grid *grid, move_masks *masks) {
    /* An odd multiple of 8, so that a column's cells do not compete for one cache set. */
    const size_t pitch = ((size_t)grid->cols + 7) / 8 * 8 | 8, size = (size_t)grid->rows * pitch;
    *masks = (move_masks){.cells = mb_block_create(size + BLOCK_SIZE, 1),
                          .pitch = pitch,
                          .size = size,
                          .steps = {-(ptrdiff_t)pitch, (ptrdiff_t)pitch, -1, 1},
                          .dirty = dirty_create(size)};
    if (!masks->cells || !masks->dirty)
        return false;
    masks_update(masks, grid, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
    return true;
}

void masks_destroy(move_masks *masks) {
    mb_block_destroy(masks->cells);
    mb_block_destroy(masks->dirty);
}

static inline void unmark(void *cells, size_t block) {
    uint8_t *bytes = (uint8_t *)cells + block * BLOCK_SIZE;
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        bytes[i] &= STRAIGHT_MOVES;
}

void masks_unmark(const move_masks *masks, mb_cell origin, size_t reach) {
    const dirty_area area = {masks_index(masks, origin), masks->pitch, reach, reach};
    dirty_restore(masks->dirty, masks->size, area, unmark, masks->cells);
}

/* Asks for a conditional move in place of a branch. */
#define UNPREDICTABLE(condition) __builtin_expect_with_probability(condition, 1, 0.5)

/* Each step has to wait for the last one's mark to load. So now and then the loop guesses that the
 * path repeats itself, as it does along a straight or a staircase, and only checks the marks. */
uint8_t *masks_trace(const move_masks *masks, mb_cell *cell, uint8_t *end) {
    enum { PERIOD = 4, STEPS_AFTER_A_BAD_GUESS = 32 };
    const ptrdiff_t pitch = masks->steps[MB_S];
    const uint8_t *at = masks->cells + masks_index(masks, *cell);
    for (int steps = PERIOD;;) {
        for (; steps > 0; steps--) {
            if (!(*at & MOVE_MARK)) {
                *cell = masks_cell(masks, (size_t)(at - masks->cells));
                return end;
            }
            const mb_move move = marked_move(*at);
            const ptrdiff_t step =
                UNPREDICTABLE(move >= MB_W) ? 1 : pitch; /* quicker than a table */
            *--end = (uint8_t)move;
            at = UNPREDICTABLE(move % 2) ? at - step : at + step;
        }
        const uint8_t *const guessed_from = end;
        for (unsigned guess = end[PERIOD - 1];
             (*at & ~(GOAL_SIDE | STRAIGHT_MOVES)) == (MOVE_MARK | guess << MARK_SHIFT);
             guess = end[PERIOD - 1]) {
            *--end = (uint8_t)guess;
            at -= masks->steps[guess];
        }
        steps = guessed_from - end > PERIOD ? PERIOD : STEPS_AFTER_A_BAD_GUESS;
    }
}
