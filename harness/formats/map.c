#include "formats/map.h"

#include "system/memory.h"

#include <string.h>

mb_grid new_map(int32_t rows, int32_t cols, bool has_costs) {
    mb_grid map;
    if (mb_grid_create(rows, cols, &map) != MB_OK ||
        (has_costs && mb_grid_add_costs(&map) != MB_OK))
        out_of_memory();
    return map;
}

mb_grid copy_map(const mb_grid *original) {
    const mb_grid copy = new_map(original->rows, original->cols, original->costs);
    memcpy(copy.bits, original->bits, bits_size(original));
    if (copy.costs)
        memcpy(copy.costs, original->costs, costs_size(original));
    return copy;
}

mb_grid open_map(int32_t rows, int32_t cols, bool has_costs) {
    mb_grid map = new_map(rows, cols, false);
    invert_map(&map);
    if (has_costs && mb_grid_add_costs(&map) != MB_OK)
        out_of_memory();
    return map;
}

mb_grid open_square(int32_t side) {
    return open_map(side, side, false);
}

/* A bit for each of 64 bytes, set for those that are `wanted`. */
static uint64_t match(const unsigned char *bytes, unsigned char wanted) {
    typedef char vector __attribute__((vector_size(16)));
    uint64_t found = 0;
#pragma GCC unroll 4
    for (int at = 0; at < 64; at += 16) {
        vector some;
        memcpy(&some, bytes + at, sizeof some);
        const vector hits = some == (char)wanted;
#ifdef __SSE2__
        found |= (uint64_t)__builtin_ia32_pmovmskb128(hits) << at;
#else
        for (int i = 0; i < 16; i++)
            found |= (uint64_t)(hits[i] & 1) << (at + i);
#endif
    }
    return found;
}

void pack_bytes(const void *bytes, size_t count, unsigned char wanted, uint64_t *bits) {
    const unsigned char *next = bytes;
    for (; count >= 64; count -= 64, next += 64)
        *bits++ |= match(next, wanted);
    unsigned char rest[64] = {0};
    if (count)
        *bits |= match(memcpy(rest, next, count), wanted);
}

mb_grid terrain_of(int32_t rows, int32_t cols, const uint16_t *costs) {
    const mb_grid terrain = new_map(rows, cols, true);
    memcpy(terrain.costs, costs, costs_size(&terrain));
    OWNED bool *is_free = allocate((size_t)cols, sizeof *is_free);
    for (size_t row = 0; row < (size_t)rows; row++) {
        for (int32_t col = 0; col < cols; col++)
            is_free[col] = *costs++ != 0;
        pack_bytes(is_free, (size_t)cols, true, row_bits(&terrain, row));
    }
    return terrain;
}

void invert_map(mb_grid *map) {
    const size_t stride = map->stride;
    for (uint64_t *row = map->bits; row < row_bits(map, (size_t)map->rows); row += stride) {
        for (size_t word = 0; word < stride; word++)
            row[word] = ~row[word];
        row[stride - 1] &= UINT64_MAX >> (-map->cols & 63); /* bits past the last column stay 0 */
    }
}

uint64_t count_walls(const mb_grid *map) {
    uint64_t count = cell_count(map);
    for (size_t word = 0; word < (size_t)map->rows * map->stride; word++)
        count -= (uint64_t)__builtin_popcountll(map->bits[word]);
    return count;
}

mb_grid cut_map(const mb_grid *map, mb_cell first, mb_cell last) {
    mb_grid cells = new_map(last.row - first.row + 1, last.col - first.col + 1, map->costs);
    for (int32_t row = 0; row < cells.rows; row++)
        for (int32_t col = 0; col < cells.cols; col++)
            set_cell_cost(&cells, row, col, cell_cost(map, first.row + row, first.col + col));
    return cells;
}

void paste_map(mb_grid *map, mb_cell first, const mb_grid *cells) {
    for (int32_t row = 0; row < cells->rows; row++)
        for (int32_t col = 0; col < cells->cols; col++)
            set_cell_cost(map, first.row + row, first.col + col, cell_cost(cells, row, col));
}
