/* The movement rules that `check` tries a solver under. */
#pragma once

#include "check/run_exercises.h"

/* Each kind of moves and each corner rule that the algorithm takes, with some lengths of a diagonal
 * if it takes any. The list ends with a zeroed rule. */
const movement_rule *rules_of(const mb_algorithm *algorithm);

/* Whether it differs from the algorithm's own rule for these moves. A sample is then enough. */
static inline bool is_variant(const mb_algorithm *algorithm, movement_rule rule) {
    return !is_same_rule(rule, own_rule(algorithm, rule.moves));
}

/* For a solver that is wrong on `failing`. If it passes that and a sample of the exercises under a
 * rule that it does not claim, this prints a hint to declare that rule. */
void suggest_rule(const checker *tester, const query_set *failing, double seconds);
