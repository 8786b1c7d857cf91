#include "search/best_first/marks.h"

#include "memory/block.h"
#include "search/best_first/costs.h"

#include <string.h>

/* Copying this many cells back costs about as much as unmarking one. */
enum { CELLS_PER_TRAIL_ENTRY = 32 };

bool mb_marks_create(const mb_grid *grid, marks *board) {
    if (!mb_neighbours_create(grid, &board->map))
        return false;
    board->trail_limit = board->map.size / CELLS_PER_TRAIL_ENTRY;
    board->cells = mb_block_create(board->map.size, 1);
    board->trail = mb_block_create(board->trail_limit + 1, sizeof *board->trail);
    board->path = mb_block_create(board->map.size, 1);
    if (!board->cells || !board->trail || !board->path)
        return false;
    memcpy(board->cells, board->map.legal, board->map.size);
    for (mb_move move = MB_N; move <= MB_SE; move++) {
        const mb_cell step = mb_step((mb_cell){0, 0}, move);
        board->steps[move] = step.row * (ptrdiff_t)board->map.pitch + step.col;
    }
    return true;
}

void mb_marks_destroy(marks *board) {
    mb_neighbours_destroy(&board->map);
    mb_block_destroy(board->cells);
    mb_block_destroy(board->trail);
    mb_block_destroy(board->path);
}

void mb_marks_trace(const marks *board, spot goal, mb_answer *answer) {
    uint8_t *const end = board->path + board->map.size, *first = end;
    const uint8_t *cell = &board->cells[index_of(&board->map, goal)];
    size_t diagonals = 0;
    for (uint8_t move; (move = *cell >> 4) != NO_MOVE; cell -= board->steps[move]) {
        *--first = move;
        diagonals += move >= MB_NW;
    }
    answer_with_path(answer, first, end, diagonals);
}

void mb_marks_erase(const marks *board, size_t marked) {
    uint8_t *const cells = board->cells;
    const uint8_t *const legal = board->map.legal;
    const uint32_t *const trail = board->trail;
    if (marked > board->trail_limit)
        memcpy(cells, legal, board->map.size);
    else
        for (size_t i = 0; i < marked; i++)
            cells[trail[i]] = legal[trail[i]];
}
