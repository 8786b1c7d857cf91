/* An open list for small whole-number keys: a circle of buckets, each a stack of node numbers.
 *
 * The search owns the nodes, numbers them from 1, and gives each a link that chains it to the node
 * beneath. Adding takes no branch and no memory. */
#pragma once

#include "memory/block.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t *tops;
    size_t mask;
    size_t lowest, highest; /* no node has a key outside these */
} buckets;

/* Keys that wait at the same time differ by at most `spread`. Free `tops` with mb_block_destroy. */
static inline bool buckets_create(buckets *open, size_t spread) {
    open->mask = SIZE_MAX >> __builtin_clzl(spread | 1);
    open->tops = mb_block_create(open->mask + 1, sizeof *open->tops);
    return open->tops;
}

/* Empties the list, for a search whose first node will have the given key. */
static inline void buckets_restart(buckets *open, size_t key) {
    for (size_t used = open->lowest; used <= open->highest; used++)
        open->tops[used & open->mask] = 0;
    open->lowest = open->highest = key;
}

static inline void buckets_add(buckets *open, size_t key, uint32_t node, uint32_t *link) {
    uint32_t *const top = &open->tops[key & open->mask];
    *link = *top;
    *top = node;
    open->lowest = key < open->lowest ? key : open->lowest;
    open->highest = key > open->highest ? key : open->highest;
}

/* The top of the lowest bucket that holds a node and whose key is at most `limit`, or NULL. To take
 * that node, store its link there. */
static inline uint32_t *buckets_lowest(buckets *open, size_t limit) {
    for (const size_t last = limit < open->highest ? limit : open->highest; open->lowest <= last;
         open->lowest++)
        if (open->tops[open->lowest & open->mask])
            return &open->tops[open->lowest & open->mask];
    return NULL;
}
