/* What is recorded of a search's steps, for drawings and pictures. */
#pragma once

#include "view/colours.h"

/* A byte for each square block of cells. A maze too large to picture has blocks of several. */
typedef struct {
    int32_t block; /* its side, in cells */
    size_t rows, cols;
    uint8_t *bytes;
} block_map;

/* All 0, and kept. */
block_map new_block_map(const mb_grid *grid, int32_t block);

static inline uint8_t *byte_at(const block_map *map, mb_cell cell) {
    return &map->bytes[(size_t)(cell.row / map->block) * map->cols +
                       (size_t)(cell.col / map->block)];
}

/* The order in which a search reached the blocks. So that a byte can tell when, the search is
 * divided into stages of equal length. */
typedef struct {
    block_map stages; /* from 1; 0 for a block that was never reached. No bytes if not recorded. */
    uint64_t stage_length, length; /* in expansions */
} exploration;

/* `expected_length` is only a hint. */
exploration new_exploration(const mb_grid *grid, int32_t block, uint64_t expected_length);
void record_expansion(exploration *explored, mb_cell cell);

/* The colour of a stage's blocks once `time` expansions have been made. */
int shade_of(const exploration *explored, int stage, uint64_t time);
