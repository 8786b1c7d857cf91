/* Relaxes a block of open ground, a line of cells at a time.
 *
 * A sweep passes g from each row to the next, down the block and up it at once, diagonals included.
 * The block is then transposed, so that the same sweep runs along the columns, and so on until a
 * sweep changes nothing. Each sweep takes every path round one more bend. */
#pragma once

#include "search/blocks/query.h"

/* What each cell of a block costs a move, by rows or by columns. */
typedef struct {
    line straight[BLOCK_SIDE], diagonal[BLOCK_SIDE];
    line walls[BLOCK_SIDE]; /* UNREACHED for a wall, or 0 */
} move_costs;

INLINE void set_move_costs(const block_query *query, move_costs *costs, int i, int part,
                           vector cell_costs, variant kind) {
    const vector is_wall = kind.has_walls ? (vector)(cell_costs == 0) : splat(0);
    const vector barrier = is_wall & (kind.is_backwards ? 0 : IMPASSABLE);
    costs->straight[i].part[part] =
        (kind.moves == 8 ? times(cell_costs, query->straight) : cell_costs) | barrier;
    if (kind.moves == 8)
        costs->diagonal[i].part[part] = times(cell_costs, query->diagonal) | barrier;
    if (kind.has_walls && (kind.is_backwards || kind.corners != MB_CORNERS_SQUEEZE))
        costs->walls[i].part[part] = is_wall & UNREACHED;
}

INLINE void load_move_costs(const block_query *query, const uint16_t *cells,
                            move_costs *restrict by_rows, move_costs *restrict by_cols,
                            variant kind) {
    for (int down = 0; down < PARTS; down++) {
        UNROLLED_IF_WIDE
        for (int across = 0; across < PARTS; across++) {
            vector square[LANES];
            UNROLLED
            for (int i = 0; i < LANES; i++) {
                const int place = (down * LANES + i) * BLOCK_SIDE + across * LANES;
                square[i] = widen(cells + place);
                set_move_costs(query, by_rows, down * LANES + i, across, square[i], kind);
            }
            transpose_vectors(square);
            UNROLLED
            for (int i = 0; i < LANES; i++)
                set_move_costs(query, by_cols, across * LANES + i, down, square[i], kind);
        }
    }
}

/* For each cell of a part of a line, the lesser of its two neighbours along the line. */
INLINE vector lesser_beside(const line *cells, int part) {
    const vector i = lane_numbers(), here = cells->part[part];
    /* The end of a line has one neighbour, which stands for both. */
    const vector before = part > 0 ? shuffle(cells->part[part - 1], here, i + LANES - 1)
                                   : shuffle(here, here, i - 1 + ((vector)(i == 0) & 2));
    const vector after = part < PARTS - 1
                             ? shuffle(here, cells->part[part + 1], i + 1)
                             : shuffle(here, here, i + 1 - ((vector)(i == LANES - 1) & 2));
    return lesser(before, after);
}

/* For each cell of a part of a line, the least value from which a diagonal may enter it. Of the two
 * cells that a diagonal passes, one is on each line: `passable` has UNREACHED in place of the
 * values whose diagonals would pass a wall on the line entered, and `walls` are those of the line
 * left. */
INLINE vector diagonal_source(const line *values, const line *passable, const line *walls, int part,
                              mb_corners corners) {
    if (corners == MB_CORNERS_NEVER)
        return lesser_beside(passable, part) | walls->part[part];
    if (corners == MB_CORNERS_CUT)
        return lesser(lesser_beside(passable, part),
                      lesser_beside(values, part) | walls->part[part]);
    return lesser_beside(values, part);
}

/* Relaxes the moves from line `from`, whose g is in `front`, to the next line `to`, and leaves that
 * line's g in `front`. Backwards, a move's cost does not keep it out of a wall, so a mask has to.
 */
INLINE void advance(line *front, line *g, const move_costs *costs, int from, int to,
                    vector *changes, variant kind) {
    line values, passable;
    for (int part = 0; kind.moves == 8 && part < PARTS; part++) {
        vector value = front->part[part];
        if (kind.is_backwards)
            value += costs->diagonal[from].part[part];
        if (kind.is_backwards &&
            kind.corners != MB_CORNERS_SQUEEZE) /* a mask must leave room for `lesser` */
            value = lesser(value, splat(UNREACHED));
        values.part[part] = value;
        if (kind.corners != MB_CORNERS_SQUEEZE)
            passable.part[part] = value | costs->walls[to].part[part];
    }
    for (int part = 0; part < PARTS; part++) {
        const vector old = g[to].part[part];
        vector best = lesser(old, front->part[part] +
                                      costs->straight[kind.is_backwards ? from : to].part[part]);
        if (kind.moves == 8) {
            vector source =
                diagonal_source(&values, &passable, &costs->walls[from], part, kind.corners);
            if (!kind.is_backwards)
                source += costs->diagonal[to].part[part];
            best = lesser(best, source);
        }
        if (kind.is_backwards && kind.has_walls)
            best |= costs->walls[to].part[part];
        *changes |= old ^ best;
        g[to].part[part] = front->part[part] = best;
    }
}

