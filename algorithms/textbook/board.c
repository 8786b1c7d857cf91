#include "textbook/board.h"

#include "memory/block.h"

#include <string.h>

mb_status mb_board_update(void *state, mb_cell first, mb_cell last) {
    const board *map = state;
    const size_t first_col = (size_t)first.col, last_col = (size_t)last.col;
    for (int32_t row = first.row; row <= last.row; row++) {
        uint8_t *marks = map->marks + board_index(map, (mb_cell){row, 0});
        const uint64_t *words = map->grid->bits + (size_t)row * map->grid->stride;
        memset(marks + first_col, MARK_WALL, last_col - first_col + 1);
        for (size_t word = first_col / 64; word <= last_col / 64; word++)
            for (uint64_t bits = words[word]; bits; bits &= bits - 1)
                marks[64 * word + (size_t)__builtin_ctzll(bits)] = MARK_UNSEEN;
    }
    return MB_OK;
}

mb_status mb_board_prepare(const mb_grid *grid, int moves, void **state) {
    if (!rule_is_valid(grid, moves))
        return MB_INVALID;
    board *map = mb_block_create(1, sizeof *map);
    if (!map)
        return MB_NO_MEMORY;
    map->grid = grid;
    map->moves = moves;
    map->corners = grid->corners;
    map->width = grid->cols + 2;
    const size_t cells = (size_t)map->width * ((size_t)grid->rows + 2);
    map->marks = mb_block_create(cells, sizeof *map->marks);
    map->reached = mb_block_create(cells, sizeof *map->reached);
    map->path = mb_block_create(cells, sizeof *map->path);
    if (!map->marks || !map->reached || !map->path) {
        mb_board_release(map);
        return MB_NO_MEMORY;
    }
    for (mb_move move = MB_N; move <= MB_SE; move++) {
        const mb_cell step = mb_step((mb_cell){0, 0}, move);
        map->offsets[move] = step.row * map->width + step.col;
    }
    memset(map->marks, MARK_WALL, cells);
    *state = map;
    return mb_board_update(map, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
}

void mb_board_release(void *state) {
    board *map = state;
    mb_block_destroy(map->marks);
    mb_block_destroy(map->reached);
    mb_block_destroy(map->path);
    mb_block_destroy(map);
}

void mb_board_clear(board *map) {
    uint8_t *marks = map->marks;
    const int32_t *end = map->reached + map->reached_count;
    for (const int32_t *cell = map->reached; cell < end; cell++)
        marks[*cell] = MARK_UNSEEN;
    map->reached_count = 0;
}

bool mb_board_begin(board *map, mb_cell start, mb_cell goal) {
    uint8_t *marks = map->marks;
    const int32_t first = board_index(map, start);
    if (marks[first] == MARK_WALL || marks[board_index(map, goal)] == MARK_WALL)
        return false;
    marks[first] = MARK_START;
    map->reached[map->reached_count++] = first;
    return true;
}

/* A path is shorter than the list of reached cells, so it is written backwards from there. */
mb_status mb_board_trace_back(const board *map, int32_t goal, mb_answer *answer) {
    const uint8_t *marks = map->marks;
    uint8_t *const end = map->path + map->reached_count, *first = end;
    size_t diagonals = 0;
    for (int32_t cell = goal; marks[cell] != MARK_START;) {
        const uint8_t move = marks[cell];
        *--first = move;
        diagonals += move >= MB_NW;
        cell -= map->offsets[move];
    }
    answer->moves = first;
    answer->length = (size_t)(end - first);
    answer->cost = cost_under(map->grid->diagonal, answer->length - diagonals, diagonals);
    return MB_OK;
}
