/* Finding the jumps from a node of jump point search.
 *
 * A jump has an outer leg and then an inner leg, either of which may be empty. An outer leg is
 * diagonal with 8 moves and vertical with 4. From each of its cells a straight scan runs to either
 * side, and makes an inner leg if it meets a turn (T):
 *
 *     N
 *       ↘ → → → → #        the scans to the east; those to the south are not drawn
 *         ↘ → → T
 *           ↘ → → → → #
 *
 * T is then a successor of the node N itself, so the cells of an outer leg never wait in the open
 * list. Successive steps scan neighbouring lines, so GROUP steps are taken at once.
 *
 * Where corners may be cut, a path may also turn from a diagonal. An outer leg ends where it does.
 */
#pragma once

#include "search/best_first/scan.h"

/* An outer leg ends here at the latest, as if at a jump point, for the same reason as a scan. */
enum { LONGEST_OUTER = 64 };

/* Rows and columns whose number is a multiple of FIXED_LINES are fixed lines. Outer legs may also
 * be cut more often. Both are powers of 2. */
enum { FIXED_LINES = 64, CLOSE_LINES = GROUP };

/* A jump that has no inner leg repeats the outer move as its inner one. */
typedef struct {
    unsigned outer_move, outer_steps, inner_move, inner_steps;
} jump;

/*     | source 8 | outer steps 8 | outer move 3 | inner move 3 | inner steps 10 |
 *
 * The source is the number, in its batch, of the node that the jump leaves. */
typedef uint32_t packed_jump;
enum { SOURCE_SHIFT = 24, OUTER_STEPS_SHIFT = 16, OUTER_MOVE_SHIFT = 13, INNER_MOVE_SHIFT = 10 };

static inline packed_jump pack_jump(unsigned source, jump legs) {
    return source << SOURCE_SHIFT | legs.outer_steps << OUTER_STEPS_SHIFT |
           legs.outer_move << OUTER_MOVE_SHIFT | legs.inner_move << INNER_MOVE_SHIFT |
           legs.inner_steps;
}

static inline unsigned source_of(packed_jump packed) {
    return packed >> SOURCE_SHIFT;
}

static inline jump unpack_jump(packed_jump packed) {
    return (jump){packed >> OUTER_MOVE_SHIFT & 7, packed >> OUTER_STEPS_SHIFT & 255,
                  packed >> INNER_MOVE_SHIFT & 7, packed & 1023};
}

SPECIALISED move_set outer_moves(int moves) {
    return moves == 8 ? ALL_MOVES & ~STRAIGHT_MOVES : 1 << MB_N | 1 << MB_S;
}

/* What the jumps of one batch share. */
typedef struct {
    const rotated_bitmap *bitmaps;
    mb_corners corners;
    mb_cell goal;
    unsigned outer_steps, scan_words; /* how far they may go */
    unsigned spacing; /* of the lines where long legs end and meet each other's labels, or 0 */
} jump_rules;

/* Jumps go about as far as `reach` cells, within the fixed limits. */
static inline jump_rules rules_for(const rotated_bitmap bitmaps[4], mb_corners corners,
                                   mb_cell goal, uint64_t reach, unsigned spacing) {
    const uint64_t needed = (STRIP_STRIDE + GROUP + reach) / 64 + 1;
    return (jump_rules){bitmaps,
                        corners,
                        goal,
                        reach < LONGEST_OUTER ? (unsigned)reach + 1 : LONGEST_OUTER,
                        needed < SCAN_WORDS ? (unsigned)needed : SCAN_WORDS,
                        spacing};
}

/* An aligned scan ends with the last word before a multiple of 64 * SCAN_WORDS cells. */
SPECIALISED unsigned scan_words(const jump_rules *rules, position from) {
    return rules->spacing ? SCAN_WORDS - (from / ONE_AHEAD + 1) / 64 % SCAN_WORDS
                          : rules->scan_words;
}

