/* The grid as bits, in four quarter turns, so that each straight move leads to the next bit of its
 * own bitmap. A row of a bitmap is a line.
 *
 * Each cell has a bit that says it is free, and one that says it is a turn, where a canonical path
 * may change direction. That is just past a wall on either side (T), or where corners may be cut,
 * beside the wall's last cell (C). Turns depend on the cells next to them alone, and hold no
 * distances.
 *
 *     line above   . . # . . . . .
 *     this line    . . C T . C T #      moving to the right
 *     line below   . . . . # # . .
 *
 * A bitmap is cut into strips 64 cells long that overlap by half, so one word shows at least 32
 * cells ahead. A strip holds a word of free cells for each line, then a word of turns for each. One
 * vector load thus covers several lines. */
#pragma once

#include <mazebench/mazebench.h>

enum {
    STRIP_STRIDE = 32,
    GROUP = 8 /* lines scanned at a time; as many lines of wall flank a bitmap */
};

/* How far along a bitmap a cell lies, times ONE_AHEAD, plus its line. Lines count up to the right.
 */
typedef uint64_t position;
#define ONE_AHEAD (UINT64_C(1) << 32)

typedef struct {
    uint64_t *words;
    size_t height; /* from a word of free cells to its word of turns; twice, to the next strip */
    position origin, per_row, per_col;
} rotated_bitmap;

/* Makes a bitmap for each of MB_N to MB_E. `bitmaps` must arrive zeroed, and after a failure
 * mb_bitmaps_destroy frees what was made. */
bool mb_bitmaps_create(const mb_grid *grid, mb_corners corners, rotated_bitmap bitmaps[4]);
void mb_bitmaps_destroy(rotated_bitmap bitmaps[4]);

/* As mb_algorithm's `update`. */
void mb_bitmaps_update(const rotated_bitmap bitmaps[4], const mb_grid *grid, mb_corners corners,
                       mb_cell first, mb_cell last);

/* Makes the cell a turn in just those bitmaps whose bits are set, and returns where it was one. */
unsigned mb_bitmaps_swap_turns(const rotated_bitmap bitmaps[4], mb_cell cell, unsigned turns);

static inline position position_of(const rotated_bitmap *bitmap, mb_cell cell) {
    return bitmap->origin + (position)cell.row * bitmap->per_row +
           (position)cell.col * bitmap->per_col;
}

/* The word of free cells whose first half holds the position. */
static inline uint64_t *word_at(const rotated_bitmap *bitmap, position at) {
    return &bitmap->words[at / ONE_AHEAD / STRIP_STRIDE * 2 * bitmap->height + at % ONE_AHEAD];
}

static inline unsigned bit_at(position at) {
    return at / ONE_AHEAD % STRIP_STRIDE;
}

/* The word that holds the 64 cells after this one's. */
static inline const uint64_t *word_after(const uint64_t *word, size_t height) {
    return word + 4 * height;
}
