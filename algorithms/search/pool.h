/* The growing array of a search's nodes. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

/* Returns an array with room for `needed` nodes, whose numbers fit in 32 bits. If memory runs out
 * it returns NULL, and `nodes` stays as it was. */
static inline void *pool_reserve(void *nodes, size_t node_size, size_t *capacity, size_t needed) {
    if (__builtin_expect(needed <= *capacity, 1))
        return nodes;
    void *grown = needed <= UINT32_MAX / 2 ? reallocarray(nodes, 2 * needed, node_size) : NULL;
    if (grown)
        *capacity = 2 * needed;
    return grown;
}
