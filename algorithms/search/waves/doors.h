/* The grid as four bits a cell, which are both the maze and all that a search knows of it.
 *
 * Bit m of a cell is a door to its free neighbour by mb_move m. Entering a cell shuts every door
 * but the one entered by. That door is the way back to the start, and a later arrival finds its own
 * door shut. A cell's index is that of its bit in the grid. */
#pragma once

#include "registry/isa.h"
#include "search/neighbours.h"
#include "search/waves/dirty.h"
#include "search/waves/moves.h"

typedef struct {
    const mb_grid *grid;
    size_t pitch;       /* from one row's indices to the next's */
    ptrdiff_t steps[4]; /* what each move adds to an index */
    uint64_t *words;
    uint8_t *dirty;
} doors;

#define doors_create MB_PER_ISA(mb_doors_create)
#define doors_destroy MB_PER_ISA(mb_doors_destroy)
#define doors_reopen MB_PER_ISA(mb_doors_reopen)
#define doors_trace MB_PER_ISA(mb_doors_trace)

/* After a failure, doors_destroy frees what was made. */
bool doors_create(const mb_grid *grid, doors *map);
void doors_destroy(doors *map);

/* Undoes a search that went no more than `reach` moves from `start`. */
void doors_reopen(const doors *map, mb_cell start, size_t reach);

/* Follows the way back from an entered cell to one with all doors shut, such as the start, and
 * leaves `index` there. Writes the moves from there so that they finish at `end`, and returns the
 * first of them. */
uint8_t *doors_trace(const doors *map, size_t *index, uint8_t *end);

static inline size_t doors_index(const doors *map, mb_cell cell) {
    return (size_t)cell.row * map->pitch + (size_t)cell.col;
}

static inline mb_cell doors_cell(const doors *map, size_t index) {
    return (mb_cell){(int32_t)((uint32_t)index / (uint32_t)map->pitch),
                     (int32_t)((uint32_t)index % (uint32_t)map->pitch)};
}

/* A block's cells are dealt in turn to four words, so that encoding moves no bit far. */
static inline uint64_t *doors_word(uint64_t *words, size_t index) {
    return &words[index / BLOCK_SIZE * 4 + index % 4];
}

static inline unsigned doors_shift(size_t index) {
    return index & (BLOCK_SIZE - 4);
}

static inline move_set doors_of(const doors *map, size_t index) {
    return *doors_word(map->words, index) >> doors_shift(index) & STRAIGHT_MOVES;
}

/* The doors must be open. */
static inline void doors_shut(const doors *map, size_t index, move_set which) {
    *doors_word(map->words, index) ^= (uint64_t)which << doors_shift(index);
    dirty_set(map->dirty, index);
}
