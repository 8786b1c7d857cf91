/* Paths: which moves are legal, and what they cost. */
#pragma once

#include "validate/kinds.h"

extern const problem_kind search_kind, any_angle_kind;

const mb_algorithm *shortest_path_oracle(const query_set *set);
const mb_algorithm *terrain_oracle(void);
