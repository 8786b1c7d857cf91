/* A grid cut into blocks of 16×16 cells. Neighbours share a line of cells, so every move lies
 * within one block, and so do the two cells beside a diagonal.
 *
 * A column of blocks is stored as one strip, 16 cells wide. A block is then 256 cells in a row of
 * memory, and its last 16 are the first 16 of the block below. Blocks are numbered down the strips.
 */
#pragma once

#include "grid/terrain.h"

enum {
    BLOCK_SIDE = 16,
    BLOCK_LAST = BLOCK_SIDE - 1, /* also the distance from one block to the next */
    BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE,
    BLOCK_STRIDE = BLOCK_SIDE * BLOCK_LAST
};

/* Cells on a block's four sides: bit 16 * side + i is the ith cell of the side MB_N to MB_E. */
typedef uint64_t side_cells;

typedef struct {
    side_cells exits;  /* those with a move across the side */
    uint16_t row, col; /* of the top left cell */
    uint16_t free_cells;
    bool has_diagonals;
    bool is_open; /* or else it has only corridors, in which a sweep would not get far */
} block_shape;

/* The last block of each strip is empty, and so is a strip on each side, so that every real block
 * has four neighbours. */
typedef struct {
    const mb_grid *grid;
    mb_corners corners;
    int32_t strips, strip_blocks;
    uint16_t *costs;
    uint8_t *moves; /* BLOCK_CELLS a block; set only in corridors with diagonals: the legal moves */
    block_shape *shapes;
    mb_cost_tree terrain;
    int32_t open_blocks, blocks_with_diagonals;
} block_map;

/* On failure the map must still be destroyed. */
mb_status mb_block_map_create(const mb_grid *grid, mb_corners corners, block_map *map);
void mb_block_map_destroy(block_map *map);

/* Encodes every block that a rectangle of the grid touches again. */
void mb_block_map_update(block_map *map, mb_cell first, mb_cell last);

static inline size_t block_count(const block_map *map) {
    return (size_t)(map->strips + 2) * (size_t)map->strip_blocks;
}

static inline int32_t block_beside(const block_map *map, int32_t block, mb_move side) {
    const int32_t step = side < MB_W ? 1 : map->strip_blocks;
    return side & 1 ? block + step : block - step;
}

/* Of the blocks that share a cell, the one above and to the left. */
static inline int32_t block_of(const block_map *map, mb_cell cell) {
    return (1 + (cell.col - 1) / BLOCK_LAST) * map->strip_blocks + (cell.row - 1) / BLOCK_LAST;
}

/* A cell's place in a block is 16 * row + col, counted from the block's corner. */
static inline int32_t place_of(const block_shape *shape, mb_cell cell) {
    return (cell.row - shape->row) * BLOCK_SIDE + cell.col - shape->col;
}

static inline mb_cell cell_at(const block_shape *shape, uint32_t place) {
    return (mb_cell){shape->row + (int32_t)(place / BLOCK_SIDE),
                     shape->col + (int32_t)(place % BLOCK_SIDE)};
}

static inline bool block_holds(const block_shape *shape, mb_cell cell) {
    return (uint32_t)(cell.row - shape->row) < BLOCK_SIDE &&
           (uint32_t)(cell.col - shape->col) < BLOCK_SIDE;
}

/* Where one bit of a side_cells lies. */
static inline uint32_t place_on_side(uint32_t bit) {
    const uint32_t side = bit / BLOCK_SIDE, along = bit % BLOCK_SIDE, line = side % 2 * BLOCK_LAST;
    return side < MB_W ? line * BLOCK_SIDE + along : along * BLOCK_SIDE + line;
}

static inline side_cells whole_side(mb_move side) {
    return (side_cells)UINT16_MAX << BLOCK_SIDE * side;
}
