/* How a counter hands a GMP integer to the registry's caller. */
#pragma once

#include <mazebench/count.h>

/* The answer lasts as long as `count` is left alone. */
static inline void answer_with_count(mb_answer *answer, const mpz_t count) {
    answer->limbs = mpz_limbs_read(count);
    answer->limb_count = mpz_size(count);
}
