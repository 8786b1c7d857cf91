/* Colour the grid like a chessboard: each level of a wave has one colour, and the next has the
 * other. So a word holds the 32 cells of one colour from two rows, and a tile's share of a level is
 * 512 bits. Advancing it takes a few shifts and ORs, which the compiler makes vector operations.
 *
 * A cell has a bit in each of two planes: neither is set for a wall, and both for a cell not yet
 * reached. Reaching it clears one, and which one changes every two levels. That tells the level
 * before a cell from the level after it, which is enough to walk back.
 *
 * Only live tiles are advanced. They are chosen for a stint of levels at a time, as those that the
 * frontier could get to in that stint. */
#include "search/waves/tiles.h"

#include "memory/block.h"
#include "search/waves/moves.h"

#include <string.h>

enum { TILE_SIDE = 32, TILE_WORDS = TILE_SIDE / 2, STINT = 8 };
enum { LIVE = 1, TOUCHED = 2 };

typedef struct {
    uint32_t *numbers;
    size_t count;
} tile_list;

/* Tiles are numbered down each column, inside a frame of tiles that pass for live and so are never
 * listed. A plane has TILE_WORDS words for each. */
struct tile_wave {
    size_t column;          /* from a tile's number to that of the one beside it */
    uint32_t *planes[2][2]; /* by colour and phase */
    uint32_t *frontiers[2]; /* the latest level of each colour */
    uint8_t *flags;
    tile_list live, spare, touched;
    size_t level;
    unsigned colour; /* of that level */
    uint64_t barred;
};

/* Where a cell's bits are. */
typedef struct {
    size_t word;
    unsigned colour;
    uint32_t bit;
} place;

/* The cell may be just off the grid. */
static inline place place_of(const tile_wave *wave, mb_cell cell) {
    const size_t row = (uint32_t)(cell.row + TILE_SIDE), col = (uint32_t)(cell.col + TILE_SIDE);
    return (place){col / TILE_SIDE * wave->column * TILE_WORDS + row / 2, (row + col) % 2,
                   1U << col % TILE_SIDE};
}

/* The cell of the latest level's colour that the lowest of some bits of a word stands for. */
static mb_cell first_cell(const tile_wave *wave, size_t word, uint32_t bits) {
    const size_t height = wave->column * TILE_WORDS;
    const size_t col = word / height * TILE_SIDE + (size_t)__builtin_ctz(bits);
    const size_t row = word % height * 2 + (col + wave->colour) % 2;
    return (mb_cell){(int32_t)row - TILE_SIDE, (int32_t)col - TILE_SIDE};
}

/* The columns in which a colour has the upper of a word's two rows. */
static inline uint32_t upper_columns(unsigned colour) {
    return 0x55555555U << colour;
}

static inline unsigned phase_of(size_t level) {
    return level / 2 % 2;
}

/* Also true for levels that are a multiple of four away. */
static inline bool is_on_level(const tile_wave *wave, place at, size_t level) {
    uint32_t *const *planes = wave->planes[at.colour];
    return ~planes[phase_of(level)][at.word] & planes[!phase_of(level)][at.word] & at.bit;
}

static inline uint32_t unreached(const tile_wave *wave, place at) {
    return wave->planes[at.colour][0][at.word] & wave->planes[at.colour][1][at.word] & at.bit;
}

static uint32_t free_cells(const mb_grid *grid, int32_t row, int32_t col) {
    if (row >= grid->rows)
        return 0;
    return (uint32_t)(grid->bits[(size_t)row * grid->stride + (size_t)col / 64] >> col % 64);
}

static void encode_tile(tile_wave *wave, const mb_grid *grid, mb_cell corner) {
    const size_t first = place_of(wave, corner).word;
    wave->flags[first / TILE_WORDS] = 0;
    for (size_t word = first; word < first + TILE_WORDS; word++, corner.row += 2) {
        const uint32_t upper = free_cells(grid, corner.row, corner.col);
        const uint32_t lower = free_cells(grid, corner.row + 1, corner.col);
        for (unsigned colour = 0; colour < 2; colour++)
            wave->planes[colour][0][word] = wave->planes[colour][1][word] =
                (upper & upper_columns(colour)) | (lower & ~upper_columns(colour));
    }
}

static size_t tiles_along(int32_t cells) {
    return ((size_t)cells + TILE_SIDE - 1) / TILE_SIDE;
}

