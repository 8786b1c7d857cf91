/* Every cell's level, for a wave on tiles (level_tiles.isa.c) that is to become a distance field.
 *
 * Writing levels as they come would take a cell at a time. So a level is kept as a bit in each of
 * several planes, and becomes a number only at the end. A cell's colour and phase already give the
 * two lowest bits. The others count rounds of four levels: every cell not yet reached holds the
 * current round, and a cell keeps the round in which it was reached. Going on to the next round
 * flips two planes on average. */
#pragma once

#include "registry/simd.h"
#include "search/unit_cost/tile.h"

enum { ROUND_BITS = 2, ROUND_LEVELS = 1 << ROUND_BITS, MOST_LEVEL_BITS = 31 };
_Static_assert(MB_MAX_CELLS >> MOST_LEVEL_BITS == 0, "every level fits");

enum { TILE_WORDS = TILE_SIDE / 2 };

/* The columns in which a colour has the upper of a word's two rows. */
static inline uint32_t upper_columns(unsigned colour) {
    return 0x55555555U << colour;
}

/* A bit for each cell of a tile. */
typedef struct {
    uint32_t words[2][TILE_WORDS]; /* by colour */
} tile_plane;

typedef struct {
    tile_plane
        *planes;      /* by bit of the round, then by tile; lent, and NULL if nothing is counted */
    uint32_t *rounds; /* by tile: what its unreached cells hold */
    size_t tile_count;
} level_counts;

static inline int bits_in(size_t level) {
    return 64 - __builtin_clzll(level | ROUND_LEVELS);
}

/* The bytes that the planes take. Only those that the levels reach are touched. */
static inline size_t planes_size(size_t tile_count, size_t most_level) {
    return (size_t)(bits_in(most_level) - ROUND_BITS) * tile_count * sizeof(tile_plane);
}

/* A tile has planes only for the bits of its round. The memory of the others may hold anything. */
static inline tile_plane *plane_of(const level_counts *counts, size_t tile, int bit) {
    return &counts->planes[(size_t)bit * counts->tile_count + tile];
}

static inline void counts_advance(const level_counts *counts, size_t tile,
                                  const tile_plane *unreached, size_t level) {
    const uint32_t round = (uint32_t)(level / ROUND_LEVELS);
    const uint32_t old = counts->rounds[tile];
    for (int bit = old ? 32 - __builtin_clz(old) : 0; round >> bit; bit++)
        *plane_of(counts, tile, bit) = (tile_plane){0};
    for (uint32_t flips = old ^ round; flips; flips &= flips - 1) {
        tile_plane *plane = plane_of(counts, tile, __builtin_ctz(flips));
        for (int colour = 0; colour < 2; colour++)
            for (int i = 0; i < TILE_WORDS; i++)
                plane->words[colour][i] ^= unreached->words[colour][i];
    }
    counts->rounds[tile] = round;
}

/* A tile's levels with the colours merged: rows[bit][row % 2][row / 2]. Above the highest bit
 * comes a sign, which is set for the cells that have no level. */
typedef struct {
    uint32_t rows[MOST_LEVEL_BITS + 1][2][TILE_WORDS];
    int sign;
} tile_levels;

static inline void set_level_bit(tile_levels *levels, int bit, const tile_plane *plane) {
    for (unsigned lower = 0; lower < 2; lower++)
        for (int i = 0; i < TILE_WORDS; i++)
            levels->rows[bit][lower][i] = (plane->words[0][i] & upper_columns(lower)) |
                                          (plane->words[1][i] & ~upper_columns(lower));
}

/* Fills in the bits of the round below the sign, and clears the round for the next wave. */
static inline void counts_take(const level_counts *counts, size_t tile, tile_levels *levels) {
    static const tile_plane empty;
    for (int bit = 0; ROUND_BITS + bit < levels->sign; bit++)
        set_level_bit(levels, ROUND_BITS + bit,
                      counts->rounds[tile] >> bit ? plane_of(counts, tile, bit) : &empty);
    counts->rounds[tile] = 0;
}

/* Writes the levels of a row over those of TILE_SIDE cells that are still negative. */
static inline void write_level_row(const tile_levels *levels, int row, int32_t *to) {
    typedef int32_t numbers __attribute__((vector_size(sizeof(words))));
    enum { VECTORS = TILE_SIDE / (2 * LANES) };
    union {
        numbers vectors[VECTORS];
        uint32_t cells[TILE_SIDE];
    } columns, values;
    for (int col = 0; col < TILE_SIDE; col++)
        columns.cells[col] = 1U << col;
    for (int v = 0; v < VECTORS; v++)
        values.vectors[v] =
            (columns.vectors[v] & (int32_t)levels->rows[levels->sign][row % 2][row / 2]) != 0;
    for (int bit = levels->sign - 1; bit >= 0; bit--)
        for (int v = 0; v < VECTORS; v++)
            values.vectors[v] +=
                values.vectors[v] -
                ((columns.vectors[v] & (int32_t)levels->rows[bit][row % 2][row / 2]) ==
                 columns.vectors[v]);
    for (int v = 0; v < VECTORS; v++, to += 2 * (size_t)LANES) {
        numbers old;
        memcpy(&old, to, sizeof old);
        const numbers written = ((old < 0) & values.vectors[v]) | ((old >= 0) & old);
        memcpy(to, &written, sizeof written);
    }
}
