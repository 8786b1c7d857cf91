/* Colour the grid like a chessboard: each level of a wave has one colour, and the next has the
 * other. So a word holds the 32 cells of one colour from two rows, a tile's share of a level is 16
 * words, and advancing it takes a few shifts and ORs, which the compiler makes vector operations.
 *
 *     column   0 1 2 3 ...
 *     row 0    A b C d         word 0 of colour 0:  A F C H ...
 *     row 1    e F g H         word 0 of colour 1:  e b g d ...
 *
 * F's neighbours e and g are one bit to either side in the other colour's word, b is the same bit
 * of it, and the one below F is the same bit of the next word.
 *
 * A cell has a bit in each of two planes: neither is set for a wall, and both for a cell not yet
 * reached. Reaching it clears one, and which one, its phase, changes every two levels. That tells
 * the level before a cell from the level after it, which is enough to walk back. It is the two-bit
 * labelling of S. B. Akers, "A modification of Lee's path connection algorithm", IEEE Transactions
 * on Electronic Computers EC-16(1), 1967.
 *
 * Only live tiles are advanced: those that the frontier could get to in the next LIVE_LEVELS. */
#include "search/unit_cost/level_tiles.h"

#include "memory/block.h"
#include "search/unit_cost/level_counts.h"
#include "search/unit_cost/moves.h"
#include "search/unit_cost/tile.h"

#include <string.h>
#include <sys/param.h>

enum { LIVE_LEVELS = 8 };
enum { LIVE = 1, TOUCHED = 2 };

typedef struct {
    uint32_t *numbers;
    size_t count;
} tile_list;

/* Tiles are numbered down each column, inside a frame of tiles that pass for live and so are never
 * listed. A plane has TILE_WORDS words for each. */
struct level_tiles {
    size_t column;          /* from a tile's number to that of the one beside it */
    uint32_t *planes[2][2]; /* by colour and phase */
    uint32_t *frontiers[2]; /* the latest level of each colour */
    uint8_t *flags;
    tile_list live, spare, touched;
    size_t level, live_until; /* the latest level, and the last that the live tiles cover */
    unsigned colour;          /* of the latest level */
    uint64_t imported;        /* cells that were reached before the tiles took over */
    level_counts counts;
};

/* Where a cell's bits are. */
typedef struct {
    size_t word;
    unsigned colour;
    uint32_t bit;
} cell_bit;

/* The cell may be just off the grid. */
static inline cell_bit locate(const level_tiles *tiles, mb_cell cell) {
    const size_t row = (uint32_t)(cell.row + TILE_SIDE), col = (uint32_t)(cell.col + TILE_SIDE);
    return (cell_bit){col / TILE_SIDE * tiles->column * TILE_WORDS + row / 2, (row + col) % 2,
                      1U << col % TILE_SIDE};
}

/* The cell of the latest level's colour that the lowest of some bits of a word stands for. */
static mb_cell first_cell(const level_tiles *tiles, size_t word, uint32_t bits) {
    const size_t height = tiles->column * TILE_WORDS;
    const size_t col = word / height * TILE_SIDE + (size_t)__builtin_ctz(bits);
    const size_t row = word % height * 2 + (col + tiles->colour) % 2;
    return (mb_cell){(int32_t)row - TILE_SIDE, (int32_t)col - TILE_SIDE};
}

static inline unsigned phase_of(size_t level) {
    return level / 2 % 2;
}

/* Also true for levels that are a multiple of four away. */
static inline bool is_on_level(const level_tiles *tiles, cell_bit at, size_t level) {
    uint32_t *const *planes = tiles->planes[at.colour];
    return ~planes[phase_of(level)][at.word] & planes[!phase_of(level)][at.word] & at.bit;
}

static inline uint32_t unreached(const level_tiles *tiles, cell_bit at) {
    return tiles->planes[at.colour][0][at.word] & tiles->planes[at.colour][1][at.word] & at.bit;
}

