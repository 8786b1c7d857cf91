/* Colour the grid like a chessboard: each level of a wave has one colour, and the next has the
 * other. So a word holds the 32 cells of one colour from two rows, and a tile's share of a level is
 * 512 bits. Advancing it takes a few shifts and ORs, which the compiler makes vector operations.
 *
 * A cell has a bit in each of two planes: neither is set for a wall, and both for a cell not yet
 * reached. Reaching it clears one, and which one changes every two levels. That tells the level
 * before a cell from the level after it, which is enough to walk back.
 *
 * Only live tiles are advanced. They are chosen for several levels at a time, as those that the
 * frontier could reach in that time. */
#include "search/waves/tiles.h"

#include "memory/block.h"

#include <string.h>

#ifndef STINT
#define STINT 8 /* levels between two choices of the live tiles */
#endif
enum { TILE_SIDE = 32, TILE_WORDS = TILE_SIDE / 2 };
enum { LIVE = 1, TOUCHED = 2 };
static const uint32_t EVEN_COLUMNS = 0x55555555;

typedef struct {
    uint32_t planes[2][2][TILE_WORDS]; /* by colour, then by phase */
} tile;

typedef struct {
    uint32_t *numbers;
    size_t count;
} tile_list;

/* Tiles are numbered down each column, inside a frame of tiles that are never woken. */
struct tile_wave {
    const mb_grid *grid;
    size_t column; /* from a tile's number to that of the one beside it */
    tile *tiles;
    uint32_t *frontier[2]; /* by colour: the latest level, in TILE_WORDS words a tile */
    uint8_t *flags;
    tile_list live, spare, touched;
    unsigned first_colour;
    uint64_t barred;
};

/* Where a cell's bits are. */
typedef struct {
    size_t tile, word;
    unsigned colour;
    uint32_t bit;
} place;

/* The cell may be just off the grid. */
static inline place place_of(const tile_wave *wave, mb_cell cell) {
    const size_t row = (uint32_t)(cell.row + TILE_SIDE), col = (uint32_t)(cell.col + TILE_SIDE);
    return (place){col / TILE_SIDE * wave->column + row / TILE_SIDE, row % TILE_SIDE / 2,
                   (row + col) % 2, 1U << col % TILE_SIDE};
}

static inline unsigned phase_of(size_t level) {
    return level / 2 % 2;
}

static inline uint32_t *plane_word(const tile_wave *wave, place at, unsigned phase) {
    return &wave->tiles[at.tile].planes[at.colour][phase][at.word];
}

static inline bool is_reached_in(const tile_wave *wave, place at, unsigned phase) {
    return ~*plane_word(wave, at, phase) & *plane_word(wave, at, !phase) & at.bit;
}

/* The columns in which a colour has the upper of a word's two rows. */
static inline uint32_t upper_columns(unsigned colour) {
    return EVEN_COLUMNS << colour;
}

static uint32_t free_cells(const mb_grid *grid, int32_t row, int32_t col) {
    if (row >= grid->rows)
        return 0;
    return (uint32_t)(grid->bits[(size_t)row * grid->stride + (size_t)col / 64] >> col % 64);
}

static void encode_tile(tile_wave *wave, mb_cell corner) {
    const size_t number = place_of(wave, corner).tile;
    wave->flags[number] = 0;
    for (int32_t word = 0; word < TILE_WORDS; word++) {
        const uint32_t upper = free_cells(wave->grid, corner.row + 2 * word, corner.col);
        const uint32_t lower = free_cells(wave->grid, corner.row + 2 * word + 1, corner.col);
        for (unsigned colour = 0; colour < 2; colour++) {
            uint32_t(*planes)[TILE_WORDS] = wave->tiles[number].planes[colour];
            planes[0][word] = planes[1][word] =
                (upper & upper_columns(colour)) | (lower & ~upper_columns(colour));
        }
    }
}

