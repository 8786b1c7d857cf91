/* A quick part of `mazebench check`, which is the same on every machine. */
#pragma once

#include "check/checker.h"

/* Puts up to `most` exercises of each stage, taken evenly, and returns the first fault. */
worker_state put_some_exercises(solver tested, movement_rule rule, size_t most);

/* Puts the first `count` exercises of the stage of this name. */
worker_state put_stage(solver tested, movement_rule rule, const char *name, size_t count);
