/* Monotone paths across a region: the kernel of the Catalan and monotone counts. */
#pragma once

#include "count/options.h"
#include "count/paths/region.h"
#include "count/scratch.h"
#include "registry/isa.h"

/* Whether there is any path. Adds the number of cells that the origin reaches to `reached`. */
bool MB_PER_ISA(mb_monotone_exists)(const mb_region *region, uint64_t *reached);

mb_status MB_PER_ISA(mb_monotone_exact)(mpz_t count, const mb_region *region, bool two_threads,
                                        mb_scratch *scratch);

mb_status MB_PER_ISA(mb_monotone_modulo)(mpz_t count, const mb_region *region, uint64_t modulus,
                                         mb_scratch *scratch);
