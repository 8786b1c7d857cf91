/* Depth-first search cell by cell, for diagonal corridors.
 *
 *     . # . > ^        Runs there are a cell or two long, and each has to wait for the counts of
 *     # . > ^ #        bits of the one before. But the steps repeat, so the processor predicts the
 *     . > ^ # .        branches of this loop and need not wait at all. It enters the same cells in
 *     > ^ # . .        the same order. */

/* GCC would work out every branch's values ahead, and run out of registers: that costs a quarter.
 */
#ifndef __clang__
#pragma GCC optimize("no-tree-pre,no-code-hoisting,no-gcse")
#endif

#include "search/unit_cost/dfs.h"

/* A cell, with its column and the two beside it in registers. */
typedef struct {
    size_t word;
    uint64_t here, west, column, east;
} window;

static inline window window_at(const columns *map, size_t word, uint64_t here) {
    return (window){word, here, map->open[word - 1], map->open[word], map->open[word + 1]};
}

/* Adds a move to the path, and stacks the cell if it is among `other_ways`. */
static inline void leave_by(mb_move move, uint64_t other_ways, window at, uint8_t *path,
                            progress *now) {
    if (at.here & other_ways)
        *now->top++ = (fork_record){
            at.here, (uint32_t)at.word * WORD_ROWS + (uint32_t)__builtin_ctzll(at.here),
            (uint32_t)now->depth};
    path[now->depth++] = (uint8_t)move;
}

/* The path's depth counts the cells entered, so only those that leave it are added as they go. */
SPECIALISED outcome follow(const dfs *search, column_bit goal, progress *where,
                           bool has_diagonals) {
    const columns map = search->map;
    uint8_t *const path = search->path;
    const uint64_t stops = WORD_ENDS | bit(goal.row);
    progress now = *where;
    uint64_t undone = 0;
    window at = window_at(&map, now.at.word, bit(now.at.row));
    outcome result = UNDER_WAY;
    for (const fork_record *limit = now.top + STAIRCASE_BATCH; now.top < limit;) {
        at.column &= ~at.here;
        if (__builtin_expect((at.here & stops) != 0, 0)) {
            if (at.here & goals_in(at.word, goal)) {
                result = ARRIVED;
                break;
            }
            const mb_move move = move_to_next_word(
                &map, (column_bit){at.word, (unsigned)__builtin_ctzll(at.here)}, at.column);
            if (move <= MB_S) {
                leave_by(move, at.here, at, path, &now);
                columns_store(&map, at.word, at.column);
                at = window_at(&map, at.word + (move == MB_N ? -map.pitch : map.pitch),
                               at.here ^ WORD_ENDS);
                if (!is_staircase(path, now.depth))
                    break;
                continue;
            }
        }
        /* Cells that may have a diagonal way on. Ignoring corners, and the words above and below,
         * stacks a few in vain but saves loads. */
        const uint64_t beside = at.west | at.east;
        const uint64_t diagonals = has_diagonals ? beside << 1 | beside >> 1 | WORD_ENDS : 0;
        const uint64_t sideways = beside | diagonals;
        if (at.column & at.here >> 1) {
            if (at.here >> 1 & (at.column << 1 | sideways | stops)) {
                leave_by(MB_N, at.column >> 1 | sideways | stops, at, path, &now);
                at.here >>= 1;
                continue;
            }
            at.column ^= at.here >> 1; /* a dead end of one cell, which needs no stack */
            undone++;
            if (at.here & stops)
                continue;
        }
        if (at.column & at.here << 1) {
            leave_by(MB_S, sideways, at, path, &now);
            at.here <<= 1;
        } else if (at.here & at.west) {
            leave_by(MB_W, at.east | diagonals, at, path, &now);
            columns_store(&map, at.word, at.column);
            at = (window){at.word - 1, at.here, map.open[at.word - 2], at.west, at.column};
        } else if (at.here & at.east) {
            leave_by(MB_E, diagonals, at, path, &now);
            columns_store(&map, at.word, at.column);
            at = (window){at.word + 1, at.here, at.column, at.east, map.open[at.word + 2]};
        } else if (!(has_diagonals &&
                     at.here &
                         (WORD_ENDS |
                          diagonal_ways(&map, at.word, (move_rule){true, search->rule.corners}))) &&
                   now.top > search->forks &&
                   now.top[-1].cells == bit(now.top[-1].word_and_row % WORD_ROWS)) {
            const fork_record *fork = --now.top; /* of one cell, where its run began */
            columns_store(&map, at.word, at.column);
            undone += now.depth - fork->depth;
            now.depth = fork->depth;
            at = window_at(&map, fork->word_and_row / WORD_ROWS, fork->cells);
        } else {
            result = NEEDS_STEP;
            break;
        }
    }
    columns_store(&map, at.word, at.column & ~at.here);
    now.entered += undone + now.depth - where->depth;
    now.at = (column_bit){at.word, (unsigned)__builtin_ctzll(at.here)};
    *where = now;
    return result;
}

outcome follow_staircase(const dfs *search, column_bit goal, progress *where) {
    return search->rule.has_diagonals ? follow(search, goal, where, true)
                                      : follow(search, goal, where, false);
}
