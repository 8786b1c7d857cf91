/* Counts paths modulo COUNT_PRIME with code of its own, to check the library's counters. */
#pragma once

#include <mazebench/mazebench.h>

/* The answer is one limb from 1 to COUNT_PRIME, or none if there is no path. */
const mb_algorithm *residue_counter(mb_kind kind);
