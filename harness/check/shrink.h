/* Makes a failing exercise as small as it can be. */
#pragma once

#include "check/checker.h"
#include "check/steps.h"

typedef struct {
    query_set failing;
    /* Its step is the one at fault. Later steps may be needed to keep other maps' states alive. */
    worker_state result;
} counterexample;

ends_sort ends_at_fault(const checker *tester, const counterexample *found);

/* Equal for two faults that differ only in their numbers, at the same sort of ends. */
uint64_t fault_signature(const checker *tester, const counterexample *found);

/* Checks `tried->failing` in a new process, and fills in the result. True if that is a fault with
 * this signature. */
bool shows_fault(checker *tester, counterexample *tried, uint64_t signature);

/* Replaces `found` with the smallest part of it that fails in the same way in a new process. False,
 * with `found` as it was, if not even the whole does. */
bool shrink_exercise(checker *tester, counterexample *found);
