/* The grid as one byte a cell, which holds both the maze and all that a search knows of it.
 *
 *       7      6      5   4    3   2   1   0
 *     +------+------+--------+---+---+---+---+
 *     | side | by a | which  | E | W | S | N |
 *     |      | move | move   |   |   |   |   |
 *     +------+------+--------+---+---+---+---+
 *      \------- mark -------/ \- legal moves -/
 *
 * The mark is 0 until the cell is entered, so the byte of a new cell is just its set of moves. A
 * root is a cell that was entered by no move, such as the start. The side tells the cells of the
 * search from the start from those of the search from the goal. A search in one direction makes the
 * goal a root of the other side, and so needs no test for it on new cells. */
#pragma once

#include "registry/isa.h"
#include "search/neighbours.h"
#include "search/unit_cost/dirty.h"
#include "search/unit_cost/moves.h"

enum { MARK_SHIFT = 4, ROOT_MARK = 0x10, MOVE_MARK = 0x40 };
typedef enum { START_SIDE = 0, GOAL_SIDE = 0x80 } search_side;

typedef struct {
    uint8_t *cells;
    size_t pitch, size;
    ptrdiff_t steps[4]; /* what each move adds to an index */
    uint8_t *dirty;
} move_masks;

#define masks_create MB_PER_ISA(mb_masks_create)
#define masks_update MB_PER_ISA(mb_masks_update)
#define masks_destroy MB_PER_ISA(mb_masks_destroy)
#define masks_unmark MB_PER_ISA(mb_masks_unmark)
#define masks_trace MB_PER_ISA(mb_masks_trace)

/* After a failure, masks_destroy frees what was made. */
bool masks_create(const mb_grid *grid, move_masks *masks);
void masks_destroy(move_masks *masks);

/* Encodes a rectangle of the grid again, between searches. */
void masks_update(const move_masks *masks, const mb_grid *grid, mb_cell first, mb_cell last);

/* Clears the marks of a search that went no more than `reach` moves from `origin`. */
void masks_unmark(const move_masks *masks, mb_cell origin, size_t reach);

/* Follows the marks back from `cell` to a root, and leaves `cell` there. Writes the moves so that
 * they finish at `end`, and returns the first of them. */
uint8_t *masks_trace(const move_masks *masks, mb_cell *cell, uint8_t *end);

static inline size_t masks_index(const move_masks *masks, mb_cell cell) {
    return (size_t)cell.row * masks->pitch + (size_t)cell.col;
}

static inline mb_cell masks_cell(const move_masks *masks, size_t index) {
    return (mb_cell){(int32_t)((uint32_t)index / (uint32_t)masks->pitch),
                     (int32_t)((uint32_t)index % (uint32_t)masks->pitch)};
}

static inline bool is_marked(unsigned byte) {
    return byte > STRAIGHT_MOVES;
}

static inline mb_move marked_move(unsigned byte) {
    return byte >> MARK_SHIFT & 3;
}

static inline void masks_set(const move_masks *masks, size_t index, unsigned byte) {
    masks->cells[index] = (uint8_t)byte;
    dirty_set(masks->dirty, index);
}

/* Each row is another cache line. A prefetch may point off the grid, which a pointer may not. */
static inline void masks_prefetch(const move_masks *masks, size_t index) {
    const uintptr_t at = (uintptr_t)(masks->cells + index), two_rows = 2 * masks->pitch;
    __builtin_prefetch((const void *)(at - two_rows)); /* NOLINT(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)(at + two_rows)); /* NOLINT(performance-no-int-to-ptr) */
}

/* A cell that has a mark keeps it. */
static inline void masks_make_root(const move_masks *masks, size_t index, search_side side) {
    if (!is_marked(masks->cells[index]))
        masks_set(masks, index, masks->cells[index] | ROOT_MARK | side);
}
