/* Working memory that only grows, so that a repeated query allocates nothing. */
#pragma once

#include "memory/block.h"

typedef struct {
    void *block;
    size_t bytes;
} mb_scratch;

/* At least `bytes` of unspecified contents, aligned to a cache line; NULL if memory ran out. */
static inline void *scratch_reserve(mb_scratch *scratch, size_t bytes) {
    if (bytes > scratch->bytes) {
        const size_t grown = bytes + scratch->bytes / 2;
        mb_block_destroy(scratch->block);
        scratch->block = mb_block_create(grown, 1);
        scratch->bytes = scratch->block ? grown : 0;
    }
    return scratch->block;
}

static inline void scratch_release(mb_scratch *scratch) {
    mb_block_destroy(scratch->block);
}
