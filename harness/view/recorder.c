#include "view/recorder.h"

#include "system/memory.h"
#include "text/listing.h"

int32_t block_side(const mb_grid *grid, int32_t blocks) {
    return ((grid->rows > grid->cols ? grid->rows : grid->cols) + blocks - 1) / blocks;
}

void open_exploration(const mb_grid *grid, int32_t blocks, exploration *explored) {
    const int32_t block = block_side(grid, blocks);
    const size_t stride = (size_t)(grid->cols / block) + 1;
    const size_t count = ((size_t)(grid->rows / block) + 1) * stride;
    *explored = (exploration){block, stride, KEPT_ARRAY(count, sizeof *explored->turns), 0};
}

void open_arrow_map(const mb_grid *grid, arrow_map *map) {
    *map = (arrow_map){(size_t)grid->cols, KEPT_ARRAY((size_t)grid->rows, (size_t)grid->cols)};
}

static void note_expansion(void *context, mb_cell cell) {
    const search_recorder *recorder = context;
    if (recorder->trace && (!recorder->given->has_rooms || (cell.row % 2 && cell.col % 2)))
        print_cell(recorder->trace, to_user_cell(recorder->given, cell));
    exploration *explored = recorder->explored;
    if (!explored)
        return;
    uint32_t *turn = turn_of(explored, cell);
    explored->last_turn += explored->last_turn < UINT32_MAX;
    if (!*turn)
        *turn = explored->last_turn;
}

static void note_entry(void *context, mb_cell cell, mb_move move) {
    const search_recorder *recorder = context;
    if (recorder->arrows && !*move_at(recorder->arrows, cell))
        *move_at(recorder->arrows, cell) = (uint8_t)(move + 1);
}

mb_observer observer_for(search_recorder *recorder) {
    return (mb_observer){note_expansion, note_entry, recorder};
}