/* True if any g fell. The two directions are interleaved, as each waits on its own last line. */
INLINE bool sweep(line *restrict g, const move_costs *restrict costs, variant kind) {
    line forward, backward;
    copy_line(&forward, &g[0]);
    copy_line(&backward, &g[BLOCK_LAST]);
    vector changes = splat(0), more_changes = splat(0);
    UNROLLED_IF_WIDE
    for (int i = 0; i < BLOCK_LAST; i++) {
        advance(&forward, g, costs, i, i + 1, &changes, kind);
        advance(&backward, g, costs, BLOCK_LAST - i, BLOCK_LAST - i - 1, &more_changes, kind);
    }
    return sign_bits(-(changes | more_changes)) != 0;
}

INLINE vector absolute_difference(vector a, lane b) {
    const vector difference = a - b, is_negative = -(difference >> (LANE_BITS - 1));
    return (difference ^ is_negative) - is_negative;
}

/* estimate_from, for a part of a side. */
INLINE vector estimates_along(const block_query *query, const block_shape *shape, mb_move side,
                              int part, int moves) {
    const mb_cell first = cell_at(shape, place_on_side(BLOCK_SIDE * side)), goal = query->goal;
    const bool is_row = side < MB_W;
    const lane across = (lane)abs(is_row ? first.row - goal.row : first.col - goal.col);
    const vector along = absolute_difference(
        lane_numbers() + (lane)(part * LANES + (is_row ? first.col : first.row)),
        (lane)(is_row ? goal.col : goal.row));
    const uint32_t least = query->least_cost;
    const vector steps = times(along + across, least);
    if (moves == 4)
        return steps;
    const vector diagonals = times(lesser(along + ORIGIN, splat(across + ORIGIN)) - ORIGIN, least);
    return times(steps - 2 * diagonals, query->straight) + times(diagonals, query->diagonal);
}

/* Wakes the neighbour on a side if a cell that leads into it has improved. */
INLINE void share_side(block_query *query, const visit *at, mb_move side, const line *g,
                       int moves) {
    line *known = at->sides[side];
    uint32_t cells = 0;
    for (int part = 0; part < PARTS; part++)
        cells |= sign_bits(g->part[part] - known->part[part]) << part * LANES;
    cells &= (uint32_t)(at->shape->exits >> BLOCK_SIDE * side);
    if (!cells)
        return;
    vector least = splat(UNREACHED);
    for (int part = 0; part < PARTS; part++) {
        const vector now = g->part[part], is_same = (vector)(now == known->part[part]);
        least = lesser(least, (now | (is_same & UNREACHED)) +
                                  estimates_along(query, at->shape, side, part, moves));
        known->part[part] = now;
    }
    wake(query, at, side, cells, least_lane(least));
}

INLINE void take_lesser(line *g, const line *other) {
    for (int part = 0; part < PARTS; part++)
        g->part[part] = lesser(g->part[part], other->part[part]);
}

INLINE void sweep_block(block_query *query, const visit *at, variant kind) {
    line *const rows = (line *)at->g, cols[BLOCK_SIDE];
    move_costs by_rows, by_cols;
    load_move_costs(query, at->costs, &by_rows, &by_cols, kind);
    /* Only a sweep of the columns takes in the west and east sides, so if they have news it goes
     * first. */
    bool is_cols = at->improved & (whole_side(MB_W) | whole_side(MB_E));
    for (bool is_first = true;; is_first = false, is_cols = !is_cols) {
        if (is_cols) {
            transpose(rows, cols);
            take_lesser(&cols[0], at->sides[MB_W]);
            take_lesser(&cols[BLOCK_LAST], at->sides[MB_E]);
        } else if (!is_first) {
            transpose(cols, rows);
        }
        const bool has_changed = sweep(is_cols ? cols : rows, is_cols ? &by_cols : &by_rows, kind);
        if (!has_changed && !is_first)
            break;
    }
    share_side(query, at, MB_N, &rows[0], kind.moves);
    share_side(query, at, MB_S, &rows[BLOCK_LAST], kind.moves);
    share_side(query, at, MB_W, &cols[0], kind.moves);
    share_side(query, at, MB_E, &cols[BLOCK_LAST], kind.moves);
    query->expanded += at->shape->free_cells;
}
