/* The families' random numbers: SplitMix64, in integers alone, so that every machine agrees. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} mb_chance;

static inline uint64_t mb_random_word(mb_chance *chance) {
    uint64_t word = chance->state += UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

/* Scrambles the seed, or evenly spaced seeds could give shifted copies of one sequence. */
static inline mb_chance mb_chance_from(uint64_t seed) {
    return (mb_chance){mb_random_word(&(mb_chance){seed})};
}

/* From 0 to bound - 1: the top 32 bits of the 96-bit product. */
static inline uint32_t mb_random_below(mb_chance *chance, uint32_t bound) {
    const uint64_t word = mb_random_word(chance);
    return (uint32_t)(((word >> 32) * bound + ((word & UINT32_MAX) * bound >> 32)) >> 32);
}
