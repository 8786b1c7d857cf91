/* Records a search's steps for those who want to see them. */
#pragma once

#include <mazebench/mazebench.h>

#include <stdio.h>

/* A larger maze is recorded and pictured by square blocks of cells. */
enum { LONGEST_PICTURE_SIDE = 8193 };

/* The side of a block, if at most `blocks` are to span the grid. */
int32_t block_side(const mb_grid *grid, int32_t blocks);

typedef struct {
    int32_t block;
    size_t stride;
    uint32_t *turns; /* when each block was first expanded, from 1; 0 for never */
    uint32_t last_turn;
} exploration;

typedef struct {
    size_t cols;
    uint8_t *moves; /* 1 + the mb_move that first entered each cell; 0 for none */
} arrow_map;

/* The caller frees `turns` and `moves`. */
void open_exploration(const mb_grid *grid, exploration *explored);
void open_arrow_map(const mb_grid *grid, arrow_map *map);

static inline uint8_t *move_at(const arrow_map *map, mb_cell cell) {
    return &map->moves[(size_t)cell.row * map->cols + (size_t)cell.col];
}

/* Any may be NULL. */
typedef struct {
    FILE *trace; /* gets a line ROW,COL for each cell expanded */
    exploration *explored;
    arrow_map *arrows;
} audience;

mb_observer observer_for(audience *listeners);
