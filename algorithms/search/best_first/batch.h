/* Cells that are expanded together. One loop lists the moves of all of them and another makes those
 * moves, so neither has a branch to mispredict and their cache misses overlap. */
#pragma once

/* GCC would add a node's two words as one vector, and the way back to plain registers costs 5%. */
#ifndef __clang__
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

#include "registry/isa.h"
#include "search/best_first/move_lists.h"
#include "search/best_first/node.h"

enum { BATCH = 64 };

typedef struct {
    label labels[BATCH]; /* what each cell's moves add to */
    uint64_t wheres[BATCH];
    listed_move moves[BATCH * MOST_MOVES + 1]; /* so that a loop may read one ahead */
} batch;

static inline void set_batch_cell(batch *work, size_t number, open_node node) {
    work->labels[number] = node.label;
    work->wheres[number] = node.where;
}

static inline open_node batch_cell(const batch *work, size_t number) {
    return (open_node){work->labels[number], work->wheres[number]};
}

/* Fetches the element `offset` from `element`, which may be off the array. */
#define PREFETCH_NEAR(element, offset)                                                             \
    prefetch_address((uintptr_t)(element) + (uintptr_t)(offset) * sizeof *(element))

SPECIALISED void prefetch_address(uintptr_t address) {
    __builtin_prefetch((const void *)address); // NOLINT(performance-no-int-to-ptr)
}

static inline size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

static inline unsigned bit_length(uint64_t number) {
    return 64 - (unsigned)__builtin_clzll(number | 1);
}

/* Where ties lead A* to the goal, one cell a step would do and the rest of a batch is wasted. So
 * the batches of a search that `dives` grow only as the work done outgrows the distance between the
 * ends, which has `distance_bits` bits. */
static inline size_t batch_limit(bool dives, uint64_t expanded, unsigned distance_bits) {
    return dives ? at_most(1 + (4 * expanded >> distance_bits), BATCH) : BATCH;
}

/* Defines a kernel for dispatch.isa.c from the file's own `prepare`, `solve`, `update` and
 * `release`. The timed copy of `solve` has a constant NULL for its observer, and so no trace of
 * one. */
#define DEFINE_KERNEL(name, guided)                                                                \
    static mb_status name##_query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {   \
        return solve(state, start, goal, guided, NULL, answer);                                    \
    }                                                                                              \
    static mb_status name##_watch(void *state, mb_cell start, mb_cell goal,                        \
                                  const mb_observer *observer, mb_answer *answer) {                \
        return solve(state, start, goal, guided, observer, answer);                                \
    }                                                                                              \
    const mb_algorithm MB_PER_ISA(name) = {.prepare = prepare,                                     \
                                           .query = name##_query,                                  \
                                           .release = release,                                     \
                                           .watch = name##_watch,                                  \
                                           .update = update}
