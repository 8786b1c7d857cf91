/* A map in memory, as the harness makes and measures it. */
#pragma once

#include <mazebench/mazebench.h>

/* All walls, of a size within the limits. */
mb_grid new_map(int32_t rows, int32_t cols, bool has_costs);
mb_grid copy_map(const mb_grid *original);

/* Without walls, and at a cost of 1. */
mb_grid open_map(int32_t rows, int32_t cols, bool has_costs);
mb_grid open_square(int32_t side);

/* Terrain with a copy of the costs. Readers gather the costs first, since terrain fills its memory
 * at once, however little of it a file turns out to hold. */
mb_grid terrain_of(int32_t rows, int32_t cols, const uint16_t *costs);

/* Sets a bit in `bits`, such as a map's row, for each of the bytes that is `wanted`, which
 * is not 0. */
void pack_bytes(const void *bytes, size_t count, unsigned char wanted, uint64_t *bits);

/* Swaps the walls and the free cells of a map without costs. */
void invert_map(mb_grid *map);
uint64_t count_walls(const mb_grid *map);

/* A rectangle of a map as a map of its own, and back. */
mb_grid cut_map(const mb_grid *map, mb_cell first, mb_cell last);
void paste_map(mb_grid *map, mb_cell first, const mb_grid *cells);

static inline uint64_t *row_bits(const mb_grid *map, size_t row) {
    return map->bits + row * map->stride;
}

static inline size_t cell_count(const mb_grid *map) {
    return (size_t)map->rows * (size_t)map->cols;
}

static inline size_t bits_size(const mb_grid *map) {
    return (size_t)map->rows * map->stride * sizeof *map->bits;
}

static inline size_t costs_size(const mb_grid *map) {
    return map->costs ? cell_count(map) * sizeof *map->costs : 0;
}

/* Where a cell is in an array that goes row by row. */
static inline size_t cell_index(const mb_grid *map, mb_cell cell) {
    return (size_t)cell.row * (size_t)map->cols + (size_t)cell.col;
}

static inline mb_cell last_cell(const mb_grid *map) {
    return (mb_cell){map->rows - 1, map->cols - 1};
}

static inline bool is_same_cell(mb_cell one, mb_cell other) {
    return one.row == other.row && one.col == other.col;
}

/* 0 for a wall. */
static inline uint32_t cell_cost(const mb_grid *map, int32_t row, int32_t col) {
    return mb_is_free(map, row, col) ? mb_cell_cost(map, row, col) : 0;
}

/* On a plain map, any cost but 0 makes a free cell. */
static inline void set_cell_cost(mb_grid *map, int32_t row, int32_t col, uint32_t cost) {
    if (map->costs)
        mb_set_cost(map, row, col, (uint16_t)cost);
    else
        mb_set_free(map, row, col, cost > 0);
}
