/* What every counting function does with its options. */
#pragma once

#include <mazebench/count.h>

_Static_assert(GMP_NUMB_BITS == 64 && sizeof(unsigned long) == 8, "counting needs a 64-bit GMP");

__extension__ typedef unsigned __int128 uint128;

static inline mb_count_options options_or_defaults(const mb_count_options *options) {
    return options ? *options : (mb_count_options){0};
}

/* Both terms are below the modulus, which is below 2^63. */
static inline uint64_t add_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    const uint64_t reduced = a + b - modulus;
    return (int64_t)reduced < 0 ? a + b : reduced;
}

static inline uint64_t multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    return (uint64_t)((uint128)a * b % modulus);
}
