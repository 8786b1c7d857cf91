/* The record of a planned sweep. */
#pragma once

#include "plan/plan.h"

#include <jansson.h>

/* A count of 0 is a whole run. */
typedef struct {
    uint64_t index, count;
} shard_choice;

/* NULL on failure. The caller drops the reference. */
json_t *describe_sweep(const sweep_plan *plan, shard_choice shard);