/* One block holds the wave, its six planes, its three lists and its flags. */
tile_wave *tiles_create(const mb_grid *grid) {
    const size_t column = tiles_along(grid->rows) + 1;
    const size_t count = (tiles_along(grid->cols) + 2) * column + 1, plane = count * TILE_WORDS;
    const size_t head = (sizeof(tile_wave) / sizeof(uint32_t) / TILE_WORDS + 1) * TILE_WORDS;
    uint32_t *block = mb_block_create(head + 6 * plane + 4 * count, sizeof *block);
    if (!block)
        return NULL;
    uint32_t *planes = block + head, *lists = planes + 6 * plane;
    tile_wave *wave = (tile_wave *)block;
    *wave =
        (tile_wave){.column = column,
                    .planes = {{planes, planes + plane}, {planes + 2 * plane, planes + 3 * plane}},
                    .frontiers = {planes + 4 * plane, planes + 5 * plane},
                    .live.numbers = lists,
                    .spare.numbers = lists + count,
                    .touched.numbers = lists + 2 * count,
                    .flags = memset(lists + 3 * count, LIVE, count)};
    for (int32_t row = 0; row < grid->rows; row += TILE_SIDE)
        for (int32_t col = 0; col < grid->cols; col += TILE_SIDE)
            encode_tile(wave, grid, (mb_cell){row, col});
    return wave;
}

void tiles_destroy(tile_wave *wave) {
    mb_block_destroy(wave);
}

/* Adds a tile to the list that a flag stands for, if wanted and not yet there, without a branch. */
static inline void enlist(tile_list *list, uint8_t *flags, uint8_t flag, size_t number,
                          bool is_wanted) {
    const uint8_t added = (uint8_t)(~flags[number] & flag * is_wanted);
    flags[number] |= added;
    list->numbers[list->count] = (uint32_t)number;
    list->count += (size_t)(added / flag);
}

/* False if the cell was marked before. */
static inline bool mark_by_hand(tile_wave *wave, place at) {
    const uint32_t is_new = unreached(wave, at);
    wave->planes[at.colour][0][at.word] ^= is_new;
    enlist(&wave->touched, wave->flags, TOUCHED, at.word / TILE_WORDS, true);
    return is_new;
}

