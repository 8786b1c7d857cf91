/* What a search knows of each cell: the cost of the best path there so far, and that path's last
 * move.
 *
 * Nothing is cleared after a query. A cell stores its label plus a base, which then rises above all
 * that the query stored, so an old label reads as a huge one:
 *
 *     0                    base          base + UNREACHED                  2^64
 *     | earlier queries     | this query  | before the base last wrapped    |
 *
 * When the base nears the end it starts again from the left. No old label is in its way, because
 * each query wipes a few cells, in turn, in proportion to how far it raised the base. */
#pragma once

#include "search/costs.h"
#include "search/neighbours.h"

/* A cost above three bits of move. */
typedef uint64_t label;
enum { MOVE_BITS = 3, MOVE_MASK = 7 };

/* No label costs this much, even with an estimate added, and no old label reads as less. */
#define UNREACHED ((MB_MAX_CELLS + 8 * MB_MAX_SIDE) * FRACTION_STRAIGHT)

/* While the base is at most this, no label is stored past the end of 64 bits. */
#define LAST_BASE (UINT64_MAX - (UNREACHED << MOVE_BITS))

static inline label label_of(uint64_t cost, unsigned move) {
    return cost << MOVE_BITS | move;
}

static inline uint64_t cost_of(label value) {
    return value >> MOVE_BITS;
}

static inline unsigned move_of(label value) {
    return value & MOVE_MASK;
}

static inline label without_move(label value) {
    return value & ~(label)MOVE_MASK;
}

typedef struct {
    const mb_grid *grid;
    neighbours map;
    uint64_t *stored; /* with a margin of one row and LABEL_MARGIN cells at each end */
    uint64_t base;
    size_t next_wiped;
    int32_t steps[8];  /* what each move adds to an index */
    uint8_t *path_end; /* with room before it for a move a cell, and PATH_SLACK more */
} label_map;

enum { LABEL_MARGIN = 32, PATH_SLACK = 16 };

/* `labels` must arrive zeroed, and after a failure mb_labels_destroy frees what was made. */
bool mb_labels_create(const mb_grid *grid, int moves, label_map *labels);
void mb_labels_destroy(label_map *labels);

static inline label label_at(const label_map *labels, size_t index) {
    return labels->stored[index] - labels->base;
}

static inline void set_label(const label_map *labels, size_t index, label value) {
    labels->stored[index] = value + labels->base;
}

static inline bool is_unseen(const label_map *labels, ptrdiff_t index) {
    return labels->stored[index] - labels->base >= label_of(UNREACHED, 0);
}

/* Stores the label if it costs less than the cell's, and says whether it did, without a branch. */
static inline bool offer_label(const label_map *labels, size_t index, label value) {
    const label best = label_at(labels, index);
    const bool better = (value | MOVE_MASK) < best;
    set_label(labels, index, best ^ ((best ^ value) & -(label)better));
    return better;
}

/* Whether no label offered since has cost less. */
static inline bool is_current(const label_map *labels, size_t index, label value) {
    return label_at(labels, index) == value;
}

/* Answers with the path that the stored moves lead back along. */
void mb_labels_trace(const label_map *labels, mb_cell start, mb_cell goal, mb_answer *answer);

/* Ends a query in which no label cost more than `highest`. */
void mb_labels_forget(label_map *labels, uint64_t highest);
