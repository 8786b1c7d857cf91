/* A movement rule: which moves a path may make, and what they cost. Every command takes, shows and
 * compares rules through these functions. */
#pragma once

#include <mazebench/plugin.h>

typedef struct {
    int moves; /* 4 or 8; 0 in a rule that has not been chosen */
} movement_rule;

#define FOUR_MOVES ((movement_rule){4})
#define EIGHT_MOVES ((movement_rule){8})

/* The rules that a command goes through if none is chosen. The last is followed by a zeroed one. */
extern const movement_rule usual_rules[];

static inline bool is_chosen_rule(movement_rule rule) {
    return rule.moves != 0;
}

static inline bool is_same_rule(movement_rule one, movement_rule other) {
    return one.moves == other.moves;
}

/* Whether a rule is the chosen one, or none is chosen. */
static inline bool is_wanted_rule(movement_rule rule, movement_rule chosen) {
    return !is_chosen_rule(chosen) || is_same_rule(rule, chosen);
}

static inline bool has_diagonals(movement_rule rule) {
    return rule.moves == 8;
}

bool takes_rule(const mb_algorithm *algorithm, movement_rule rule);

/* The same, with a failure that gives a way out. */
bool require_rule(const mb_algorithm *algorithm, movement_rule rule);

/* Reads the value of --moves; NULL leaves the rule as it is. */
bool parse_moves(const char *text, movement_rule *rule);

const char *rule_name(movement_rule rule);    /* "8 moves" */
const char *rule_options(movement_rule rule); /* "--moves 8" */
const char *rule_suffix(movement_rule rule);  /* after an algorithm's name: "/8", or "" */
