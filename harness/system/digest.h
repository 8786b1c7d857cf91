/* FNV-1a, to tell whether two things differ. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define DIGEST_START UINT64_C(14695981039346656037)

static inline uint64_t digest_bytes(uint64_t digest, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)data)[i]) * UINT64_C(1099511628211);
    return digest;
}
