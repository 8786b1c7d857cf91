/* What a search knows of each cell: the cost of the best way there so far, and that way's last
 * move.
 *
 * Nothing is cleared between queries. A cell stores its label plus a base that each query raises
 * above all that were stored, so an old label reads as a huge one. */
#pragma once

#include "search/costs.h"
#include "search/neighbours.h"

/* A cost above three bits of move. */
typedef uint64_t label;
enum { MOVE_BITS = 3, MOVE_MASK = 7 };

/* No path costs this much, and no old label reads as less. */
#define UNREACHED ((MB_MAX_CELLS + 2 * MB_MAX_SIDE) * DIAGONAL)
_Static_assert(UNREACHED < UINT64_MAX >> MOVE_BITS, "a label fits in 64 bits");

static inline label label_of(uint64_t cost, unsigned move) {
    return cost << MOVE_BITS | move;
}

static inline uint64_t cost_of(label way) {
    return way >> MOVE_BITS;
}

static inline unsigned move_of(label way) {
    return way & MOVE_MASK;
}

static inline label without_move(label way) {
    return way & ~(label)MOVE_MASK;
}

typedef struct {
    const mb_grid *grid;
    neighbours map;
    uint64_t *stored; /* may be read one move off the grid */
    uint64_t base;
    int32_t steps[8];  /* what each move adds to an index */
    uint8_t *path_end; /* with room before it for a move a cell, and PATH_SLACK more */
} labels;

enum { PATH_SLACK = 16 };

/* No label of any query is stored past the end of 64 bits while the base is at most this. */
#define LAST_BASE (UINT64_MAX - label_of(UNREACHED, MOVE_MASK))

/* `board` must arrive zeroed, and after a failure mb_labels_destroy frees what was made. */
bool mb_labels_create(const mb_grid *grid, labels *board);
void mb_labels_destroy(labels *board);

static inline label label_at(const labels *board, size_t index) {
    return board->stored[index] - board->base;
}

static inline void set_label(const labels *board, size_t index, label way) {
    board->stored[index] = way + board->base;
}

static inline bool is_unseen(const labels *board, ptrdiff_t index) {
    return board->stored[index] < board->base;
}

/* Keeps the lower label, and says whether the new one costs less, without a branch. */
static inline bool offer_label(const labels *board, size_t index, label way) {
    const label best = label_at(board, index);
    set_label(board, index, way < best ? way : best);
    return (way | MOVE_MASK) < best;
}

/* Whether no way offered since has cost less. */
static inline bool is_current(const labels *board, size_t index, label way) {
    return label_at(board, index) >= without_move(way);
}

/* Answers with the way that the labels' moves lead back along. */
void mb_labels_trace(const labels *board, mb_cell start, mb_cell goal, mb_answer *answer);

/* Ends a query in which no label cost more than `highest`. */
void mb_labels_forget(labels *board, uint64_t highest);
