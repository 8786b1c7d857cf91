/* Which blocks of 64 cells a query has written to, so that only those are put back. A flag is a
 * whole byte, which makes setting it one store. */
#pragma once

#include "memory/block.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_CELLS = 64, FLAG_GROUP = 64 };

/* Free with mb_block_destroy. */
static inline uint8_t *dirty_create(size_t cells) {
    return mb_block_create(cells / BLOCK_CELLS + FLAG_GROUP, 1);
}

static inline void dirty_set(uint8_t *flags, size_t cell) {
    flags[cell / BLOCK_CELLS] = 1;
}

/* Clears a group of flags and returns them, one a bit. */
static inline uint64_t dirty_take(uint8_t *flags) {
    uint64_t eights[FLAG_GROUP / 8], any = 0, taken = 0;
    memcpy(eights, flags, sizeof eights);
    for (size_t i = 0; i < FLAG_GROUP / 8; i++)
        any |= eights[i];
    if (!any)
        return 0;
    for (size_t i = 0; i < FLAG_GROUP / 8; i++)
        taken |= eights[i] * 0x0102040810204080 >> 56 << 8 * i;
    memset(flags, 0, FLAG_GROUP);
    return taken;
}

/* Restores every dirty block; all lie within `reach` cells of `centre`. */
static inline __attribute__((always_inline)) void
dirty_sweep(uint8_t *flags, size_t cells, size_t centre, size_t reach,
            void (*restore)(const void *context, size_t block), const void *context) {
    const size_t first = centre > reach ? centre - reach : 0;
    const size_t last = centre + reach < cells ? centre + reach : cells - 1;
    for (size_t group = first / BLOCK_CELLS / FLAG_GROUP * FLAG_GROUP; group <= last / BLOCK_CELLS;
         group += FLAG_GROUP)
        for (uint64_t blocks = dirty_take(flags + group); blocks; blocks &= blocks - 1)
            restore(context, group + (size_t)__builtin_ctzll(blocks));
}