tile_wave *tiles_create(const mb_grid *grid) {
    tile_wave *wave = mb_block_create(1, sizeof *wave);
    if (!wave)
        return NULL;
    wave->grid = grid;
    wave->column = ((size_t)grid->rows + TILE_SIDE - 1) / TILE_SIDE + 1;
    const size_t count = (((size_t)grid->cols + TILE_SIDE - 1) / TILE_SIDE + 2) * wave->column + 1;
    wave->tiles = mb_block_create(count, sizeof *wave->tiles);
    wave->frontier[0] = mb_block_create(2 * count * TILE_WORDS, sizeof(uint32_t));
    wave->flags = mb_block_create(count, 1);
    wave->touched.numbers = mb_block_create(3 * count, sizeof(uint32_t));
    if (!wave->tiles || !wave->frontier[0] || !wave->flags || !wave->touched.numbers) {
        tiles_destroy(wave);
        return NULL;
    }
    wave->frontier[1] = wave->frontier[0] + count * TILE_WORDS;
    wave->live.numbers = wave->touched.numbers + count;
    wave->spare.numbers = wave->live.numbers + count;
    memset(wave->flags, LIVE, count);
    for (int32_t row = 0; row < grid->rows; row += TILE_SIDE)
        for (int32_t col = 0; col < grid->cols; col += TILE_SIDE)
            encode_tile(wave, (mb_cell){row, col});
    return wave;
}

void tiles_destroy(tile_wave *wave) {
    if (!wave)
        return;
    mb_block_destroy(wave->tiles);
    mb_block_destroy(wave->frontier[0]);
    mb_block_destroy(wave->flags);
    mb_block_destroy(wave->touched.numbers);
    mb_block_destroy(wave);
}

/* Adds a tile to the list that a flag stands for, if wanted and not yet there, without a branch. */
static inline void enlist(tile_list *list, uint8_t *flags, uint8_t flag, size_t number,
                          bool is_wanted) {
    const uint8_t added = (uint8_t)(~flags[number] & flag * is_wanted);
    flags[number] |= added;
    list->numbers[list->count] = (uint32_t)number;
    list->count += added / flag;
}

/* False if the cell was reached before. */
static bool reach(tile_wave *wave, place at) {
    const bool is_new = !is_reached_in(wave, at, 0);
    *plane_word(wave, at, 0) &= ~at.bit;
    enlist(&wave->touched, wave->flags, TOUCHED, at.tile, true);
    return is_new;
}

void tiles_seed(tile_wave *wave, mb_cell cell, mb_move back) {
    const place at = place_of(wave, cell);
    reach(wave, at);
    wave->barred += reach(wave, place_of(wave, mb_step(cell, back)));
    wave->frontier[at.colour][at.tile * TILE_WORDS + at.word] |= at.bit;
    wave->first_colour = at.colour;
    enlist(&wave->live, wave->flags, LIVE, at.tile, true);
}

static inline uint32_t union_of(const uint32_t *words, size_t count) {
    uint64_t all = 0, pair;
    for (size_t i = 0; i < count; i += 2) {
        memcpy(&pair, words + i, sizeof pair);
        all |= pair;
    }
    return (uint32_t)(all | all >> 32);
}

/* Wakes a tile and those beside it, as far as a frontier in these columns can get. */
static inline void wake_row(tile_list *live, uint8_t *flags, size_t number, size_t column,
                            uint32_t columns) {
    enlist(live, flags, LIVE, number - column, columns << (TILE_SIDE - STINT));
    enlist(live, flags, LIVE, number, columns);
    enlist(live, flags, LIVE, number + column, columns >> (TILE_SIDE - STINT));
}

static void choose_live_tiles(tile_wave *wave, unsigned colour) {
    const tile_list old = wave->live;
    tile_list live = {wave->spare.numbers, 0}, touched = wave->touched;
    uint8_t *const flags = wave->flags;
    const size_t column = wave->column;
    for (size_t i = 0; i < old.count; i++)
        flags[old.numbers[i]] = TOUCHED;
    for (size_t i = 0; i < old.count; i++) {
        const size_t number = old.numbers[i];
        const uint32_t *words = &wave->frontier[colour][number * TILE_WORDS];
        const uint32_t anywhere = union_of(words, TILE_WORDS);
        if (!anywhere)
            continue;
        wake_row(&live, flags, number - 1, column, union_of(words, STINT / 2));
        wake_row(&live, flags, number, column, anywhere);
        wake_row(&live, flags, number + 1, column,
                 union_of(words + TILE_WORDS - STINT / 2, STINT / 2));
    }
    for (size_t i = 0; i < live.count; i++)
        enlist(&touched, flags, TOUCHED, live.numbers[i], true);
    wave->spare = old;
    wave->live = live;
    wave->touched = touched;
}

