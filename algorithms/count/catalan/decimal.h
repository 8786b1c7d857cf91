/* Numbers kept in base 10^5, so that their digits need no conversion. */
#pragma once

#include <stdint.h>
#include <string.h>

enum { LIMB_DIGITS = 5, DECIMAL_BASE = 100000 };

/* Writes a value below DECIMAL_BASE with its leading zeros. Each step takes the whole part of a
 * fixed-point fraction: one digit, and then two at a time. */
static inline void write_limb(char *text, uint32_t value) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    uint64_t scaled = value * ((UINT64_C(1) << 32) / (DECIMAL_BASE / 10) + 1);
    text[0] = (char)('0' + (scaled >> 32));
    for (int i = 1; i < LIMB_DIGITS; i += 2) {
        scaled = (scaled & UINT32_MAX) * 100;
        memcpy(text + i, pairs + 2 * (scaled >> 32), 2);
    }
}
