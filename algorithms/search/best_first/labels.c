#include "search/best_first/labels.h"

#include "memory/block.h"

enum { FIRST_BASE = 1 };

static size_t margin(const labels *board) {
    return board->map.pitch + 1;
}

static size_t path_room(const labels *board) {
    return board->map.size + PATH_SLACK;
}

bool mb_labels_create(const mb_grid *grid, labels *board) {
    if (!mb_neighbours_create(grid, &board->map))
        return false;
    board->grid = grid;
    board->base = FIRST_BASE;
    for (mb_move move = MB_N; move <= MB_SE; move++) {
        const mb_cell step = mb_step((mb_cell){0, 0}, move);
        board->steps[move] = step.row * (int32_t)board->map.pitch + step.col;
    }
    uint64_t *stored = mb_block_create(board->map.size + 2 * margin(board), sizeof *stored);
    board->stored = stored ? stored + margin(board) : NULL;
    uint8_t *path = mb_block_create(path_room(board), 1);
    board->path_end = path ? path + path_room(board) : NULL;
    return stored && path;
}

void mb_labels_destroy(labels *board) {
    mb_neighbours_destroy(&board->map);
    if (board->stored)
        mb_block_destroy(board->stored - margin(board));
    if (board->path_end)
        mb_block_destroy(board->path_end - path_room(board));
}

void mb_labels_trace(const labels *board, mb_cell start, mb_cell goal, mb_answer *answer) {
    const labels local = *board; /* which writing the path cannot change */
    const size_t origin = index_of(&local.map, spot_of(start));
    uint8_t *first = local.path_end;
    size_t diagonals = 0;
    for (size_t index = index_of(&local.map, spot_of(goal)); index != origin;) {
        const unsigned move = move_of(label_at(&local, index));
        *--first = (uint8_t)move;
        diagonals += move >= MB_NW;
        index -= (size_t)local.steps[move];
    }
    answer_with_path(answer, first, local.path_end, diagonals);
}

/* The base runs out only after queries whose costs add up to more than 50 million. */
void mb_labels_forget(labels *board, uint64_t highest) {
    const uint64_t rise = label_of(highest + 1, 0);
    if (rise <= LAST_BASE - board->base) {
        board->base += rise;
    } else {
        for (size_t i = 0; i < board->map.size; i++)
            if (board->stored[i]) /* pages never written stay out of memory */
                board->stored[i] = 0;
        board->base = FIRST_BASE;
    }
}
