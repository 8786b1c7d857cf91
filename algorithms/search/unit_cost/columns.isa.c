#include "search/unit_cost/columns.h"

#include "search/bit_block.h"

/* Turns 8 rows from `corner`, which is a multiple of 8 both ways, as far as a column. */
static void encode_rows(const mb_grid *grid, const columns *map, mb_cell corner, int32_t last_col) {
    const column_bit first = columns_locate(map, corner);
    uint8_t *to = (uint8_t *)(map->floor + first.word) + first.row / 8;
    for (int32_t col = corner.col; col <= last_col;) {
        uint64_t rows[8] = {0};
        for (int32_t i = 0; i < 8 && corner.row + i < grid->rows; i++)
            rows[i] = grid->bits[(size_t)(corner.row + i) * grid->stride + (size_t)col / 64];
        for (int32_t byte = col % 64 / 8; byte < 8 && col <= last_col;
             byte++, col += 8, to += sizeof rows)
            transpose_block((const uint8_t *)rows + byte, sizeof *rows, to, sizeof *rows);
    }
}

void columns_update(const columns *map, const mb_grid *grid, mb_cell first, mb_cell last) {
    for (int32_t row = first.row / 8 * 8; row <= last.row; row += 8)
        encode_rows(grid, map, (mb_cell){row, first.col / 8 * 8}, last.col);
    const size_t bytes = (size_t)(last.col - first.col + 1) * sizeof *map->open;
    for (size_t word = columns_locate(map, first).word; word <= columns_locate(map, last).word;
         word += map->pitch)
        memcpy(map->open + word, map->floor + word, bytes);
}

bool columns_create(const mb_grid *grid, columns *map) {
    map->pitch = ((size_t)grid->cols + 7) / 8 * 8 + 1;
    map->size = (((size_t)grid->rows + TOP_MARGIN) / WORD_ROWS + 1) * map->pitch + 1;
    map->floor = mb_block_create(map->size + BLOCK_SIZE, sizeof *map->floor);
    map->open = mb_block_create(map->size + BLOCK_SIZE, sizeof *map->open);
    map->dirty = dirty_create(map->size);
    if (!map->floor || !map->open || !map->dirty)
        return false;
    columns_update(map, grid, (mb_cell){0, 0}, (mb_cell){grid->rows - 1, grid->cols - 1});
    return true;
}

void columns_destroy(columns *map) {
    mb_block_destroy(map->floor);
    mb_block_destroy(map->open);
    mb_block_destroy(map->dirty);
}

static inline void reopen(void *context, size_t block) {
    const columns *map = context;
    const size_t first = block * BLOCK_SIZE;
    memcpy(map->open + first, map->floor + first, BLOCK_SIZE * sizeof *map->open);
}

void columns_reopen(columns *map, mb_cell start, size_t reach) {
    const dirty_area area = {columns_locate(map, start).word, map->pitch, reach / WORD_ROWS + 1,
                             reach};
    dirty_restore(map->dirty, map->size, area, reopen, map);
}
