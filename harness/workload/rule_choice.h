/* A movement rule as far as a user has chosen it. The solvers settle the rest. */
#pragma once

#include "workload/rule.h"

/* As typed; NULL where not given. */
typedef struct {
    const char *moves, *corners, *diagonal;
} rule_texts;

/* Reads the parts that are given into the rule, and leaves the others. Corners or a diagonal mean 8
 * moves. */
bool parse_rule(rule_texts given, movement_rule *rule);

/* The parts of `later`, and where it has none, those of `earlier` that still apply. */
rule_texts override_rule(rule_texts earlier, rule_texts later);

/* The given rule, completed so that as many of the algorithms take it as can: with the `usual`
 * moves and the default corners and diagonal where they do. It says on standard error when an
 * algorithm decided. */
bool settle_rule(rule_texts given, int usual, const mb_algorithm *const *algorithms, size_t count,
                 movement_rule *rule);
