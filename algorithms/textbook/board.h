/* What the textbook searches share: one byte a cell inside a frame of walls, the list of the cells
 * reached, and the way back from the goal. */
#pragma once

#include "search/exact_cost.h"

/* A reached cell's mark is the mb_move that entered it, or MARK_START. */
enum { MARK_START = 8, MARK_UNSEEN, MARK_WALL };

typedef struct {
    const mb_grid *grid;
    int moves;
    mb_corners corners;
    int32_t width;
    int32_t offsets[8]; /* from a cell's index to its neighbour's, by mb_move */
    uint8_t *marks;
    int32_t *reached; /* in the order first reached */
    size_t reached_count;
    uint8_t *path;
} board;

/* Defines `watch`, which searches and then clears the board that `map` finds in `state`, so that
 * each query pays for its own reset, and `query`, a copy with no trace of the observer. */
#define DEFINE_QUERY_AND_WATCH(search, map)                                                        \
    static mb_status watch(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,  \
                           mb_answer *answer) {                                                    \
        const mb_status status = search(state, start, goal, observer, answer);                     \
        mb_board_clear(map);                                                                       \
        return status;                                                                             \
    }                                                                                              \
    __attribute__((flatten)) static mb_status query(void *state, mb_cell start, mb_cell goal,      \
                                                    mb_answer *answer) {                           \
        return watch(state, start, goal, NULL, answer);                                            \
    }

/* mb_algorithm's `prepare`, `update` and `release` for a state that is a board. */
mb_status mb_board_prepare(const mb_grid *grid, int moves, void **state);
mb_status mb_board_update(void *state, mb_cell first, mb_cell last);
void mb_board_release(void *state);

/* Reaches the start. False if either end is a wall. */
bool mb_board_begin(board *map, mb_cell start, mb_cell goal);

/* Forgets the cells reached. */
void mb_board_clear(board *map);

/* Follows the marks from a reached goal back to the start. The cost is the path's length. */
mb_status mb_board_trace_back(const board *map, int32_t goal, mb_answer *answer);

static inline int32_t board_index(const board *map, mb_cell cell) {
    return (cell.row + 1) * map->width + cell.col + 1;
}

static inline mb_cell board_cell(const board *map, int32_t index) {
    return (mb_cell){index / map->width - 1, index % map->width - 1};
}

static inline bool board_cuts_corner(const board *map, int32_t from, mb_move move) {
    const mb_cell step = mb_step((mb_cell){0, 0}, move);
    return move >= MB_NW && !legal_diagonals(map->corners, true,
                                             map->marks[from + step.row * map->width] != MARK_WALL,
                                             map->marks[from + step.col] != MARK_WALL);
}

static inline void board_expand(const board *map, int32_t cell, const mb_observer *observer,
                                mb_answer *answer) {
    answer->expanded++;
    if (observer)
        observer->expanded(observer->context, board_cell(map, cell));
}

static inline void board_enter(board *map, int32_t cell, mb_move move,
                               const mb_observer *observer) {
    if (map->marks[cell] == MARK_UNSEEN)
        map->reached[map->reached_count++] = cell;
    map->marks[cell] = (uint8_t)move;
    if (observer)
        observer->entered(observer->context, board_cell(map, cell), move);
}
