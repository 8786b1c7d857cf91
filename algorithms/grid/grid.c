#include <mazebench/mazebench.h>

#include "memory/block.h"

bool mb_size_is_valid(int64_t rows, int64_t cols) {
    return rows >= 1 && cols >= 1 && rows <= MB_MAX_SIDE && cols <= MB_MAX_SIDE &&
           rows * cols <= MB_MAX_CELLS;
}

mb_status mb_grid_create(int32_t rows, int32_t cols, mb_grid *grid) {
    *grid = (mb_grid){0};
    if (!mb_size_is_valid(rows, cols))
        return MB_INVALID;
    const size_t stride = ((size_t)cols + 63) / 64;
    uint64_t *bits = mb_block_create((size_t)rows * stride, sizeof *bits);
    if (!bits)
        return MB_NO_MEMORY;
    *grid = (mb_grid){.rows = rows, .cols = cols, .stride = stride, .bits = bits};
    return MB_OK;
}

mb_status mb_grid_add_costs(mb_grid *grid) {
    if (grid->costs)
        return MB_OK;
    uint16_t *cost = mb_block_create((size_t)grid->rows * (size_t)grid->cols, sizeof *cost);
    if (!cost)
        return MB_NO_MEMORY;
    grid->costs = cost;
    for (int32_t row = 0; row < grid->rows; row++)
        for (int32_t col = 0; col < grid->cols; col++)
            *cost++ = mb_is_free(grid, row, col);
    return MB_OK;
}

void mb_grid_destroy(mb_grid *grid) {
    mb_block_destroy(grid->costs);
    mb_block_destroy(grid->bits);
    *grid = (mb_grid){0};
}
