/* Counts of paths, and what they and the searches must say of each other. */
#pragma once

#include "validate/kinds.h"

#include <gmp.h>

/* The answer's count, which lasts as long as `view` and the answer do. */
mpz_srcptr count_of(const mb_answer *answer, mpz_t view);

/* The digits, or past 100 of them, "N digits (R mod P)". */
void write_count(const mpz_t count, char *text, size_t size);