void tiles_update(level_tiles *tiles, const mb_grid *grid, mb_cell first, mb_cell last) {
    for (int32_t top = first.row / 2 * 2; top <= last.row; top += TILE_SIDE)
        for (int32_t col = first.col / TILE_SIDE * TILE_SIDE; col <= last.col; col += TILE_SIDE) {
            size_t word = locate(tiles, (mb_cell){top, col}).word;
            tiles->flags[word / TILE_WORDS] = 0;
            for (int32_t row = top; row < top + TILE_SIDE && row <= last.row; row += 2, word++) {
                const uint32_t upper = free_cells_from(grid, row, col);
                const uint32_t lower = free_cells_from(grid, row + 1, col);
                for (unsigned colour = 0; colour < 2; colour++)
                    tiles->planes[colour][0][word] = tiles->planes[colour][1][word] =
                        (upper & upper_columns(colour)) | (lower & ~upper_columns(colour));
            }
        }
}

static size_t tile_count(const mb_grid *grid) {
    return (tiles_along(grid->cols) + 2) * (tiles_along(grid->rows) + 1) + 1;
}

/* One block holds the struct, its six planes, its three lists and its flags. */
level_tiles *tiles_create(const mb_grid *grid) {
    const size_t column = tiles_along(grid->rows) + 1;
    const size_t count = tile_count(grid), plane = count * TILE_WORDS;
    const size_t head = (sizeof(level_tiles) / sizeof(uint32_t) / TILE_WORDS + 1) * TILE_WORDS;
    uint32_t *block = mb_block_create(head + 6 * plane + 4 * count, sizeof *block);
    if (!block)
        return NULL;
    uint32_t *planes = block + head, *lists = planes + 6 * plane;
    level_tiles *tiles = (level_tiles *)block;
    *tiles = (level_tiles){
        .column = column,
        .planes = {{planes, planes + plane}, {planes + 2 * plane, planes + 3 * plane}},
        .frontiers = {planes + 4 * plane, planes + 5 * plane},
        .live.numbers = lists,
        .spare.numbers = lists + count,
        .touched.numbers = lists + 2 * count,
        .flags = memset(lists + 3 * count, LIVE, count)};
    tiles_update(tiles, grid, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
    return tiles;
}

/* A wave that has died out may advance for one more batch. */
size_t tiles_counting_size(const mb_grid *grid) {
    return planes_size(tile_count(grid), (size_t)grid->rows * (size_t)grid->cols + BATCH_LEVELS);
}

bool tiles_count_levels(level_tiles *tiles, const mb_grid *grid, void *room) {
    tiles->counts =
        (level_counts){room, mb_block_create(tile_count(grid), sizeof(uint32_t)), tile_count(grid)};
    return tiles->counts.rounds;
}

void tiles_destroy(level_tiles *tiles) {
    if (tiles)
        mb_block_destroy(tiles->counts.rounds);
    mb_block_destroy(tiles);
}

/* Adds a tile to the list that a flag stands for, if wanted and not yet there, without a branch. */
static inline void enlist(tile_list *list, uint8_t *flags, uint8_t flag, size_t number,
                          bool is_wanted) {
    const uint8_t added = (uint8_t)(~flags[number] & flag * is_wanted);
    flags[number] |= added;
    list->numbers[list->count] = (uint32_t)number;
    list->count += (size_t)(added / flag);
}

static inline void import_cell(level_tiles *tiles, cell_bit at, size_t level) {
    const uint32_t is_new = unreached(tiles, at);
    tiles->planes[at.colour][phase_of(level)][at.word] ^= is_new;
    tiles->imported += is_new != 0;
    enlist(&tiles->touched, tiles->flags, TOUCHED, at.word / TILE_WORDS, true);
}

void tiles_seed(level_tiles *tiles, mb_cell cell, mb_move move, size_t level) {
    const cell_bit at = locate(tiles, cell);
    import_cell(tiles, at, level);
    import_cell(tiles, locate(tiles, mb_step(cell, opposite(move))), level - 1);
    tiles->frontiers[at.colour][at.word] |= at.bit;
    tiles->colour = at.colour;
    tiles->level = tiles->live_until = level;
    enlist(&tiles->live, tiles->flags, LIVE, at.word / TILE_WORDS, true);
}

static inline uint32_t union_of(const uint32_t *bits, size_t count) {
    uint64_t all = 0, pair;
    for (size_t i = 0; i < count; i += 2) {
        memcpy(&pair, bits + i, sizeof pair);
        all |= pair;
    }
    return (uint32_t)(all | all >> 32);
}

/* Wakes a tile and those beside it, as far as a frontier in these columns can get. */
static inline void wake_row(tile_list *live, uint8_t *flags, size_t number, size_t column,
                            uint32_t columns) {
    enlist(live, flags, LIVE, number - column, columns << (TILE_SIDE - LIVE_LEVELS));
    enlist(live, flags, LIVE, number, columns);
    enlist(live, flags, LIVE, number + column, columns >> (TILE_SIDE - LIVE_LEVELS));
}

static void choose_live_tiles(level_tiles *tiles) {
    const tile_list old = tiles->live;
    tile_list live = {tiles->spare.numbers, 0}, touched = tiles->touched;
    uint8_t *const flags = tiles->flags;
    const uint32_t *const frontier = tiles->frontiers[tiles->colour];
    const size_t column = tiles->column;
    for (size_t i = 0; i < old.count; i++)
        flags[old.numbers[i]] = TOUCHED;
    for (size_t i = 0; i < old.count; i++) {
        const size_t number = old.numbers[i];
        const uint32_t *bits = frontier + number * TILE_WORDS;
        const uint32_t anywhere = union_of(bits, TILE_WORDS);
        if (!anywhere)
            continue;
        wake_row(&live, flags, number - 1, column, union_of(bits, LIVE_LEVELS / 2));
        wake_row(&live, flags, number, column, anywhere);
        wake_row(&live, flags, number + 1, column,
                 union_of(bits + TILE_WORDS - LIVE_LEVELS / 2, LIVE_LEVELS / 2));
    }
    for (size_t i = 0; i < live.count; i++)
        enlist(&touched, flags, TOUCHED, live.numbers[i], true);
    tiles->spare = old;
    tiles->live = live;
    tiles->touched = touched;
    tiles->live_until = tiles->level + LIVE_LEVELS;
}

static inline void advance_tile(const uint32_t *restrict from, ptrdiff_t beside, uint32_t upper,
                                uint32_t *restrict to, uint32_t *restrict cleared,
                                const uint32_t *restrict kept) {
#pragma GCC unroll 4 /* unrolled in full, the loop would not be vectorised */
    for (ptrdiff_t i = 0; i < TILE_WORDS; i++) {
        const uint32_t vertical = from[i] | (from[i - 1] & upper) | (from[i + 1] & ~upper);
        const uint32_t eastward = from[i] << 1 | from[i - beside] >> (TILE_SIDE - 1);
        const uint32_t westward = from[i] >> 1 | from[i + beside] << (TILE_SIDE - 1);
        const uint32_t beside_frontier = (vertical | eastward | westward) & kept[i];
        to[i] = cleared[i] & beside_frontier;
        cleared[i] &= ~beside_frontier;
    }
}

static void count_round(const level_tiles *tiles) {
    for (size_t i = 0; i < tiles->live.count; i++) {
        const size_t number = tiles->live.numbers[i], first = number * TILE_WORDS;
        tile_plane cells;
        for (int colour = 0; colour < 2; colour++)
            for (size_t word = 0; word < TILE_WORDS; word++)
                cells.words[colour][word] =
                    tiles->planes[colour][0][first + word] & tiles->planes[colour][1][first + word];
        counts_advance(&tiles->counts, number, &cells, tiles->level);
    }
}

/* A tile that is not live may hold an old frontier, but all its neighbours are reached. */
static void advance(level_tiles *tiles) {
    const bool chooses = tiles->level == tiles->live_until;
    if (chooses)
        choose_live_tiles(tiles);
    const unsigned colour = tiles->colour ^= 1, phase = phase_of(++tiles->level);
    if (tiles->counts.planes && (chooses || tiles->level % ROUND_LEVELS == 0))
        count_round(tiles);
    const uint32_t *from = tiles->frontiers[!colour], *kept = tiles->planes[colour][!phase];
    uint32_t *to = tiles->frontiers[colour], *cleared = tiles->planes[colour][phase];
    const ptrdiff_t beside = (ptrdiff_t)tiles->column * TILE_WORDS;
    const tile_list live = tiles->live;
    /* Each number is loaded ahead of the stores of the tile before. A list has a slot to spare. */
    for (size_t i = 0, next = live.numbers[0]; i < live.count; i++) {
        const size_t word = next * TILE_WORDS;
        next = live.numbers[i + 1];
        advance_tile(from + word, beside, upper_columns(colour), to + word, cleared + word,
                     kept + word);
    }
}

size_t tiles_level(const level_tiles *tiles) {
    return tiles->level;
}

size_t tiles_width(const level_tiles *tiles) {
    return tiles->live.count;
}

size_t tiles_population(const level_tiles *tiles) {
    size_t count = 0;
    for (size_t i = 0; i < tiles->live.count; i++)
        count += count_bits(tiles->frontiers[tiles->colour] +
                                (size_t)tiles->live.numbers[i] * TILE_WORDS,
                            TILE_WORDS);
    return count;
}

static bool find_meeting(const level_tiles *tiles, const level_tiles *other, mb_cell *meeting) {
    const uint32_t *ours = tiles->frontiers[tiles->colour],
                   *theirs = other->frontiers[tiles->colour];
    for (size_t i = 0; tiles->colour == other->colour && i < tiles->live.count; i++) {
        const size_t number = tiles->live.numbers[i];
        if (!(other->flags[number] & LIVE))
            continue;
        for (size_t word = number * TILE_WORDS; word < (number + 1) * TILE_WORDS; word++)
            if (ours[word] & theirs[word]) {
                *meeting = first_cell(tiles, word, ours[word] & theirs[word]);
                return true;
            }
    }
    return false;
}

/* Finds a move into a cell from the level before, trying `move` first: a path mostly keeps its
 * direction, which makes the branch easy to predict. */
static inline bool find_move_into(const level_tiles *tiles, mb_cell cell, size_t level,
                                  mb_move *move) {
    for (int turns = 0; turns < 4; turns++, *move = clockwise(*move))
        if (is_on_level(tiles, locate(tiles, mb_step(cell, opposite(*move))), level - 1))
            return true;
    return false;
}

mb_move tiles_move_into(const level_tiles *tiles, mb_cell cell) {
    mb_move move = MB_N;
    find_move_into(tiles, cell, tiles->level, &move);
    return move;
}

unsigned tiles_onward_moves(const level_tiles *tiles, mb_cell cell) {
    unsigned ways = 0;
    for (mb_move move = MB_N; move <= MB_E; move++)
        ways |= unreached(tiles, locate(tiles, mb_step(cell, move))) ? 1U << move : 0;
    return ways;
}

void tiles_visit(const level_tiles *tiles, void (*visit)(void *context, mb_cell cell),
                 void *context) {
    for (size_t i = 0; i < tiles->live.count * TILE_WORDS; i++) {
        const size_t word =
            (size_t)tiles->live.numbers[i / TILE_WORDS] * TILE_WORDS + i % TILE_WORDS;
        for (uint32_t bits = tiles->frontiers[tiles->colour][word]; bits; bits &= bits - 1)
            visit(context, first_cell(tiles, word, bits));
    }
}

typedef struct {
    const level_tiles *tiles;
    const mb_observer *observer;
} watched_tiles;

static void report(void *context, mb_cell cell) {
    const watched_tiles *watched = context;
    report_visit(watched->observer, cell, tiles_move_into(watched->tiles, cell));
}

static inline void advance_and_report(level_tiles *tiles, const mb_observer *observer) {
    advance(tiles);
    if (observer)
        tiles_visit(tiles, report, &(watched_tiles){tiles, observer});
}

bool tiles_reach(level_tiles *tiles, mb_cell goal, const mb_observer *observer) {
    const cell_bit target = locate(tiles, goal);
    for (int level = 0; level < BATCH_LEVELS && unreached(tiles, target); level++)
        advance_and_report(tiles, observer);
    return !unreached(tiles, target);
}

/* Some cells of the latest level. */
typedef struct {
    uint32_t word, bits;
} frontier_word;

/* A word leads into at most five others. */
enum { MOST_WALKED = 512, WALK_ROOM = 5 * MOST_WALKED + 1, WALK_LEVELS = 1024 };

static inline frontier_word *reach_word(uint32_t *cleared, const uint32_t *kept, uint32_t word,
                                        uint32_t bits, frontier_word *end) {
    bits &= cleared[word] & kept[word];
    cleared[word] ^= bits;
    *end = (frontier_word){word, bits};
    return end + (bits != 0);
}

/* `advance` for a list of words. Returns the length of the next list. */
static size_t advance_words(level_tiles *tiles, const frontier_word *from, size_t count,
                            frontier_word *to) {
    const unsigned colour = tiles->colour ^= 1, phase = phase_of(++tiles->level);
    uint32_t *const cleared = tiles->planes[colour][phase];
    const uint32_t *const kept = tiles->planes[colour][!phase];
    const uint32_t beside = (uint32_t)tiles->column * TILE_WORDS, upper = upper_columns(colour);
    frontier_word *end = to;
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = from[i].word, bits = from[i].bits;
        if (!(tiles->flags[word / TILE_WORDS] & TOUCHED))
            enlist(&tiles->touched, tiles->flags, TOUCHED, word / TILE_WORDS, true);
        end = reach_word(cleared, kept, word, bits | bits << 1 | bits >> 1, end);
        end = reach_word(cleared, kept, word + 1, bits & upper, end);
        end = reach_word(cleared, kept, word - 1, bits & ~upper, end);
        if (bits & (1 | 1U << (TILE_SIDE - 1))) {
            end = reach_word(cleared, kept, word + beside, bits >> (TILE_SIDE - 1), end);
            end = reach_word(cleared, kept, word - beside, bits << (TILE_SIDE - 1), end);
        }
    }
    return (size_t)(end - to);
}

