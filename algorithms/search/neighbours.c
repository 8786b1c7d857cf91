#include "search/neighbours.h"

#include "memory/block.h"
#include "search/bit_block.h"

enum { N = 1, S = 2, W = 4, E = 8, NW = 16, NE = 32, SW = 64, SE = 128 };

/* A straight move goes on ahead. It may turn only round a corner: to a side where the diagonal
 * back is not among the `legal` ones. */
#define TURN(legal, back, moves) ((legal) & (back) ? 0 : (moves))
#define AFTER_N(legal) (N | TURN(legal, SW, W | NW) | TURN(legal, SE, E | NE))
#define AFTER_S(legal) (S | TURN(legal, NW, W | SW) | TURN(legal, NE, E | SE))
#define AFTER_W(legal) (W | TURN(legal, NE, N | NW) | TURN(legal, SE, S | SW))
#define AFTER_E(legal) (E | TURN(legal, NW, N | NE) | TURN(legal, SW, S | SE))

#define FOUR(rule, kept, first)                                                                    \
    rule(first) & (kept), rule((first) + NW) & (kept), rule((first) + NE) & (kept),                \
        rule((first) + NW + NE) & (kept)
#define BY_DIAGONALS(rule, kept)                                                                   \
    { FOUR(rule, kept, 0), FOUR(rule, kept, SW), FOUR(rule, kept, SE), FOUR(rule, kept, SW + SE) }
#define ANY(legal) ALL_MOVES
#define ALWAYS(moves) BY_DIAGONALS(ANY, moves)

const canonical_order mb_canonical_4 = {
    [MB_N] = ALWAYS(N | W | E),
    [MB_S] = ALWAYS(S | W | E),
    [MB_W] = BY_DIAGONALS(AFTER_W, STRAIGHT_MOVES),
    [MB_E] = BY_DIAGONALS(AFTER_E, STRAIGHT_MOVES),
    [NO_MOVE] = ALWAYS(STRAIGHT_MOVES),
};

const canonical_order mb_canonical_8 = {
    [MB_N] = BY_DIAGONALS(AFTER_N, ALL_MOVES),
    [MB_S] = BY_DIAGONALS(AFTER_S, ALL_MOVES),
    [MB_W] = BY_DIAGONALS(AFTER_W, ALL_MOVES),
    [MB_E] = BY_DIAGONALS(AFTER_E, ALL_MOVES),
    [MB_NW] = ALWAYS(N | W | NW),
    [MB_NE] = ALWAYS(N | E | NE),
    [MB_SW] = ALWAYS(S | W | SW),
    [MB_SE] = ALWAYS(S | E | SE),
    [NO_MOVE] = ALWAYS(ALL_MOVES),
};

/* For 64 cells of a row: which are free, and which have a free cell on either side. */
typedef struct {
    uint64_t here, west, east;
} row_view;

static row_view view_row(const mb_grid *grid, int32_t row, size_t word) {
    if (row < 0 || row >= grid->rows)
        return (row_view){0};
    const uint64_t *bits = &grid->bits[(size_t)row * grid->stride + word];
    const uint64_t before = word > 0 ? bits[-1] : 0, after = word + 1 < grid->stride ? bits[1] : 0;
    return (row_view){*bits, *bits << 1 | before >> 63, *bits >> 1 | after << 63};
}

static void encode_word(const mb_grid *grid, int32_t row, size_t word, uint8_t *legal) {
    const row_view above = view_row(grid, row - 1, word), level = view_row(grid, row, word),
                   below = view_row(grid, row + 1, word);
    const uint64_t by_move[] = {above.here,
                                below.here,
                                level.west,
                                level.east,
                                above.here & level.west & above.west,
                                above.here & level.east & above.east,
                                below.here & level.west & below.west,
                                below.here & level.east & below.east};
    for (size_t byte = 0; byte < 8 && word * 64 + byte * 8 < (size_t)grid->cols; byte++)
        transpose_block((const uint8_t *)by_move + byte, sizeof *by_move, legal + byte * 8, 1);
}

bool mb_neighbours_create(const mb_grid *grid, neighbours *map) {
    /* An odd multiple of 8, so that a column's cells do not compete for one cache set. */
    map->pitch = ((size_t)grid->cols + 7) / 8 * 8 | 8;
    map->size = (size_t)grid->rows * map->pitch;
    map->legal = mb_block_create(map->size, 1);
    if (!map->legal)
        return false;
    for (int32_t row = 0; row < grid->rows; row++)
        for (size_t word = 0; word * 64 < (size_t)grid->cols; word++)
            encode_word(grid, row, word, &map->legal[(size_t)row * map->pitch + word * 64]);
    return true;
}

void mb_neighbours_destroy(neighbours *map) {
    mb_block_destroy(map->legal);
}
