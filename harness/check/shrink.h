/* Makes a failing exercise as small as it can be. */
#pragma once

#include "check/checker.h"

typedef struct {
    query_set failing;     /* one map; the last query is at fault */
    bool needs_two_states; /* the fault shows only when all is asked again of a second state */
    worker_state result;
} counterexample;

/* Checks one exercise in a new process. */
worker_state check_alone(checker *tester, const query_set *set, bool with_two_states);

/* Makes the exercise smaller for as long as it fails in the same way. False, with the exercise as it was,
 * if it does not fail in a process of its own. */
bool shrink_exercise(checker *tester, counterexample *found);