void tiles_seed(tile_wave *wave, mb_cell cell, mb_move back) {
    const place at = place_of(wave, cell);
    mark_by_hand(wave, at);
    wave->barred += mark_by_hand(wave, place_of(wave, mb_step(cell, back)));
    wave->frontiers[at.colour][at.word] |= at.bit;
    wave->colour = at.colour;
    enlist(&wave->live, wave->flags, LIVE, at.word / TILE_WORDS, true);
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

static void choose_live_tiles(tile_wave *wave) {
    const tile_list old = wave->live;
    tile_list live = {wave->spare.numbers, 0}, touched = wave->touched;
    uint8_t *const flags = wave->flags;
    const uint32_t *const frontier = wave->frontiers[wave->colour];
    const size_t column = wave->column;
    for (size_t i = 0; i < old.count; i++)
        flags[old.numbers[i]] = TOUCHED;
    for (size_t i = 0; i < old.count; i++) {
        const size_t number = old.numbers[i];
        const uint32_t *words = frontier + number * TILE_WORDS;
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
#pragma GCC unroll 4 /* unrolled in full, the loop would not be vectorised */
    for (ptrdiff_t i = 0; i < TILE_WORDS; i++) {
        const uint32_t vertical = from[i] | (from[i - 1] & upper) | (from[i + 1] & ~upper);
        const uint32_t eastward = from[i] << 1 | from[i - beside] >> (TILE_SIDE - 1);
        const uint32_t westward = from[i] >> 1 | from[i + beside] << (TILE_SIDE - 1);
        const uint32_t open = cleared[i],
                       reached = (vertical | eastward | westward) & open & kept[i];
        cleared[i] = open ^ reached;
        to[i] = reached;
    }
}

/* A tile that is not live may hold an old frontier, but all its neighbours are reached. */
void tiles_advance(tile_wave *wave) {
    if (wave->level % STINT == 0)
        choose_live_tiles(wave);
    const unsigned colour = wave->colour ^= 1, phase = phase_of(++wave->level);
    const uint32_t *from = wave->frontiers[!colour], *kept = wave->planes[colour][!phase];
    uint32_t *to = wave->frontiers[colour], *cleared = wave->planes[colour][phase];
    const ptrdiff_t beside = (ptrdiff_t)wave->column * TILE_WORDS;
    const tile_list live = wave->live;
    for (size_t i = 0; i < live.count; i++) {
        const size_t word = (size_t)live.numbers[i] * TILE_WORDS;
        advance_tile(from + word, beside, upper_columns(colour), to + word, cleared + word,
                     kept + word);
    }
}

size_t tiles_level(const tile_wave *wave) {
    return wave->level;
}

size_t tiles_width(const tile_wave *wave) {
    return wave->live.count;
}

static inline size_t count_bits(const uint32_t *words) {
    uint64_t pairs[TILE_WORDS / 2];
    size_t count = 0;
    memcpy(pairs, words, sizeof pairs);
    for (size_t i = 0; i < TILE_WORDS / 2; i++)
        count += (size_t)__builtin_popcountll(pairs[i]);
    return count;
}

size_t tiles_population(const tile_wave *wave) {
    size_t count = 0;
    for (size_t i = 0; i < wave->live.count; i++)
        count +=
            count_bits(wave->frontiers[wave->colour] + (size_t)wave->live.numbers[i] * TILE_WORDS);
    return count;
}

bool tiles_reach(tile_wave *wave, mb_cell goal, size_t levels) {
    const place target = place_of(wave, goal);
    for (; unreached(wave, target) && levels > 0; levels--)
        tiles_advance(wave);
    return !unreached(wave, target);
}

bool tiles_meet(const tile_wave *wave, const tile_wave *other, mb_cell *meeting) {
    const uint32_t *ours = wave->frontiers[wave->colour], *theirs = other->frontiers[wave->colour];
    for (size_t i = 0; wave->colour == other->colour && i < wave->live.count; i++) {
        const size_t number = wave->live.numbers[i];
        if (!(other->flags[number] & LIVE))
            continue;
        for (size_t word = number * TILE_WORDS; word < (number + 1) * TILE_WORDS; word++)
            if (ours[word] & theirs[word]) {
                *meeting = first_cell(wave, word, ours[word] & theirs[word]);
                return true;
            }
    }
    return false;
}

/* Tries `guess` first. A path mostly keeps its direction, which makes the branch easy to predict.
 */
static inline mb_move way_back(const tile_wave *wave, mb_cell cell, size_t level, mb_move guess) {
    static const uint8_t clockwise[] = {[MB_N] = MB_E, [MB_E] = MB_S, [MB_S] = MB_W, [MB_W] = MB_N};
    while (!is_on_level(wave, place_of(wave, mb_step(cell, guess)), level - 1))
        guess = clockwise[guess];
    return guess;
}

mb_move tiles_way_back(const tile_wave *wave, mb_cell cell) {
    return way_back(wave, cell, wave->level, MB_N);
}

unsigned tiles_ways_on(const tile_wave *wave, mb_cell cell) {
    unsigned ways = 0;
    for (mb_move move = MB_N; move <= MB_E; move++)
        ways |= unreached(wave, place_of(wave, mb_step(cell, move))) ? 1U << move : 0;
    return ways;
}

void tiles_visit(const tile_wave *wave, void (*visit)(void *context, mb_cell cell), void *context) {
    for (size_t i = 0; i < wave->live.count * TILE_WORDS; i++) {
        const size_t word =
            (size_t)wave->live.numbers[i / TILE_WORDS] * TILE_WORDS + i % TILE_WORDS;
        for (uint32_t bits = wave->frontiers[wave->colour][word]; bits; bits &= bits - 1)
            visit(context, first_cell(wave, word, bits));
    }
}

static inline void clear_frontiers(const tile_wave *wave, size_t number) {
    for (unsigned colour = 0; colour < 2; colour++)
        memset(wave->frontiers[colour] + number * TILE_WORDS, 0, TILE_WORDS * sizeof(uint32_t));
}

void tiles_pause(tile_wave *wave) {
    for (size_t i = 0; i < wave->live.count; i++) {
        wave->flags[wave->live.numbers[i]] = TOUCHED;
        clear_frontiers(wave, wave->live.numbers[i]);
    }
    wave->live.count = wave->level = 0;
}

mb_cell tiles_trace(const tile_wave *restrict wave, mb_cell cell, size_t level,
                    uint8_t *restrict moves) {
    mb_move back = MB_N;
    for (; level > 0; level--) {
        back = way_back(wave, cell, level, back);
        cell = mb_step(cell, back);
        moves[level - 1] = (uint8_t)opposite(back);
    }
    return cell;
}

/* Returns the number of cells that were reached. */
static inline uint64_t reset_tile(uint32_t *restrict first, uint32_t *restrict second) {
    uint32_t reached[TILE_WORDS];
    for (size_t i = 0; i < TILE_WORDS; i++) {
        reached[i] = first[i] ^ second[i];
        first[i] = second[i] = first[i] | second[i];
    }
    return count_bits(reached);
}

uint64_t tiles_reset(tile_wave *wave) {
    uint64_t reached = 0;
    for (size_t i = 0; i < wave->touched.count; i++) {
        const size_t number = wave->touched.numbers[i], word = number * TILE_WORDS;
        wave->flags[number] = 0;
        clear_frontiers(wave, number);
        for (unsigned colour = 0; colour < 2; colour++)
            reached += reset_tile(wave->planes[colour][0] + word, wave->planes[colour][1] + word);
    }
    reached -= wave->barred;
    wave->live.count = wave->touched.count = wave->level = wave->barred = 0;
    return reached;
}
