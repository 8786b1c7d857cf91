/* The movement rules that `check` tries a solver under. */
#pragma once

#include "check/run_exercises.h"

typedef struct {
    movement_rule rule;
    bool is_variant; /* of an earlier rule with the same moves, so that a sample is enough */
} listed_rule;

/* Each kind of moves and each corner rule that the algorithm takes, with some lengths of a diagonal
 * if it takes any. The list ends with a zeroed rule. */
const listed_rule *rules_of(const mb_algorithm *algorithm);

/* For a solver that is wrong on `failing`. If it passes that and a sample of the exercises under a
 * rule that it does not claim, this prints a hint to declare that rule. */
void suggest_rule(const checker *tester, const query_set *failing, double seconds);
