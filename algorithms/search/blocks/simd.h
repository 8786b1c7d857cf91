/* Vectors of path costs, for whichever LANE_BITS and instruction set this file is compiled with.
 * No other file names an instruction. */
#pragma once

#include "search/blocks/block_map.h"

#include <string.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#define INTRINSIC(name) _mm512_##name
typedef __m512i native_vector;
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#define INTRINSIC(name) _mm256_##name
typedef __m256i native_vector;
typedef __m256d native_doubles;
#elif defined(__SSE2__)
#define VECTOR_BYTES 16
#define INTRINSIC(name) _mm_##name
typedef __m128i native_vector;
typedef __m128d native_doubles;
#else
#define VECTOR_BYTES 16
#endif

/* For a loop over lines. Where a line is many vectors, unrolling only makes the code large. */
#if VECTOR_BYTES >= LANE_BITS
#define UNROLLED_IF_WIDE UNROLLED
#else
#define UNROLLED_IF_WIDE _Pragma("GCC unroll 1")
#endif

#if LANE_BITS == 32
typedef uint32_t lane;
#else
typedef uint64_t lane;
#endif

enum {
    LANES = VECTOR_BYTES / sizeof(lane),
    GROUP_LANES = 16 / sizeof(lane), /* shuffles are cheapest within 16 bytes */
    GROUPS = LANES / GROUP_LANES,
    PARTS = BLOCK_SIDE / LANES
};

typedef lane vector __attribute__((vector_size(VECTOR_BYTES), may_alias));

enum { REAL_LANES = VECTOR_BYTES / sizeof(double) };
typedef double reals __attribute__((vector_size(VECTOR_BYTES)));

/* A row or a column of a block. */
typedef struct __attribute__((may_alias)) {
    vector part[PARTS];
} line;

INLINE vector splat(lane value) {
    return (vector){0} + value;
}

/* Assigning the struct would copy it in smaller pieces, which stalls the loads that follow. */
INLINE void copy_line(line *to, const line *from) {
    for (int part = 0; part < PARTS; part++)
        to->part[part] = from->part[part];
}

INLINE vector lane_numbers(void) {
    static const lane numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vector result;
    memcpy(&result, numbers, sizeof result);
    return result;
}

/* `mask` has all of a lane's bits or none. */
INLINE vector choose(vector mask, vector if_set, vector if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

/* Before AVX-512, x86 has no minimum of 64-bit integers. Read as doubles they keep their order, as
 * long as they are at least 2^52, or 0, and under 2^63 - 2^52. */
INLINE vector lesser(vector a, vector b) {
#if LANE_BITS == 32 && defined(__AVX2__)
    return (vector)INTRINSIC(min_epu32)((native_vector)a, (native_vector)b);
#elif LANE_BITS == 64 && defined(__AVX512F__)
    return (vector)INTRINSIC(min_epu64)((native_vector)a, (native_vector)b);
#elif LANE_BITS == 64 && defined(__SSE2__)
    return (vector)INTRINSIC(min_pd)((native_doubles)a, (native_doubles)b);
#else
    return choose((vector)(a < b), a, b);
#endif
}

/* Both factors fit 32 bits. */
INLINE vector times(vector a, uint32_t factor) {
#if LANE_BITS == 64 && defined(__SSE2__)
    return (vector)INTRINSIC(mul_epu32)((native_vector)a, (native_vector)splat(factor));
#else
    return a * factor;
#endif
}

/* The top bit of each lane. */
INLINE uint32_t sign_bits(vector a) {
#if defined(__AVX512F__)
    return LANE_BITS == 32 ? _mm512_movepi32_mask((native_vector)a)
                           : _mm512_movepi64_mask((native_vector)a);
#elif defined(__AVX2__)
    return (uint32_t)(LANE_BITS == 32 ? _mm256_movemask_ps((__m256)a)
                                      : _mm256_movemask_pd((__m256d)a));
#elif defined(__SSE2__)
    return (uint32_t)(LANE_BITS == 32 ? _mm_movemask_ps((__m128)a) : _mm_movemask_pd((__m128d)a));
#else
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++)
        bits |= (uint32_t)(a[i] >> (LANE_BITS - 1)) << i;
    return bits;
#endif
}

