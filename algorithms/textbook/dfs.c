/* Depth-first search: enter the first unseen neighbour, or else step back. The stack of moves is
 * the path. */
#include "textbook/board.h"

static bool find_way_on(const board *map, int32_t cell, mb_move *move) {
    for (*move = MB_N; (int)*move < map->moves; ++*move)
        if (map->marks[cell + map->offsets[*move]] == MARK_UNSEEN &&
            !board_cuts_corner(map, cell, *move))
            return true;
    return false;
}

static mb_status search(void *state, mb_cell start, mb_cell goal, const mb_observer *observer,
                        mb_answer *answer) {
    board *restrict map = state;
    if (!mb_board_begin(map, start, goal))
        return MB_NO_PATH;
    const int32_t target = board_index(map, goal);
    int32_t cell = board_index(map, start);
    size_t depth = 0, diagonals = 0;
    for (bool is_new = true; cell != target;) {
        if (is_new)
            board_expand(map, cell, observer, answer);
        mb_move move;
        is_new = find_way_on(map, cell, &move);
        if (is_new) {
            map->path[depth++] = (uint8_t)move;
            cell += map->offsets[move];
            board_enter(map, cell, move, observer);
        } else if (depth > 0) {
            cell -= map->offsets[map->path[--depth]];
        } else {
            return MB_NO_PATH;
        }
    }
    for (size_t i = 0; i < depth; i++)
        diagonals += map->path[i] >= MB_NW;
    answer->moves = map->path;
    answer->length = depth;
    answer->cost = cost_under(map->grid->diagonal, depth - diagonals, diagonals);
    return MB_OK;
}

DEFINE_QUERY_AND_WATCH(search, state)

const mb_algorithm mb_dfs_textbook = {
    .name = "dfs-textbook",
    .summary = "Depth-first search with a plain stack",
    .kind = MB_SEARCH,
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_ANY_DIAGONAL,
    .prepare = mb_board_prepare,
    .query = query,
    .release = mb_board_release,
    .watch = watch,
    .corner_rules = EVERY_CORNER_RULE,
    .update = mb_board_update,
};
