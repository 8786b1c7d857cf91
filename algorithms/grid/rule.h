/* A grid's rule for diagonal moves, in its plainest form. */
#pragma once

#include <mazebench/mazebench.h>

enum { MB_EVERY_CORNER_RULE = (1 << (MB_CORNERS_SQUEEZE + 1)) - 1 };

/* Whether there are 4 moves, or 8 under a rule that mazebench.h allows. */
bool mb_rule_is_valid(const mb_grid *grid, int moves);

/* The cost of straight moves into cells that sum to `straight`, and diagonal ones into cells that
 * sum to `diagonal`. Sums that are truly equal give the same double. */
double mb_cost_of_sums(const mb_grid *grid, uint64_t straight, uint64_t diagonal);

/* Whether a diagonal may pass between two cells. A rule's number is the most walls that it lets a
 * diagonal pass. */
static inline bool mb_may_pass(mb_corners corners, bool is_one_free, bool is_other_free) {
    return !is_one_free + !is_other_free <= (int)corners;
}
