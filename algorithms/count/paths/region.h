/* The rectangle between two cells, seen from one of them: that cell is 0,0, the other is
 * height,width, and a monotone path only ever raises the row or the column. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdlib.h>

/* Where a path may go, relative to the straight line between the corners. */
typedef enum { ABOVE_LINE = -1, ANYWHERE, BELOW_LINE } line_side;

typedef struct {
    const mb_grid *grid;
    mb_cell origin;
    int32_t height, width;      /* in moves */
    int32_t row_step, col_step; /* 1, or -1 where the grid's own numbers run the other way */
    line_side side;
} mb_region;

typedef struct {
    const uint64_t *bits;
    int32_t first, last; /* the columns that a path may use */
} region_row;

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline mb_region region_between(const mb_grid *grid, mb_cell from, mb_cell to,
                                       line_side side) {
    return (mb_region){.grid = grid,
                       .origin = from,
                       .height = abs(to.row - from.row),
                       .width = abs(to.col - from.col),
                       .row_step = to.row < from.row ? -1 : 1,
                       .col_step = to.col < from.col ? -1 : 1,
                       .side = to.row == from.row ? ANYWHERE : side};
}

/* The same cells, seen from the far corner. */
static inline mb_region region_reversed(const mb_region *region) {
    const mb_cell far = {region->origin.row + region->row_step * region->height,
                         region->origin.col + region->col_step * region->width};
    return region_between(region->grid, far, region->origin, -region->side);
}

static inline region_row region_row_at(const mb_region *region, int32_t row) {
    const int32_t grid_row = region->origin.row + region->row_step * row;
    region_row found = {region->grid->bits + (size_t)grid_row * region->grid->stride, 0,
                        region->width};
    if (region->side == BELOW_LINE)
        found.last = row * region->width / region->height;
    else if (region->side == ABOVE_LINE)
        found.first = (row * region->width + region->height - 1) / region->height;
    return found;
}

static inline uint64_t reverse_bits(uint64_t bits) {
    bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
    bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
    bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
    return __builtin_bswap64(bits);
}

/* Bit i is set if a path may use column `col + i`, which need not be within the region. */
static inline uint64_t region_cells(const mb_region *region, region_row row, int32_t col) {
    const int32_t first = most(col, row.first), last = least(col + 63, row.last);
    if (first > last)
        return 0;
    const int32_t unused = 63 - (last - first);
    const uint32_t low = (uint32_t)(region->origin.col + (region->col_step > 0 ? first : -last));
    const uint32_t high = low + (uint32_t)(last - first);
    const uint64_t bits = row.bits[low / 64] >> low % 64 | row.bits[high / 64] << (-low % 64);
    return (region->col_step > 0 ? bits << unused : reverse_bits(bits)) >> unused << (first - col);
}