bool tiles_walk(level_tiles *tiles, mb_cell goal) {
    if (tiles_population(tiles) > MIN(tiles->live.count, MOST_WALKED))
        return tiles_reach(tiles, goal, NULL);
    frontier_word lists[2][WALK_ROOM];
    size_t count = 0;
    for (size_t i = 0; i < tiles->live.count * TILE_WORDS; i++) {
        const uint32_t word =
            tiles->live.numbers[i / TILE_WORDS] * TILE_WORDS + (uint32_t)(i % TILE_WORDS);
        lists[tiles->colour][count] = (frontier_word){word, tiles->frontiers[tiles->colour][word]};
        count += tiles->frontiers[tiles->colour][word] != 0;
    }
    tiles_pause(tiles);
    const cell_bit target = locate(tiles, goal);
    for (int level = 0;
         level < WALK_LEVELS && count > 0 && count <= MOST_WALKED && unreached(tiles, target);
         level++)
        count = advance_words(tiles, lists[tiles->colour], count, lists[!tiles->colour]);
    for (const frontier_word *one = lists[tiles->colour]; count > 0; count--, one++) {
        tiles->frontiers[tiles->colour][one->word] |= one->bits;
        enlist(&tiles->touched, tiles->flags, TOUCHED, one->word / TILE_WORDS, true);
        enlist(&tiles->live, tiles->flags, LIVE, one->word / TILE_WORDS, true);
    }
    choose_live_tiles(tiles);
    return !unreached(tiles, target);
}

