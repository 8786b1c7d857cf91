/* Makes a failing exercise as small as it can be. */
#pragma once

#include "check/checker.h"
#include "check/steps.h"

typedef struct {
    query_set failing;
    worker_state
        result; /* its step is the one at fault; later ones keep other maps' states alive */
} counterexample;

static inline ends_sort ends_at_fault(const query_set *set, const worker_state *result) {
    return result->is_preparing ? ENDS_ORDINARY : ends_of(set, result->step);
}

/* Equal for two faults that differ only in their numbers, at the same sort of ends. */
uint64_t fault_signature(const counterexample *found);

/* Checks a set in a new process. */
worker_state check_alone(checker *tester, const query_set *set);

/* Replaces `found` with the smallest part of it that fails in the same way in a new process. False,
 * with `found` as it was, if not even the whole does. */
bool shrink_exercise(checker *tester, counterexample *found);
