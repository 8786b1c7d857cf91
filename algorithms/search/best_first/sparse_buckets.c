#include "search/best_first/sparse_buckets.h"

#include "memory/block.h"

static void destroy_circle(const sparse_buckets *open) {
    mb_block_destroy(open->tops);
    mb_block_destroy(open->words);
    mb_block_destroy(open->groups);
}

bool mb_sparse_buckets_widen(sparse_buckets *open, size_t spread) {
    if (open->tops && spread <= open->mask)
        return true;
    sparse_buckets wide = *open;
    wide.mask = SIZE_MAX >> __builtin_clzl(spread | (GROUP_BUCKETS - 1));
    wide.tops = mb_block_create(wide.mask + 1, sizeof *wide.tops);
    wide.words = mb_block_create((wide.mask + 1) / 64, sizeof *wide.words);
    wide.groups = mb_block_create((wide.mask + 1) / GROUP_BUCKETS, sizeof *wide.groups);
    const bool made =
        wide.tops && wide.words && wide.groups && (wide.chunks || mb_sparse_buckets_grow(&wide, 1));
    destroy_circle(made ? open : &wide);
    if (made)
        *open = wide;
    return made;
}

void mb_sparse_buckets_destroy(sparse_buckets *open) {
    destroy_circle(open);
    free(open->slots);
}

bool mb_sparse_buckets_grow(sparse_buckets *open, size_t more) {
    const size_t chunks = 2 * open->chunks + more;
    if (chunks >= UINT32_MAX / CHUNK_SLOTS)
        return false;
    open_node *slots = reallocarray(open->slots, chunks * CHUNK_SLOTS, sizeof *slots);
    if (!slots)
        return false;
    open->slots = slots;
    for (; open->chunks < chunks; open->chunks++, open->spare_chunks++) {
        slots[open->chunks * CHUNK_SLOTS].where = open->spare;
        open->spare = (uint32_t)open->chunks * CHUNK_SLOTS;
    }
    return true;
}

void mb_sparse_buckets_empty(sparse_buckets *open, uint64_t key) {
    while (!sparse_buckets_are_empty(open)) {
        key = sparse_buckets_next(open, key);
        sparse_buckets_take(open, key, &(size_t){CHUNK_SLOTS});
    }
}
