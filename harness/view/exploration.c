#include "view/exploration.h"

#include "system/memory.h"

block_map new_block_map(const mb_grid *grid, int32_t block) {
    const size_t rows = (size_t)((grid->rows + block - 1) / block);
    const size_t cols = (size_t)((grid->cols + block - 1) / block);
    return (block_map){block, rows, cols, KEPT_ARRAY(rows, cols)};
}

exploration new_exploration(const mb_grid *grid, int32_t block, uint64_t expected_length) {
    return (exploration){.stages = new_block_map(grid, block),
                         .stage_length = expected_length / UINT8_MAX + 1};
}

void record_expansion(exploration *explored, mb_cell cell) {
    const block_map *stages = &explored->stages;
    if (explored->length / explored->stage_length == UINT8_MAX) { /* join the stages in pairs */
        explored->stage_length *= 2;
        for (size_t i = 0; i < stages->rows * stages->cols; i++)
            stages->bytes[i] = (uint8_t)((stages->bytes[i] + 1) / 2);
    }
    uint8_t *stage = byte_at(stages, cell);
    if (!*stage)
        *stage = (uint8_t)(1 + explored->length / explored->stage_length);
    explored->length++;
}

int shade_of(const exploration *explored, int stage, uint64_t time) {
    const uint64_t beginning = (uint64_t)(stage - 1) * explored->stage_length;
    if (stage == 0 || beginning >= time || beginning >= explored->length)
        return FLOOR_COLOUR;
    return FIRST_SHADE + (int)(beginning * SHADES / explored->length);
}
