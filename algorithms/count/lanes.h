/* Vectors as wide as the instruction set that a *.isa.c file is being compiled for, and the few
 * operations on them that C's operators do not reach. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#if defined __AVX512F__
enum { LANES = 8 };
#elif defined __AVX2__
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

typedef uint64_t words __attribute__((vector_size(8 * LANES), may_alias));
typedef double reals __attribute__((vector_size(8 * LANES), may_alias));

/* The loads take any alignment. */
static inline words load_words(const uint64_t *from) {
    words loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline reals load_reals(const double *from) {
    reals loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline reals spread(double value) {
    return value - (reals){0};
}

static inline bool is_zero(words vector) {
    uint64_t any = 0;
    for (int lane = 0; lane < LANES; lane++)
        any |= vector[lane];
    return any == 0;
}

/* a + b if `keep` points to all ones, 0 if it points to 0. */
static inline words add_or_zero(words a, words b, const uint64_t *keep) {
#ifdef __AVX512F__
    return (words)_mm512_maskz_add_epi64(*(const uint8_t *)keep, (__m512i)a, (__m512i)b);
#else
    return (a + b) & *keep;
#endif
}

/* a * b + c, rounded once or twice. */
static inline reals multiply_add(reals a, reals b, reals c) {
#if defined __AVX512F__
    return _mm512_fmadd_pd(a, b, c);
#elif defined __AVX2__
    return _mm256_fmadd_pd(a, b, c);
#else
    return a * b + c;
#endif
}

/* The last lane of `before`, then all of `vector` but its last. */
static inline reals shift_in(reals before, reals vector) {
#if defined __AVX512F__
    return (reals)_mm512_alignr_epi64((__m512i)vector, (__m512i)before, LANES - 1);
#elif defined __AVX2__
    return _mm256_shuffle_pd(_mm256_permute2f128_pd(before, vector, 0x21), vector, 5);
#else
    return (reals){before[1], vector[0]};
#endif
}