/* How many steps it takes, from 1 to `spacing`, to get to the next row or column that is a multiple
 * of it. */
static inline unsigned steps_to_fixed_line(packed_cell from, unsigned move, unsigned spacing) {
    const mb_cell at = unpack_cell(from), step = mb_step((mb_cell){0, 0}, (mb_move)move);
    const unsigned rows = spacing - ((unsigned)(at.row * step.row) & (spacing - 1));
    const unsigned cols = spacing - ((unsigned)(at.col * step.col) & (spacing - 1));
    return rows < cols ? rows : cols;
}

/* Appends the jump, if any, that has only an inner leg, and returns the list's new end. */
SPECIALISED packed_jump *jump_straight(const jump_rules *rules, unsigned source, packed_cell from,
                                       unsigned move, packed_jump *end) {
    const rotated_bitmap *const bitmap = &rules->bitmaps[move];
    const position at = position_of(bitmap, unpack_cell(from));
    return scan_line(bitmap, at, scan_words(rules, at),
                     pack_jump(source, (jump){.inner_move = move}), end);
}

/* How GROUP steps of an outer leg (o) lie in the bitmap that is scanned to one side of it. Here the
 * leg is diagonal, so each step starts one bit further along its line:
 *
 *     scans to the left     scans to the right     bit 0 is on the left
 *     line 0  o - - -       line 5  . . o -        step 2
 *     line 1  . o - -       line 6  . o - -        step 1
 *     line 2  . . o -       line 7  o - - -        step 0
 *
 * A line's seed is the bit of its o. A scan gives the bit of the turn that it met, and adding the
 * line's tag makes that a packed jump: the tag adds the step, and takes off the seed's bit. */
typedef struct {
    uint64_t seeds[GROUP];
    packed_jump tags[GROUP];
} group_layout;

/* `shift` is 1 for a diagonal leg and 0 for a vertical one. */
#define SEED(step, shift) (1 << (step) * (shift))
#define TAG(step, shift) (((step) << OUTER_STEPS_SHIFT) - (step) * (shift))
#define RISING(f, x)                                                                               \
    { f(0, x), f(1, x), f(2, x), f(3, x), f(4, x), f(5, x), f(6, x), f(7, x) }
#define FALLING(f, x)                                                                              \
    { f(7, x), f(6, x), f(5, x), f(4, x), f(3, x), f(2, x), f(1, x), f(0, x) }
#define LAYOUT(order, shift)                                                                       \
    { order(SEED, shift), order(TAG, shift) }

/* How many steps an outer leg may take. A diagonal one ends on the goal. A vertical one ends in the
 * goal's row, and is short if it leads away from that row: each such step raises f, so the rest may
 * never be needed. */
SPECIALISED unsigned outer_limit(const jump_rules *rules, int moves, packed_cell from,
                                 unsigned move) {
    const unsigned rows = (unsigned)abs(rules->goal.row - unpack_cell(from).row);
    const packed_cell last = from + rows * packed_step(move);
    const bool aimed = rows && (moves == 8 ? last == pack_cell(rules->goal)
                                           : unpack_cell(last).row == rules->goal.row);
    unsigned limit = rules->outer_steps;
    if (rules->spacing)
        limit = steps_to_fixed_line(from, move, rules->spacing);
    else if (moves == 4 && !aimed && limit > GROUP)
        limit = GROUP;
    return aimed && rows < limit ? rows : limit;
}

/* How many of a group's steps come before the first that is in `on_left`, or in `on_right`, whose
 * lines run the other way. */
static inline unsigned steps_before(line_set on_left, line_set on_right) {
    const int left = __builtin_ctz(on_left | 1U << GROUP),
              right = __builtin_clz(on_right << (32 - GROUP) | 1);
    return (unsigned)(left < right ? left : right);
}

