/* Looking along a bitmap for the next jump point: on one line, or on GROUP lines at once. */
#pragma once

#include "registry/simd.h"
#include "search/best_first/bitmaps.h"
#include "search/best_first/move_lists.h"

#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

/* A scan reads a given number of words, at most this many, and then ends as if at a jump point. So
 * a short query never crosses a huge map. */
enum { SCAN_WORDS = 8, LONGEST_SCAN = SCAN_WORDS * 64 - 1 };

#define LAST_BIT (UINT64_C(1) << 63)

/* The free cells from the bit of `seed` up to the first wall: a carry runs through just those.
 * With the lowest bit on the left:
 *
 *     free          1 1 1 1 1 0 1 1
 *     seed          0 0 1 0 0 0 0 0
 *     free + seed   1 1 0 0 0 1 1 1
 *     run           0 0 1 1 1 0 0 0 */
#define RUN(free, seed) ((free) & ~((free) + (seed)))

/* If a jump point lies ahead of `from` before any wall, appends `tag` plus the distance to it.
 * Returns the new end of the list. */
static inline uint32_t *scan_line(const rotated_bitmap *bitmap, position from, unsigned word_limit,
                                  uint32_t tag, uint32_t *end) {
    const uint64_t *word = word_at(bitmap, from), seed = UINT64_C(1) << bit_at(from);
    uint64_t run = RUN(*word, seed), stops = word[bitmap->height] & (run ^ seed);
    tag -= bit_at(from);
    for (unsigned seen = 1; __builtin_expect((run & (stops - 1) & ~stops) >= LAST_BIT, 0);) {
        if (seen++ == word_limit) {
            stops = LAST_BIT;
            break;
        }
        word = word_after(word, bitmap->height);
        tag += 64;
        run = RUN(*word, 1);
        stops = word[bitmap->height] & run;
    }
    *end = tag + (uint32_t)__builtin_ctzll(stops | LAST_BIT);
    return end + (stops != 0);
}

enum { VECTORS = GROUP / LANES };

/* A word for each line of a group. */
typedef union {
    words part[VECTORS];
    uint64_t line[GROUP];
} group_words;

/* Bit i stands for line i of a group. */
typedef unsigned line_set;

static inline words load_part(const uint64_t *first, size_t part) {
    return load_words(first + part * LANES);
}

static inline line_set with_last_bit(words all) {
#if defined(__AVX512F__)
    return _mm512_movepi64_mask((__m512i)all);
#elif defined(__AVX2__)
    return (line_set)_mm256_movemask_pd((__m256d)all);
#elif defined(__SSE2__)
    return (line_set)_mm_movemask_pd((__m128d)all);
#else
    return (line_set)(all[0] >> 63 | all[1] >> 63 << 1);
#endif
}

static inline line_set nonzero(words all) {
#ifdef __AVX512F__
    return _mm512_test_epi64_mask((__m512i)all, (__m512i)all);
#else
    return with_last_bit(all | -all);
#endif
}

/* For each of the lines, appends `tag` plus the line's own tag plus the number of its first stop.
 */
SPECIALISED uint32_t *append_stops(const group_words *stops, line_set lines,
                                   const uint32_t tags[GROUP], uint32_t tag, uint32_t *end) {
#ifdef __AVX512F__
    const words before = ~stops->part[0] & (stops->part[0] - 1);
    __v8su found;
    memcpy(&found, tags, sizeof found);
    found += tag + (__v8su)_mm512_cvtepi64_epi32(_mm512_popcnt_epi64((__m512i)before));
    _mm256_storeu_epi32(end, _mm256_maskz_compress_epi32((__mmask8)lines, (__m256i)found));
    return end + __builtin_popcount(lines);
#elif defined(__AVX2__)
    /* A lone bit's number is its exponent as a float, plus 32 if it lies in a word's upper half. */
    const __m256 first = (__m256)(stops->part[0] & -stops->part[0]);
    const __m256 second = (__m256)(stops->part[1] & -stops->part[1]);
    const __v8su lower = (__v8su)_mm256_shuffle_ps(first, second, 0x88);
    const __v8su upper = (__v8su)_mm256_shuffle_ps(first, second, 0xDD);
    const __v8su exponents = (__v8su)_mm256_cvtepi32_ps((__m256i)(lower | upper)) << 1 >> 24;
    const __v8su numbers = exponents - 127 + ((__v8su)(lower == 0) & 32);
    __v8su found, order;
    memcpy(&found, tags, sizeof found);
    memcpy(&order, mb_move_lists[lines], sizeof order);
    found += tag + (__v8su)_mm256_permute4x64_epi64((__m256i)numbers, 0xD8);
    _mm256_storeu_si256((__m256i *)end,
                        _mm256_permutevar8x32_epi32((__m256i)found, (__m256i)order));
    return end + __builtin_popcount(lines);
#else
    for (; lines; lines &= lines - 1) {
        const int line = __builtin_ctz(lines);
        *end++ = tag + tags[line] + (uint32_t)__builtin_ctzll(stops->line[line]);
    }
    return end;
#endif
}

