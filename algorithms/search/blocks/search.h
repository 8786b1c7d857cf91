/* The state of block-astar, and its search and its field at each width of path cost. */
#pragma once

#include "registry/isa.h"
#include "search/blocks/block_map.h"
#include "search/blocks/open_list.h"

#include <stdlib.h>
#include <string.h>

/* A block's g is valid once it is cleared. One with a source has a cell at which the search begins,
 * and awaits its first visit. */
enum { UNTOUCHED, CLEARED, HAS_SOURCE };

typedef struct {
    block_map map;
    int moves;
    void *strips;         /* each cell's g, laid out as the map's costs */
    void *borders;        /* by block: the g of its west side, which the block there shares */
    side_cells *improved; /* by block: what neighbours have lowered since its last visit */
    uint8_t *states;      /* by block */
    int32_t *cleared;
    size_t cleared_count;
    open_list open;
    uint8_t *path;
    size_t path_capacity;
} block_search;

/* 4 also where the map has no room for a diagonal. */
static inline int moves_in_use(const block_search *self) {
    return self->map.blocks_with_diagonals > 0 ? self->moves : 4;
}

/* A search that outgrows 32 bits starts again. Only sweeps gain enough from them to risk that. */
static inline bool is_worth_32_bits(const block_search *self) {
    const block_map *map = &self->map;
    const uint64_t cells = (uint64_t)map->grid->rows * (uint64_t)map->grid->cols;
    const bool surely_fits = moves_in_use(self) == 4 && cells * map->terrain.range.most < 1 << 30;
    return surely_fits || map->open_blocks >= map->strips * (map->strip_blocks - 1) / 4 + 1;
}

/* A path is written backwards from the end of its buffer. Makes room for `more` moves before the
 * `written` ones. */
static inline bool reserve_path(block_search *self, size_t written, size_t more) {
    if (written + more <= self->path_capacity)
        return true;
    const size_t capacity = written + written / 4 + more + 4096;
    uint8_t *larger = realloc(self->path, capacity);
    if (!larger)
        return false;
    memmove(larger + capacity - written, larger + self->path_capacity - written, written);
    self->path = larger;
    self->path_capacity = capacity;
    return true;
}

/* As mb_algorithm's `watch`, with an observer or NULL, between two free cells. MB_TOO_LARGE if the
 * answer may cost more than this width holds exactly. */
typedef mb_status search_at_width(block_search *self, mb_cell start, mb_cell goal,
                                  const mb_observer *observer, mb_answer *answer);

search_at_width MB_PER_ISA(mb_search_blocks_32), MB_PER_ISA(mb_search_blocks_64);

/* As mb_algorithm's `fill`, into an array with BLOCK_SIDE cells to spare. MB_TOO_LARGE as above. */
typedef mb_status fill_at_width(block_search *self, const mb_cell *goals, size_t goal_count,
                                double *field, uint64_t *expanded);

fill_at_width MB_PER_ISA(mb_fill_blocks_32), MB_PER_ISA(mb_fill_blocks_64);