static inline void advance_tile(const uint32_t *restrict from, ptrdiff_t beside, uint32_t upper,
                                uint32_t *restrict to, uint32_t *restrict cleared,
                                const uint32_t *restrict kept) {
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < TILE_WORDS; i++) {
        const uint32_t vertical = from[i] | (from[i - 1] & upper) | (from[i + 1] & ~upper);
        const uint32_t eastward = from[i] << 1 | from[i - beside] >> (TILE_SIDE - 1);
        const uint32_t westward = from[i] >> 1 | from[i + beside] << (TILE_SIDE - 1);
        to[i] = (vertical | eastward | westward) & cleared[i] & kept[i];
        cleared[i] ^= to[i];
    }
}

/* A tile that is not live may hold an old frontier, whose neighbours are all reached. */
static void advance(const tile_wave *wave, unsigned colour, unsigned phase) {
    const tile_wave copy = *wave;
    const uint32_t *from = wave->frontier[!colour];
    uint32_t *to = wave->frontier[colour];
    for (size_t i = 0; i < copy.live.count; i++) {
        const size_t number = copy.live.numbers[i];
        uint32_t(*planes)[TILE_WORDS] = copy.tiles[number].planes[colour];
        advance_tile(from + number * TILE_WORDS, (ptrdiff_t)copy.column * TILE_WORDS,
                     upper_columns(colour), to + number * TILE_WORDS, planes[phase],
                     planes[!phase]);
    }
}

bool tiles_spread(tile_wave *wave, mb_cell goal, size_t *levels) {
    const place target = place_of(wave, goal);
    size_t level = 0;
    for (unsigned colour = wave->first_colour; !is_reached_in(wave, target, phase_of(level));) {
        if (level % STINT == 0)
            choose_live_tiles(wave, colour);
        if (wave->live.count == 0)
            return false;
        colour = !colour;
        advance(wave, colour, phase_of(++level));
    }
    *levels = level;
    return true;
}

/* Keeps its direction for as long as it can, which makes its branches easy to predict. */
mb_cell tiles_trace(const tile_wave *wave, mb_cell goal, size_t levels, uint8_t *moves) {
    static const uint8_t clockwise[] = {[MB_N] = MB_E, [MB_E] = MB_S, [MB_S] = MB_W, [MB_W] = MB_N};
    const tile_wave copy = *wave;
    mb_cell cell = goal;
    for (mb_move back = MB_N; levels > 0; back = clockwise[back])
        while (levels > 0 &&
               is_reached_in(&copy, place_of(&copy, mb_step(cell, back)), phase_of(levels - 1))) {
            cell = mb_step(cell, back);
            moves[--levels] = (uint8_t)(back ^ 1);
        }
    return cell;
}

static inline uint64_t reset_planes(uint32_t planes[2][TILE_WORDS]) {
    uint64_t pairs[2][TILE_WORDS / 2], reached = 0;
    memcpy(pairs, planes, sizeof pairs);
    for (size_t i = 0; i < TILE_WORDS / 2; i++)
        reached += (uint64_t)__builtin_popcountll(pairs[0][i] ^ pairs[1][i]);
    for (size_t i = 0; i < TILE_WORDS; i++)
        planes[0][i] = planes[1][i] = planes[0][i] | planes[1][i];
    return reached;
}

uint64_t tiles_reset(tile_wave *wave) {
    uint64_t reached = 0;
    for (size_t i = 0; i < wave->touched.count; i++) {
        const size_t number = wave->touched.numbers[i];
        wave->flags[number] = 0;
        for (unsigned colour = 0; colour < 2; colour++) {
            reached += reset_planes(wave->tiles[number].planes[colour]);
            memset(&wave->frontier[colour][number * TILE_WORDS], 0, TILE_WORDS * sizeof(uint32_t));
        }
    }
    reached -= wave->barred;
    wave->live.count = wave->touched.count = wave->barred = 0;
    return reached;
}