/* A scan of GROUP lines that has read its first words. */
typedef struct {
    const uint64_t *word;
    size_t height;
    unsigned bit;
    group_words seeds, runs;
} group_scan;

/* Line i starts where `seeds[i]` says, counting from `first`, which lies on line 0. */
SPECIALISED group_scan begin_group(const rotated_bitmap *bitmap, position first,
                                   const uint64_t seeds[GROUP]) {
    group_scan scan = {
        .word = word_at(bitmap, first), .height = bitmap->height, .bit = bit_at(first)};
    for (size_t i = 0; i < VECTORS; i++) {
        scan.seeds.part[i] = load_part(seeds, i) << scan.bit;
        scan.runs.part[i] = RUN(load_part(scan.word, i), scan.seeds.part[i]);
    }
    return scan;
}

/* The lines that are free from their start to `distance` cells ahead of it. */
SPECIALISED line_set free_for(const group_scan *scan, unsigned distance) {
    line_set lines = 0;
    for (size_t i = 0; i < VECTORS; i++)
        lines |= nonzero(scan->runs.part[i] & scan->seeds.part[i] << distance) << i * LANES;
    return lines;
}

/* The lines whose start has a free cell to the right. */
SPECIALISED line_set free_to_the_right(const group_scan *scan) {
    line_set lines = 0;
    for (size_t i = 0; i < VECTORS; i++)
        lines |= nonzero(load_part(scan->word + 1, i) & scan->seeds.part[i]) << i * LANES;
    return lines;
}

/* The lines from whose start a diagonal may cut a corner on one `side`: -1 is left and 1 right. */
SPECIALISED line_set beside_a_corner(const group_scan *scan, ptrdiff_t side, mb_corners corners) {
    line_set lines = 0;
    for (size_t i = 0; i < VECTORS; i++) {
        const words beside = load_part(scan->word + side, i);
        const words open_ahead =
            beside & (scan->runs.part[i] | -(uint64_t)(corners == MB_CORNERS_SQUEEZE));
        lines |= nonzero(~beside & open_ahead >> 1 & scan->seeds.part[i]) << i * LANES;
    }
    return lines;
}

/* Appends, for each of the lines that meets a jump point before any wall, `tag` plus the line's own
 * tag plus the distance from `first`. The list needs room for GROUP more. */
SPECIALISED uint32_t *finish_group(group_scan *scan, line_set lines, unsigned word_limit,
                                   const uint32_t tags[GROUP], uint32_t tag, uint32_t *end) {
    tag -= scan->bit;
    for (unsigned seen = 1;; seen++, tag += 64) {
        group_words stops;
        line_set stopped = 0, running = 0;
        for (size_t i = 0; i < VECTORS; i++) {
            const words turns =
                load_part(scan->word + scan->height, i) | (seen == word_limit ? LAST_BIT : 0);
            stops.part[i] = turns & scan->runs.part[i] & ~scan->seeds.part[i];
            stopped |= nonzero(stops.part[i]) << i * LANES;
            running |= with_last_bit(scan->runs.part[i]) << i * LANES;
        }
        end = append_stops(&stops, lines & stopped, tags, tag, end);
        lines &= running & ~stopped;
        if (!lines)
            return end;
        scan->word = word_after(scan->word, scan->height);
        for (size_t i = 0; i < VECTORS; i++) {
            scan->seeds.part[i] = (words){0};
            scan->runs.part[i] = RUN(load_part(scan->word, i), 1);
        }
    }
}
