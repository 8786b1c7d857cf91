/* A Catalan number as a product of prime powers, each at most 2n. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef void mb_factor_sink(void *context, const uint32_t *factors, size_t count);

/* Gives `sink` one of two disjoint halves of the factors of C(n), in batches and in no order. */
void mb_catalan_factors(uint32_t n, int half, mb_factor_sink *sink, void *context);
