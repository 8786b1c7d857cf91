/* Paths: which moves are legal, and what they cost. */
#pragma once

#include "validate/kinds.h"

const mb_algorithm *shortest_path_oracle(const query_set *set);
const mb_algorithm *terrain_oracle(void);
