/* Two routes of nearly the same cost, which only exact sums tell apart. */
#include "check/makers.h"

#include "system/memory.h"

#include <math.h>
#include <sys/param.h>

/* Frees a rectangle. */
static void carve(mb_grid *map, mb_cell first, mb_cell last) {
    for (int32_t row = first.row; row <= last.row; row++)
        for (int32_t col = first.col; col <= last.col; col++)
            mb_set_free(map, row, col, true);
}

/* After a common prefix, the upper route has one diagonal in each 2x2 block, and the lower one two
 * more straight moves in each bump:
 *
 *     ###....#......#
 *     ###.#.....#....
 *     S...##########G
 *     ###.#...######.
 *     ###...#........
 *
 * Two routes between the same cells differ by an even number of straight moves, so 29 diagonals
 * against 41 appear twice over. The cheaper side alternates from one pair to the next. */
void near_tie(exercise_draft *draft, size_t index) {
    static const struct {
        int32_t diagonals, straights;
    } ties[] = {{17, 24}, {41, 58}, {58, 82}, {239, 338}, {99, 140}, {1393, 1970}, {577, 816}};
    static const int32_t prefixes[] = {0, 5000, 40000};
    const int32_t diagonals = ties[index % COUNT_OF(ties)].diagonals, last_row = diagonals % 2;
    const int32_t bumps = (ties[index % COUNT_OF(ties)].straights - diagonals - last_row) / 2;
    const int32_t fork = prefixes[index / COUNT_OF(ties)], end = fork + 3 * diagonals + 2;
    mb_grid map = new_map(5, end + 1, false);
    carve(&map, (mb_cell){2, 0}, (mb_cell){2, fork});
    carve(&map, (mb_cell){0, fork}, (mb_cell){4, fork});
    carve(&map, (mb_cell){4, fork}, (mb_cell){4, end});
    carve(&map, (mb_cell){last_row, end}, (mb_cell){4, end});
    for (int32_t i = 0, col = fork + 1; i <= diagonals; i++, col += 3) {
        mb_set_free(&map, i % 2, col, true);
        if (i < diagonals)
            carve(&map, (mb_cell){0, col + 1}, (mb_cell){1, col + 2});
    }
    for (int32_t i = 0, col = fork + 2; i < bumps; i++, col += 4) {
        carve(&map, (mb_cell){3, col}, (mb_cell){3, col + 2});
        mb_set_free(&map, 4, col + 1, false);
    }
    add_map(&draft->set, map);
    ask_both_ways(draft, (mb_cell){2, 0}, (mb_cell){2, end});
}

/* After a costly prefix, a diagonal into a goal of cost c, or two straight moves by a cell of cost
 * a. These nearly tie when a and c are Pell numbers in a row. */
void terrain_near_tie(exercise_draft *draft, size_t index) {
    static const uint16_t pell[] = {29, 70, 169, 408, 985, 2378, 5741, 13860, 33461};
    static const int32_t prefixes[] = {0, 30, 1000};
    const size_t pairs = COUNT_OF(pell) - 1;
    const int32_t fork = prefixes[index / pairs];
    mb_grid map = new_map(2, fork + 2, true);
    for (int32_t col = 0; col <= fork; col++)
        mb_set_cost(&map, 0, col, UINT16_MAX);
    mb_set_cost(&map, 1, fork, UINT16_MAX);
    mb_set_cost(&map, 0, fork + 1, pell[index % pairs]);
    mb_set_cost(&map, 1, fork + 1, pell[index % pairs + 1]);
    add_map(&draft->set, map);
    ask_both_ways(draft, (mb_cell){0, 0}, last_cell(&map));
}

/* Half the number of diagonals, up to `most`, whose length falls most narrowly on one `side` (1 or
 * -1) of an even number. */
static int32_t nearest_tie(double diagonal, int32_t most, int side) {
    int32_t best = most;
    double least_gap = 1;
    for (int32_t half = most; half > 0; half--) {
        const double length = side * half * diagonal, gap = length - floor(length);
        if (gap > 1e-9 && gap < least_gap - 1e-9) {
            least_gap = gap;
            best = half;
        }
    }
    return best;
}

/* A near tie for any rule, one map for each winner: along three sides of a rectangle, or down and
 * up a V of diagonals. A rule that cuts corners saves on the rectangle's two, which is allowed for.
 */
void rule_near_tie(exercise_draft *draft, size_t index) {
    const double diagonal = diagonal_length(draft->set.rule.diagonal);
    const int32_t cuts = draft->set.rule.corners != MB_CORNERS_NEVER;
    for (int side = -1; side <= 1; side += 2) {
        const int32_t half = nearest_tie(diagonal, 512 >> 2 * index, side);
        const int32_t depth = half + 1 + cuts,
                      height = MAX((int32_t)lround(half * diagonal) - half + cuts, 3);
        mb_grid map = new_map(height + depth + 2, 2 * depth + 1, false);
        carve(&map, (mb_cell){0, 0}, (mb_cell){0, 2 * depth});
        for (int32_t col = 0; col <= 2 * depth; col++) {
            const int32_t row = height + MIN(col, 2 * depth - col);
            carve(&map, (mb_cell){row == height ? 0 : row - 1, col}, (mb_cell){row + 1, col});
        }
        add_map(&draft->set, map);
        ask_both_ways(draft, (mb_cell){height, 0}, (mb_cell){height, 2 * depth});
    }
}
