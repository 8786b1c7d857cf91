#include "workload/rule.h"

#include "system/failure.h"
#include "system/memory.h"

#include <string.h>

const movement_rule usual_rules[] = {{4}, {8}, {0}};

bool takes_rule(const mb_algorithm *algorithm, movement_rule rule) {
    return algorithm->traits & (has_diagonals(rule) ? MB_MOVES_8 : MB_MOVES_4);
}

bool require_rule(const mb_algorithm *algorithm, movement_rule rule) {
    return takes_rule(algorithm, rule) ||
           failure("%s does not take %s; choose another algorithm, or give %s", algorithm->name,
                   rule_name(rule), rule_options(has_diagonals(rule) ? FOUR_MOVES : EIGHT_MOVES));
}

bool parse_moves(const char *text, movement_rule *rule) {
    if (text && strcmp(text, "4") != 0 && strcmp(text, "8") != 0)
        return failure("--moves must be 4 or 8, not '%s'", text);
    rule->moves = text ? *text - '0' : rule->moves;
    return true;
}

const char *rule_name(movement_rule rule) {
    return format_text("%d moves", rule.moves);
}

const char *rule_options(movement_rule rule) {
    return format_text("--moves %d", rule.moves);
}

const char *rule_suffix(movement_rule rule) {
    return has_diagonals(rule) ? "/8" : "";
}