void tiles_spread(level_tiles *tiles) {
    for (int level = 0; level < BATCH_LEVELS; level++)
        advance(tiles);
}

bool tiles_meet(level_tiles *tiles, const level_tiles *other, mb_cell *meeting,
                const mb_observer *observer) {
    for (int level = 0; level < BATCH_LEVELS; level++) {
        advance_and_report(tiles, observer);
        if (find_meeting(tiles, other, meeting))
            return true;
    }
    return false;
}

static inline void clear_frontiers(const level_tiles *tiles, size_t number) {
    for (unsigned colour = 0; colour < 2; colour++)
        memset(tiles->frontiers[colour] + number * TILE_WORDS, 0, TILE_WORDS * sizeof(uint32_t));
}

void tiles_pause(level_tiles *tiles) {
    for (size_t i = 0; i < tiles->live.count; i++) {
        tiles->flags[tiles->live.numbers[i]] = TOUCHED;
        clear_frontiers(tiles, tiles->live.numbers[i]);
    }
    tiles->live.count = 0;
}

size_t tiles_trace(const level_tiles *restrict tiles, mb_cell *cell, size_t level,
                   uint8_t *restrict moves) {
    mb_cell at = *cell;
    for (mb_move move = MB_N; level > 0 && find_move_into(tiles, at, level, &move);) {
        moves[--level] = (uint8_t)move;
        at = mb_step(at, opposite(move));
    }
    *cell = at;
    return level;
}

