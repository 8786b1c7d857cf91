/* Distance fields: every cell's cost to the nearest goal. */
#pragma once

#include "validate/kinds.h"

extern const problem_kind field_kind;
