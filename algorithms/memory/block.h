/* The library's arrays: zeroed, aligned to a cache line, and resident only once touched. */
#pragma once

#include <stddef.h>

/* NULL if memory ran out. */
void *mb_block_create(size_t count, size_t size);

/* Accepts NULL. */
void mb_block_destroy(void *block);
