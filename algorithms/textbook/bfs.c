/* Breadth-first search: a queue of cells in the order reached. It stops on first reaching the
 * goal. */
#include "textbook/board.h"

static mb_status search(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                        mb_answer *answer) {
    board *restrict map = state;
    if (!mb_board_begin(map, start, goal))
        return MB_NO_PATH;
    const int32_t target = board_index(map, goal);
    if (map->marks[target] == MARK_START)
        return MB_OK;
    for (size_t head = 0; head < map->reached_count; head++) {
        const int32_t cell = map->reached[head];
        board_expand(map, cell, observer, answer);
        for (mb_move move = MB_N; move <= MB_E; move++) {
            const int32_t next = cell + map->offsets[move];
            if (map->marks[next] != MARK_UNSEEN)
                continue;
            board_enter(map, next, move, observer);
            if (next == target)
                return mb_board_trace_back(map, target, answer);
        }
    }
    return MB_NO_PATH;
}

DEFINE_QUERY_AND_WATCH(search, state)

const mb_algorithm mb_bfs_textbook = {
    .name = "bfs-textbook",
    .summary = "Breadth-first search with a plain queue",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_OPTIMAL,
    .prepare = mb_board_prepare,
    .query = query,
    .release = mb_board_release,
    .watch = watch,
    .update = mb_board_update,
};
