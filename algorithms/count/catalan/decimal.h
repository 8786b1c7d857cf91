/* Numbers kept in base 10^5, so that their digits need no conversion. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { LIMB_DIGITS = 5, DECIMAL_BASE = 100000 };

/* Writes a value below DECIMAL_BASE with its leading zeros. Each step takes the whole part of a
 * fixed-point fraction. */
static inline void write_limb(char *text, uint32_t value) {
    uint64_t scaled = value * ((UINT64_C(1) << 32) / (DECIMAL_BASE / 10) + 1);
    for (int i = 0; i < LIMB_DIGITS; i++) {
        text[i] = (char)('0' + (scaled >> 32));
        scaled = (scaled & UINT32_MAX) * 10;
    }
}
