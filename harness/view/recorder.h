/* Records a search's steps, for traces, arrows and pictures. */
#pragma once

#include "formats/maze_file.h"

#include <stdio.h>

/* The side of a square block of cells, if at most `blocks` are to span the grid. */
int32_t block_side(const mb_grid *grid, int32_t blocks);

/* The order in which a search expanded the cells, or the blocks of a maze too large to picture. */
typedef struct {
    int32_t block;
    size_t stride;
    uint32_t *turns;    /* when each block was first reached, in expansions from 1; or 0 */
    uint32_t last_turn; /* the number of expansions */
} exploration;

typedef struct {
    size_t cols;
    uint8_t *moves; /* 1 + the mb_move that first entered each cell; 0 for none */
} arrow_map;

/* At most `blocks` will span the grid. */
void open_exploration(const mb_grid *grid, int32_t blocks, exploration *explored);
void open_arrow_map(const mb_grid *grid, arrow_map *map);

/* For a row and a column of blocks. 0 if there is no exploration. */
static inline uint32_t turn_at(const exploration *explored, int32_t row, int32_t col) {
    return explored ? explored->turns[(size_t)row * explored->stride + (size_t)col] : 0;
}

static inline uint32_t *turn_of(const exploration *explored, mb_cell cell) {
    return &explored->turns[(size_t)(cell.row / explored->block) * explored->stride +
                            (size_t)(cell.col / explored->block)];
}

static inline uint8_t *move_at(const arrow_map *map, mb_cell cell) {
    return &map->moves[(size_t)cell.row * map->cols + (size_t)cell.col];
}

/* Any but the maze may be NULL. */
typedef struct {
    const maze *given;
    FILE *trace; /* gets a line ROW,COL for each cell expanded, or each room */
    exploration *explored;
    arrow_map *arrows;
} search_recorder;

mb_observer observer_for(search_recorder *recorder);