INLINE vector widen(const uint16_t *values) {
#ifdef __AVX2__
#if LANE_BITS == 32 && defined(__AVX512F__)
    return (vector)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)values));
#elif LANE_BITS == 32
    return (vector)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)values));
#else
    return (vector)INTRINSIC(cvtepu16_epi64)(_mm_loadu_si128((const void *)values));
#endif
#else
    typedef uint16_t narrow __attribute__((vector_size(2 * LANES)));
    narrow loaded;
    memcpy(&loaded, values, sizeof loaded);
    return __builtin_convertvector(loaded, vector);
#endif
}

/* Some values less `origin`, which leaves them under 2^31 or 2^63, as the nearest doubles. */
INLINE reals to_reals(const lane *values, lane origin) {
#if LANE_BITS == 32
    typedef int32_t narrow __attribute__((vector_size(VECTOR_BYTES / 2), may_alias));
    return __builtin_convertvector(*(const narrow *)values - (int32_t)origin, reals);
#else
    /* Only AVX-512 converts these. Each half is laid into the mantissa of a power of two. */
    const vector whole = *(const vector *)values - origin;
    const reals high = (reals)(whole >> 32 | 0x4530000000000000),
                low = (reals)((whole & UINT32_MAX) | 0x4330000000000000);
    return high - (0x1p84 + 0x1p52) + low;
#endif
}

/* Lane i is lane from[i] of a and b joined. `from` must fold to a constant. */
INLINE vector shuffle(vector a, vector b, vector from) {
#ifdef __clang__
    vector result = a;
    UNROLLED
    for (int i = 0; i < LANES; i++)
        result[i] = from[i] < LANES ? a[from[i] % LANES] : b[from[i] % LANES];
    return result;
#else
    return __builtin_shuffle(a, b, from);
#endif
}

INLINE lane least_lane(vector a) {
    UNROLLED
    for (lane distance = LANES / 2; distance > 0; distance /= 2)
        a = lesser(a, shuffle(a, a, lane_numbers() ^ distance));
    return a[0];
}

/* Interleaves the first or second halves of each group of a and b. */
INLINE vector zip(vector a, vector b, lane half) {
    const vector i = lane_numbers(), within = i % GROUP_LANES;
    return shuffle(a, b, i - within + half * GROUP_LANES / 2 + within / 2 + i % 2 * LANES);
}

/* The even or odd groups of a, then of b. */
INLINE vector unzip_groups(vector a, vector b, lane odd) {
    const vector i = lane_numbers();
    return shuffle(a, b, (i / GROUP_LANES * 2 + odd) * GROUP_LANES + i % GROUP_LANES);
}

/* Transposes the squares within groups, and then the square of groups. */
INLINE void transpose_vectors(vector *square) {
    vector next[LANES];
    UNROLLED
    for (int round = 1; round < GROUP_LANES; round *= 2) {
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            const int first = i - i % GROUP_LANES + i % GROUP_LANES / 2;
            next[i] = zip(square[first], square[first + GROUP_LANES / 2], (lane)i % 2);
        }
        UNROLLED
        for (int i = 0; i < LANES; i++)
            square[i] = next[i];
    }
    UNROLLED
    for (int round = 1; round < GROUPS; round *= 2) {
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            const int first = i / GROUP_LANES * 2 % GROUPS * GROUP_LANES + i % GROUP_LANES;
            next[i] = unzip_groups(square[first], square[first + GROUP_LANES], i >= LANES / 2);
        }
        UNROLLED
        for (int i = 0; i < LANES; i++)
            square[i] = next[i];
    }
}

static __attribute__((noinline)) void transpose(const line *restrict from, line *restrict to) {
    for (int down = 0; down < PARTS; down++) {
        UNROLLED
        for (int across = 0; across < PARTS; across++) {
            vector square[LANES];
            UNROLLED
            for (int i = 0; i < LANES; i++)
                square[i] = from[down * LANES + i].part[across];
            transpose_vectors(square);
            UNROLLED
            for (int i = 0; i < LANES; i++)
                to[across * LANES + i].part[down] = square[i];
        }
    }
}
