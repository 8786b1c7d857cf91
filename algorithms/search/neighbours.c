#include "search/neighbours.h"

#include "memory/block.h"
#include "search/bit_block.h"

#include <sys/param.h>

enum { N = 1, S = 2, W = 4, E = 8, NW = 16, NE = 32, SW = 64, SE = 128 };

/* The `moves` round a corner, which is there if `way` is not legal. */
static move_set turn(move_set legal, move_set way, move_set moves) {
    return legal & way ? 0 : moves;
}

/* A path that may not cut a corner turns once it is past it, and only from a straight move. */
static move_set turns_past_corners(move_set legal, unsigned move) {
    switch (move) {
    case MB_N:
        return turn(legal, SW, W | NW) | turn(legal, SE, E | NE);
    case MB_S:
        return turn(legal, NW, W | SW) | turn(legal, NE, E | SE);
    case MB_W:
        return turn(legal, NE, N | NW) | turn(legal, SE, S | SW);
    case MB_E:
        return turn(legal, NW, N | NE) | turn(legal, SW, S | SE);
    default:
        return 0;
    }
}

/* One that may cut it turns while still beside the wall, to a diagonal ahead or at a right angle.
 */
static move_set turns_across_corners(move_set legal, unsigned move) {
    const move_set after[] = {[MB_N] = turn(legal, W, NW) | turn(legal, E, NE),
                              [MB_S] = turn(legal, W, SW) | turn(legal, E, SE),
                              [MB_W] = turn(legal, N, NW) | turn(legal, S, SW),
                              [MB_E] = turn(legal, N, NE) | turn(legal, S, SE),
                              [MB_NW] = turn(legal, E, NE) | turn(legal, S, SW),
                              [MB_NE] = turn(legal, W, NW) | turn(legal, S, SE),
                              [MB_SW] = turn(legal, E, SE) | turn(legal, N, NW),
                              [MB_SE] = turn(legal, W, SW) | turn(legal, N, NE)};
    return after[move];
}

void mb_canonical_moves_fill(canonical_moves *table, const mb_grid *grid, int moves) {
    const mb_corners corners = corners_for(grid, moves);
    const move_set allowed = moves == 8 ? ALL_MOVES : STRAIGHT_MOVES;
    const move_set sides = moves == 4 ? W | E : 0;
    const move_set in_the_open[] = {
        [MB_N] = N | sides,   [MB_S] = S | sides,   [MB_W] = W,           [MB_E] = E,
        [MB_NW] = N | W | NW, [MB_NE] = N | E | NE, [MB_SW] = S | W | SW, [MB_SE] = S | E | SE};
    for (move_set legal = 0; legal <= ALL_MOVES; legal++) {
#pragma GCC unroll 8
        for (unsigned move = MB_N; move <= MB_SE; move++) {
            const move_set turns = corners == MB_CORNERS_NEVER ? turns_past_corners(legal, move)
                                                               : turns_across_corners(legal, move);
            table->after[move][legal] = (uint8_t)((in_the_open[move] | turns) & legal & allowed);
        }
        table->after[NO_MOVE][legal] = (uint8_t)(legal & allowed);
    }
}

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

/* Encodes the cells of a word, eight at a time, as far as they lie from column `first` to `last`.
 */
static void encode_word(const neighbours *map, const mb_grid *grid, int32_t row, size_t word,
                        size_t first, size_t last) {
    const row_view above = view_row(grid, row - 1, word), level = view_row(grid, row, word),
                   below = view_row(grid, row + 1, word);
    const uint64_t by_move[] = {above.here,
                                below.here,
                                level.west,
                                level.east,
                                legal_diagonals(map->corners, above.west, above.here, level.west),
                                legal_diagonals(map->corners, above.east, above.here, level.east),
                                legal_diagonals(map->corners, below.west, below.here, level.west),
                                legal_diagonals(map->corners, below.east, below.here, level.east)};
    uint8_t *const legal = &map->legal[(size_t)row * map->pitch];
    for (size_t byte = MAX(first / 8, word * 8), end = MIN(last / 8 + 1, word * 8 + 8); byte < end;
         byte++)
        transpose_block((const uint8_t *)by_move + byte % 8, sizeof *by_move, legal + byte * 8, 1);
}

void mb_neighbours_update(const neighbours *map, const mb_grid *grid, mb_cell first, mb_cell last) {
    const size_t left = (size_t)MAX(first.col - 1, 0),
                 right = (size_t)MIN(last.col + 1, grid->cols - 1);
    for (int32_t row = MAX(first.row - 1, 0); row <= MIN(last.row + 1, grid->rows - 1); row++)
        for (size_t word = left / 64; word <= right / 64; word++)
            encode_word(map, grid, row, word, left, right);
}

bool mb_neighbours_create(const mb_grid *grid, int moves, neighbours *map) {
    /* An odd multiple of 8, so that a column's cells do not compete for one cache set. */
    map->pitch = ((size_t)grid->cols + 7) / 8 * 8 | 8;
    map->size = (size_t)grid->rows * map->pitch;
    map->corners = corners_for(grid, moves);
    map->legal = mb_block_create(map->size, 1);
    if (map->legal)
        mb_neighbours_update(map, grid, (mb_cell){0, 0}, last_cell_of(grid));
    return map->legal;
}

void mb_neighbours_destroy(neighbours *map) {
    mb_block_destroy(map->legal);
}