/* How many of a group's cells have the cell, or cells, that a step on from them needs beside it. */
SPECIALISED unsigned steps_with_room(mb_corners corners, unsigned shift, const group_scan *left,
                                     const group_scan *right) {
    if (corners == MB_CORNERS_NEVER)
        return steps_before(~free_for(left, shift), ~free_for(right, shift));
    if (corners == MB_CORNERS_CUT)
        return steps_before(~(free_for(left, 1) | (free_for(left, 0) & free_to_the_right(left))),
                            0);
    return steps_before(~free_for(left, 0), 0);
}

/* Appends the jumps whose outer leg is `move`, which must be legal, and returns the list's new end.
 * There are at most 2 * LONGEST_OUTER + 1. */
SPECIALISED packed_jump *jump_with_outer_leg(const jump_rules *rules, int moves, unsigned source,
                                             packed_cell from, unsigned move, packed_jump *end) {
    static const uint8_t sides[][2] = {
        [MB_N] = {MB_W, MB_E},  [MB_S] = {MB_E, MB_W},  [MB_NW] = {MB_W, MB_N},
        [MB_NE] = {MB_N, MB_E}, [MB_SW] = {MB_S, MB_W}, [MB_SE] = {MB_E, MB_S}};
    static const group_layout layouts[][2] = {{LAYOUT(RISING, 0), LAYOUT(FALLING, 0)},
                                              {LAYOUT(RISING, 1), LAYOUT(FALLING, 1)}};
    const unsigned shift = moves == 8;
    unsigned limit = outer_limit(rules, moves, from, move);
    const unsigned to_left = sides[move][0], to_right = sides[move][1];
    const rotated_bitmap *const left_map = &rules->bitmaps[to_left];
    const rotated_bitmap *const right_map = &rules->bitmaps[to_right];
    const group_layout *const rising = &layouts[shift][0], *const falling = &layouts[shift][1];
    const position ahead = shift * ONE_AHEAD;
    position on_left = position_of(left_map, unpack_cell(from)) + ahead + 1;
    position on_right = position_of(right_map, unpack_cell(from)) + ahead - GROUP;
    for (unsigned first = 1;; first += GROUP) {
        group_scan left = begin_group(left_map, on_left, rising->seeds);
        group_scan right = begin_group(right_map, on_right, falling->seeds);
        /* The leg gets through this many steps, and into one more, which may be a wall. */
        const unsigned clear = steps_with_room(rules->corners, shift, &left, &right);
        unsigned passed = clear < limit - first ? clear : limit - first, scanned = passed + 1;
        if (rules->corners != MB_CORNERS_NEVER) {
            const unsigned turn = steps_before(beside_a_corner(&left, -1, rules->corners),
                                               beside_a_corner(&right, 1, rules->corners));
            if (turn <= passed && turn < GROUP) {
                scanned = passed = turn;
                limit = first + turn;
            }
        }
        const packed_jump *const before = end;
        end = finish_group(&left, (1U << scanned) - 1, scan_words(rules, on_left), rising->tags,
                           pack_jump(source, (jump){move, first, to_left, 0}), end);
        end = finish_group(&right, ~0U << GROUP >> scanned, scan_words(rules, on_right),
                           falling->tags, pack_jump(source, (jump){move, first, to_right, 0}), end);
        if (passed < GROUP && first + passed == limit) {
            const position last = on_left + (limit - first) * (ahead + 1);
            *end = pack_jump(source, (jump){move, limit, move, 0});
            return end + (*word_at(left_map, last) >> bit_at(last) & 1);
        }
        if (passed < GROUP)
            return end;
        /* A diagonal between rows of pillars would make nodes at every step, most never needed. */
        if (moves == 8 && end - before >= GROUP && unpack_jump(end[-1]).inner_steps <= GROUP) {
            *end = pack_jump(source, (jump){move, first + GROUP - 1, move, 0});
            return end + 1;
        }
        on_left += GROUP * (ahead + 1);
        on_right += GROUP * (ahead - 1);
    }
}
