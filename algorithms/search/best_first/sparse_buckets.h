/* An open list for keys that may lie far apart: a circle of buckets, and two levels of bits that
 * lead past the empty ones.
 *
 *     groups   1       0       1           a bit for each word
 *     words    0010... 0000... 0100...     a bit for each bucket
 *     tops       |              |
 *              [###..]        [#....]      the chunk being filled
 *                |
 *              [#####]                     full chunks beneath it
 *
 * A bucket is a stack of chunks. Nodes lie side by side in a chunk, so they are taken a batch at a
 * time, and only a change of chunk touches the bits. */
#pragma once

#include "search/best_first/node.h"

enum { CHUNK_SLOTS = 64, GROUP_BUCKETS = 64 * 64 };

typedef struct {
    open_node *slots; /* a chunk's first slot holds, as its `where`, the top beneath it */
    uint32_t *tops;   /* each bucket's next slot, or 0 if it has no chunk */
    uint64_t *words, *groups;
    size_t mask;
    uint32_t spare; /* the first slot of a chunk in no bucket, which leads to the next such */
    size_t chunks, spare_chunks;
} sparse_buckets;

/* Lets keys that wait at the same time differ by up to `spread`. `open` must be empty or zeroed. A
 * failure leaves it as usable as it was. */
bool mb_sparse_buckets_widen(sparse_buckets *open, size_t spread);
void mb_sparse_buckets_destroy(sparse_buckets *open);

/* Makes at least `more` spare chunks. A failure changes nothing. */
bool mb_sparse_buckets_grow(sparse_buckets *open, size_t more);

/* Takes every node, looking from `key` on. */
void mb_sparse_buckets_empty(sparse_buckets *open, uint64_t key);

static inline bool sparse_buckets_are_empty(const sparse_buckets *open) {
    return open->spare_chunks == open->chunks;
}

/* There must be a spare chunk. */
static inline void sparse_buckets_add(sparse_buckets *open, uint64_t key, open_node node) {
    const size_t bucket = key & open->mask;
    uint32_t top = open->tops[bucket];
    if (__builtin_expect(top % CHUNK_SLOTS == 0, 0)) {
        const uint32_t chunk = open->spare;
        open->spare = (uint32_t)open->slots[chunk].where;
        open->spare_chunks--;
        open->slots[chunk].where = top;
        top = chunk + 1;
        open->words[bucket / 64] |= UINT64_C(1) << bucket % 64;
        open->groups[bucket / GROUP_BUCKETS] |= UINT64_C(1) << bucket / 64 % 64;
    }
    open->slots[top] = node;
    open->tops[bucket] = top + 1;
}

/* The lowest key from `key` on that has a node. The list must not be empty. */
static inline uint64_t sparse_buckets_next(const sparse_buckets *open, uint64_t key) {
    const uint64_t in_word = open->words[(key & open->mask) / 64] >> key % 64;
    if (in_word)
        return key + (uint64_t)__builtin_ctzll(in_word);
    key = key / 64 * 64 + 64;
    uint64_t in_group = open->groups[(key & open->mask) / GROUP_BUCKETS] >> key / 64 % 64;
    while (!in_group) {
        key = key / GROUP_BUCKETS * GROUP_BUCKETS + GROUP_BUCKETS;
        in_group = open->groups[(key & open->mask) / GROUP_BUCKETS];
    }
    key += 64 * (uint64_t)__builtin_ctzll(in_group);
    return key + (uint64_t)__builtin_ctzll(open->words[(key & open->mask) / 64]);
}

/* Takes from 1 to `*count` of the newest nodes with the key, and sets `*count`. They last until the
 * list is next added to or grown. */
static inline const open_node *sparse_buckets_take(sparse_buckets *open, uint64_t key,
                                                   size_t *count) {
    const size_t bucket = key & open->mask;
    const uint32_t top = open->tops[bucket], chunk = (top - 1) / CHUNK_SLOTS * CHUNK_SLOTS;
    if (*count < top - chunk - 1)
        return &open->slots[open->tops[bucket] -= (uint32_t)*count];
    *count = top - chunk - 1;
    open->tops[bucket] = (uint32_t)open->slots[chunk].where;
    open->words[bucket / 64] &= ~((uint64_t)!open->tops[bucket] << bucket % 64);
    open->groups[bucket / GROUP_BUCKETS] &=
        ~((uint64_t)!open->words[bucket / 64] << bucket / 64 % 64);
    open->slots[chunk].where = open->spare;
    open->spare = chunk;
    open->spare_chunks++;
    return &open->slots[chunk + 1];
}
