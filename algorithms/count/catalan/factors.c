/* C(n) = (2n)! / (n! (n + 1)!), and by Legendre's formula a prime p divides k! exactly
 * k/p + k/p^2 + ... times, each quotient rounded down. So C(n) is a product of prime powers, with
 * no long division. P. Goetgheluck does the same for binomials in "Computing binomial
 * coefficients", American Mathematical Monthly 94, 1987.
 *
 * The order of the factors is free, so each of the 8 residues modulo 30 that hold primes is sieved
 * by itself, a byte for every 30 numbers, in segments that fit the cache:
 *
 *     residue 7     7  37  67  97  127  157  187  217  247  277
 *     is_prime      1   1   1   1    1    1    0    0    0    1 */
#include "count/catalan/factors.h"

#include <mazebench/count.h>

#include <math.h>
#include <string.h>

enum {
    WHEEL = 30,
    SEGMENT = 32768,
    BATCH = 1024,
    MOST_ROOT = 44721,       /* of 2 * MB_MAX_CATALAN */
    MOST_SMALL_PRIMES = 4648 /* up to MOST_ROOT */
};
_Static_assert((MOST_ROOT + 1L) * (MOST_ROOT + 1L) > 2L * MB_MAX_CATALAN,
               "the tables are too small");

typedef struct {
    uint32_t n;
    uint32_t root; /* small primes go up to here; a larger one divides C(n) once at most */
    uint16_t small[MOST_SMALL_PRIMES];
    size_t small_count;
    mb_factor_sink *sink;
    void *context;
} sieve;

static void find_small_primes(sieve *primes) {
    bool composite[MOST_ROOT + 1];
    memset(composite, 0, primes->root + 1);
    primes->small_count = 0;
    for (uint32_t p = 2; p <= primes->root; p++) {
        if (composite[p])
            continue;
        primes->small[primes->small_count++] = (uint16_t)p;
        for (uint32_t multiple = p * p; multiple <= primes->root; multiple += p)
            composite[multiple] = true;
    }
}

static uint32_t prime_power_in(uint64_t n, uint32_t prime) {
    uint32_t factor = 1;
    int64_t exponent = 0;
    for (uint64_t power = prime; power <= 2 * n; power *= prime)
        exponent += (int64_t)(2 * n / power - n / power - (n + 1) / power);
    while (exponent-- > 0)
        factor *= prime;
    return factor;
}

/* Byte i stands for first + WHEEL * i. Clears those of the multiples of small primes. */
static void strike_multiples(const sieve *primes, uint8_t *is_prime, uint32_t first,
                             uint32_t count) {
    static const uint8_t inverses[WHEEL] = {
        [1] = 1, [7] = 13, [11] = 11, [13] = 7, [17] = 23, [19] = 19, [23] = 17, [29] = 29};
    const uint32_t last = first + WHEEL * (count - 1);
    memset(is_prime, 1, count);
    for (size_t k = 3; k < primes->small_count; k++) { /* past 2, 3 and 5 */
        const uint32_t p = primes->small[k];
        if (p * p > last)
            break;
        const uint32_t least = (first - 1) / p + 1, residue = first % WHEEL * inverses[p % WHEEL];
        const uint32_t cofactor = least + (residue + WHEEL - least % WHEEL) % WHEEL;
#pragma GCC unroll 4
        for (size_t i = (cofactor * p - first) / WHEEL; i < count; i += p)
            is_prime[i] = 0;
    }
}

/* A large prime divides binomial(2n, n) if 2n / p is odd, and n + 1 if it divides 2n + 2. In most
 * batches every prime has the same quotient, and then all are kept or none. */
static void emit_large(const sieve *primes, const uint8_t *is_prime, uint32_t first,
                       uint32_t count) {
    const uint32_t twice = 2 * primes->n;
    const uint32_t quotient = twice / (first + WHEEL * (count - 1));
    const bool all_alike = (twice + 2) / first == quotient;
    if (all_alike && quotient % 2 == 0)
        return;
    uint32_t batch[BATCH];
    size_t found = 0, kept = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        batch[found] = first + WHEEL * i;
        found += is_prime[i];
    }
    for (size_t i = 0; i < found && !all_alike; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a flag is 0 or 1 */
        const uint32_t p = batch[kept] = batch[i];
        kept += twice / p & (twice % p != p - 2);
    }
    primes->sink(primes->context, batch, all_alike ? found : kept);
}

static void sieve_residue(const sieve *primes, uint32_t residue) {
    const uint32_t last = 2 * primes->n;
    uint8_t is_prime[SEGMENT];
    for (uint32_t first = residue + (primes->root + WHEEL - residue) / WHEEL * WHEEL; first <= last;
         first += WHEEL * SEGMENT) {
        const uint32_t left = (last - first) / WHEEL + 1, count = left < SEGMENT ? left : SEGMENT;
        strike_multiples(primes, is_prime, first, count);
        for (uint32_t i = 0; i < count; i += BATCH)
            emit_large(primes, is_prime + i, first + WHEEL * i,
                       count - i < BATCH ? count - i : BATCH);
    }
}

void mb_catalan_factors(uint32_t n, int half, mb_factor_sink *sink, void *context) {
    static const uint8_t residues[2][4] = {{1, 7, 11, 13}, {17, 19, 23, 29}};
    sieve primes;
    primes.n = n;
    primes.root = (uint32_t)fmax(5, sqrt(2.0 * n));
    primes.sink = sink;
    primes.context = context;
    find_small_primes(&primes);
    for (size_t i = (size_t)half; i < primes.small_count; i += 2) {
        const uint32_t factor = prime_power_in(n, primes.small[i]);
        sink(context, &factor, factor > 1);
    }
    for (int i = 0; i < 4; i++)
        sieve_residue(&primes, residues[half][i]);
}