void tiles_write_levels(const level_tiles *tiles, const mb_grid *grid, int32_t *field) {
    tile_levels levels;
    tile_plane parities, phases, without_level;
    levels.sign = bits_in(tiles->level);
    for (unsigned colour = 0; colour < 2; colour++)
        memset(parities.words[colour], (colour ^ tiles->colour ^ tiles->level) & 1 ? UINT8_MAX : 0,
               sizeof parities.words[colour]);
    set_level_bit(&levels, 0, &parities);
    for (int32_t top = 0; tiles->touched.count > 0 && top < grid->rows; top += TILE_SIDE)
        for (int32_t left = 0; left < grid->cols; left += TILE_SIDE) {
            const size_t first = locate(tiles, (mb_cell){top, left}).word;
            if (!(tiles->flags[first / TILE_WORDS] & TOUCHED))
                continue;
            for (int colour = 0; colour < 2; colour++)
                for (size_t word = 0; word < TILE_WORDS; word++) {
                    phases.words[colour][word] = tiles->planes[colour][0][first + word];
                    without_level.words[colour][word] =
                        ~(phases.words[colour][word] ^ tiles->planes[colour][1][first + word]);
                }
            set_level_bit(&levels, 1, &phases);
            set_level_bit(&levels, levels.sign, &without_level);
            counts_take(&tiles->counts, first / TILE_WORDS, &levels);
            for (int32_t row = 0; row < TILE_SIDE; row++)
                if (~levels.rows[levels.sign][row % 2][row / 2])
                    write_level_row(&levels, row,
                                    field + (size_t)(top + row) * (size_t)grid->cols + left);
        }
}

/* Returns the number of cells that were reached. */
static inline uint64_t reset_tile(uint32_t *restrict first, uint32_t *restrict second) {
    uint32_t reached[TILE_WORDS];
    for (size_t i = 0; i < TILE_WORDS; i++) {
        reached[i] = first[i] ^ second[i];
        first[i] = second[i] = first[i] | second[i];
    }
    return count_bits(reached, TILE_WORDS);
}

uint64_t tiles_reset(level_tiles *tiles) {
    uint64_t reached = 0;
    for (size_t i = 0; i < tiles->touched.count; i++) {
        const size_t number = tiles->touched.numbers[i], word = number * TILE_WORDS;
        tiles->flags[number] = 0;
        clear_frontiers(tiles, number);
        for (unsigned colour = 0; colour < 2; colour++)
            reached += reset_tile(tiles->planes[colour][0] + word, tiles->planes[colour][1] + word);
    }
    reached -= tiles->imported;
    tiles->live.count = tiles->touched.count = tiles->imported = 0;
    return reached;
}
