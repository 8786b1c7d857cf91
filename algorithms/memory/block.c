#include "memory/block.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

/* Searches hop between distant rows, which small pages turn into TLB misses. */
static void prefer_huge_pages(uint8_t *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (bytes >= skipped + HUGE_PAGE)
        madvise(block + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

/* calloc gets large blocks zeroed from the kernel, which aligned_alloc and memset would touch. The
 * byte before the block records how far it was moved to align it. */
void *mb_block_create(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX - CACHE_LINE)
        return NULL;
    uint8_t *allocation = calloc(bytes + CACHE_LINE, 1);
    if (!allocation)
        return NULL;
    const uint8_t shift = (uint8_t)(CACHE_LINE - (uintptr_t)allocation % CACHE_LINE);
    uint8_t *block = allocation + shift;
    block[-1] = shift;
    prefer_huge_pages(block, bytes);
    return block;
}

void mb_block_destroy(void *block) {
    uint8_t *bytes = block;
    if (bytes)
        free(bytes - bytes[-1]);
}
