/* What the two loops of depth-first search share: dfs.isa.c and dfs_staircase.isa.c. */
#pragma once

#include "search/rule.h"
#include "search/unit_cost/columns.h"
#include "search/unit_cost/moves.h"

/* A loop returns once it has added about so many records to the stack, which is then given room. */
enum { RUN_BATCH = 32, STAIRCASE_BATCH = 256 };

#define WORD_ENDS (UINT64_C(1) | UINT64_C(1) << (WORD_ROWS - 1))

/* The cells of a run to come back to, and where the run began: in which word and row, and after how
 * many moves. */
typedef struct {
    uint64_t cells;
    uint32_t word_and_row, depth;
} fork_record;

/* A constant in the inner loops. */
typedef struct {
    bool has_diagonals;
    mb_corners corners;
} move_rule;

typedef struct {
    const mb_grid *grid;
    move_rule rule;
    columns map;
    uint8_t *path;
    fork_record *forks;
    size_t fork_capacity;
} dfs;

/* A search under way. */
typedef struct {
    column_bit at;
    size_t depth;
    uint64_t entered;
    fork_record *top;
} progress;

typedef enum { UNDER_WAY, NEEDS_STEP, ARRIVED, EXHAUSTED } outcome;

static inline uint64_t bit(unsigned row) {
    return UINT64_C(1) << row;
}

static inline uint64_t goals_in(size_t word, column_bit goal) {
    return word == goal.word ? bit(goal.row) : 0;
}

static inline uint64_t rotated(uint64_t bits, unsigned count) {
    return bits << count % WORD_ROWS | bits >> -count % WORD_ROWS;
}

/* The cells of a word from which a diagonal, to the north or south and to the west or east, leads
 * to an open cell. The answer for the two ends of the word means nothing. */
SPECIALISED uint64_t ways_by(const columns *map, size_t word, bool goes_south, bool goes_east,
                             move_rule rule) {
    const size_t beside = word - 1 + 2 * (size_t)goes_east;
    const unsigned turn = 1 - 2 * (unsigned)goes_south;
    return rule.has_diagonals ? legal_diagonals(rule.corners, rotated(map->open[beside], turn),
                                                map->floor[beside], rotated(map->floor[word], turn))
                              : 0;
}

SPECIALISED uint64_t diagonal_ways(const columns *map, size_t word, move_rule rule) {
    return ways_by(map, word, false, false, rule) | ways_by(map, word, false, true, rule) |
           ways_by(map, word, true, false, rule) | ways_by(map, word, true, true, rule);
}

/* MB_N or MB_S if a cell's first way on leads into another word, and otherwise NO_MOVE. `open` is
 * the cell's own word. */
static inline mb_move move_to_next_word(const columns *map, column_bit at, uint64_t open) {
    if (at.row == 0 && map->open[at.word - map->pitch] & bit(WORD_ROWS - 1))
        return MB_N;
    if (at.row == WORD_ROWS - 1 && !(open & bit(WORD_ROWS - 2)) &&
        map->open[at.word + map->pitch] & 1)
        return MB_S;
    return (mb_move)NO_MOVE;
}

/* Whether the path ends in a repeating pattern of short runs, as in a diagonal corridor. */
static inline bool is_staircase(const uint8_t *path, size_t depth) {
    const size_t period = PATTERN_PERIOD;
    if (depth < 3 * period)
        return false;
    const uint8_t *last = path + depth - 2 * period; /* the latest may be a dead end */
    return memcmp(last, last - period, period) == 0 && memcmp(last, last - 1, period / 2) != 0;
}

#define follow_staircase MB_PER_ISA(mb_follow_staircase)

/* Right anywhere, but fast only while is_staircase holds. */
outcome follow_staircase(const dfs *search, column_bit goal, progress *where);
