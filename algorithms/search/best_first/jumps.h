/* Finding the jumps from a node of jump point search.
 *
 * A jump is a sweep of some steps and then a straight scan. A sweep is diagonal with 8 moves and
 * vertical with 4, and scans to both sides at each step. What those scans find is a successor of
 * the node itself, so the cells of a sweep never wait in the open list. */
#pragma once

#include "search/best_first/scan.h"

/* A sweep ends here, as if at a jump point, for the same reason that a scan does. */
enum { LONGEST_SWEEP = 64 };

/* From the top: which node of its batch it leaves (8 bits), the sweep's steps (8) and move (3),
 * then the scan's move (3) and length (10). A jump that ends on its sweep repeats the sweep's move.
 */
typedef uint32_t jump;
enum { SOURCE_SHIFT = 24, STEPS_SHIFT = 16, SWEEP_SHIFT = 13, MOVE_SHIFT = 10 };

typedef struct {
    unsigned sweep, steps, move, length;
} legs;

static inline jump jump_of(unsigned source, legs way) {
    return source << SOURCE_SHIFT | way.steps << STEPS_SHIFT | way.sweep << SWEEP_SHIFT |
           way.move << MOVE_SHIFT | way.length;
}

static inline unsigned source_of(jump packed) {
    return packed >> SOURCE_SHIFT;
}

static inline legs legs_of(jump packed) {
    return (legs){packed >> SWEEP_SHIFT & 7, packed >> STEPS_SHIFT & 255, packed >> MOVE_SHIFT & 7,
                  packed & 1023};
}

/* The moves that sweep; the others scan. */
SPECIALISED move_set sweeping_moves(int moves) {
    return moves == 8 ? ALL_MOVES & ~STRAIGHT_MOVES : 1 << MB_N | 1 << MB_S;
}

/* Like those below, it appends to a list and returns the new end. */
static inline jump *jump_straight(const lane lanes[4], unsigned source, spot from, unsigned move,
                                  jump *end) {
    return scan_line(&lanes[move], place_of(&lanes[move], cell_of(from)),
                     jump_of(source, (legs){.move = move}), end);
}

/* How a block of a sweep's steps lies in the lane to one side: where each line's scan starts, and
 * what makes a distance from the block's edge into that line's jump. On the left the steps meet the
 * lines in rising order, and on the right in falling order. Each step leads 1 further along both
 * lanes if it is diagonal, and otherwise 0. */
typedef struct {
    uint64_t seeds[BLOCK];
    jump tags[BLOCK];
} slant;

#define SEED(step, lead) (1 << (step) * (lead))
#define TAG(step, lead) (((step) << STEPS_SHIFT) - (step) * (lead))
#define RISING(f, x)                                                                               \
    { f(0, x), f(1, x), f(2, x), f(3, x), f(4, x), f(5, x), f(6, x), f(7, x) }
#define FALLING(f, x)                                                                              \
    { f(7, x), f(6, x), f(5, x), f(4, x), f(3, x), f(2, x), f(1, x), f(0, x) }
#define SLANT(order, lead)                                                                         \
    { order(SEED, lead), order(TAG, lead) }

/* A sweep that heads for the goal ends there. */
static inline unsigned sweep_limit(spot from, unsigned sweep, mb_cell goal) {
    const unsigned rows = (unsigned)abs(goal.row - cell_of(from).row);
    const bool meets_goal = from + rows * spot_step(sweep) == spot_of(goal);
    return meets_goal && rows >= 1 && rows < LONGEST_SWEEP ? rows : LONGEST_SWEEP;
}

/* The sweep's first step must be legal. It yields at most 2 * LONGEST_SWEEP + 1 jumps. */
SPECIALISED jump *jump_sweeping(const lane lanes[4], int moves, unsigned source, spot from,
                                unsigned sweep, mb_cell goal, jump *end) {
    static const uint8_t sides[][2] = {
        [MB_N] = {MB_W, MB_E},  [MB_S] = {MB_E, MB_W},  [MB_NW] = {MB_W, MB_N},
        [MB_NE] = {MB_N, MB_E}, [MB_SW] = {MB_S, MB_W}, [MB_SE] = {MB_E, MB_S}};
    static const slant slants[][2] = {{SLANT(RISING, 0), SLANT(FALLING, 0)},
                                      {SLANT(RISING, 1), SLANT(FALLING, 1)}};
    const unsigned lead = moves == 8, limit = sweep_limit(from, sweep, goal);
    const unsigned to_left = sides[sweep][0], to_right = sides[sweep][1];
    const slant *const rising = &slants[lead][0], *const falling = &slants[lead][1];
    const place ahead = lead * ONE_AHEAD;
    place on_left = place_of(&lanes[to_left], cell_of(from)) + ahead + 1;
    place on_right = place_of(&lanes[to_right], cell_of(from)) + ahead - BLOCK;
    for (unsigned first = 1;; first += BLOCK) {
        block_scan left = begin_block(&lanes[to_left], on_left, rising->seeds);
        block_scan right = begin_block(&lanes[to_right], on_right, falling->seeds);
        const int clear_left = __builtin_ctz(~free_for(&left, lead));
        const int clear_right = __builtin_clz(~(free_for(&right, lead) << (32 - BLOCK)));
        /* The sweep gets through this many steps, and into one more, which may be a wall. */
        const unsigned passed = (unsigned)(clear_left < clear_right ? clear_left : clear_right);
        end = finish_block(&left, (2U << passed) - 1, rising->tags,
                           jump_of(source, (legs){sweep, first, to_left, 0}), end);
        end = finish_block(&right, ~0U << (BLOCK - 1) >> passed, falling->tags,
                           jump_of(source, (legs){sweep, first, to_right, 0}), end);
        if (first + passed - (passed == BLOCK) >= limit) {
            const place last = on_left + (limit - first) * (ahead + 1);
            *end = jump_of(source, (legs){sweep, limit, sweep, 0});
            return end + (*word_at(&lanes[to_left], last) >> bit_at(last) & 1);
        }
        if (passed < BLOCK)
            return end;
        on_left += BLOCK * (ahead + 1);
        on_right += BLOCK * (ahead - 1);
    }
}
