/* The grid as bits, in four quarter turns, so that each straight move leads to the next bit of its
 * own lane.
 *
 * A lane is cut into strips 64 cells long that overlap by half, so one word shows at least 32 cells
 * ahead. A strip holds a word of free cells for each line, then a word of turns for each: the cells
 * just past a corner, where a canonical path may turn. One vector load thus covers several lines.
 */
#pragma once

#include <mazebench/mazebench.h>

enum {
    STRIP_STRIDE = 32,
    BLOCK = 8 /* lines are scanned this many at a time, and this many of wall flank a lane */
};

/* How far along a lane a cell lies, times ONE_AHEAD, plus its line. Lines count up to the right. */
typedef uint64_t place;
#define ONE_AHEAD (UINT64_C(1) << 32)

typedef struct {
    uint64_t *words;
    size_t height; /* from a word of free cells to its word of turns; twice, to the next strip */
    place origin, per_row, per_col;
} lane;

/* Makes a lane for each of MB_N to MB_E. `lanes` must arrive zeroed, and after a failure
 * mb_lanes_destroy frees what was made. */
bool mb_lanes_create(const mb_grid *grid, lane lanes[4]);
void mb_lanes_destroy(lane lanes[4]);

/* Makes the cell a turn in just those lanes whose bits are set, and returns where it was one. */
unsigned mb_lanes_swap_turns(const lane lanes[4], mb_cell cell, unsigned turns);

static inline place place_of(const lane *way, mb_cell cell) {
    return way->origin + (place)cell.row * way->per_row + (place)cell.col * way->per_col;
}

/* The word of free cells whose first half holds the place. */
static inline uint64_t *word_at(const lane *way, place at) {
    return &way->words[at / ONE_AHEAD / STRIP_STRIDE * 2 * way->height + at % ONE_AHEAD];
}

static inline unsigned bit_at(place at) {
    return at / ONE_AHEAD % STRIP_STRIDE;
}

/* The word that holds the 64 cells after this one's. */
static inline const uint64_t *word_after(const uint64_t *word, size_t height) {
    return word + 4 * height;
}
