#include "workload/rule.h"

#include "system/failure.h"
#include "system/memory.h"

#include <math.h>

enum { MILLIONTHS = 1000000 };

const char *const corner_names[] = {"never", "cut", "squeeze", NULL};

mb_diagonal diagonal_of(double length) {
    if (isnan(length) || length == MB_SQRT2)
        return (mb_diagonal){0};
    mb_diagonal fraction = {(uint32_t)lround(length * MILLIONTHS), MILLIONTHS};
    for (uint32_t prime = 2; prime <= 5; prime += 3)
        while (fraction.numerator % prime == 0 && fraction.denominator % prime == 0)
            fraction = (mb_diagonal){fraction.numerator / prime, fraction.denominator / prime};
    return fraction;
}

bool takes_moves(const mb_algorithm *algorithm, int moves) {
    return algorithm->traits & (moves == MB_ANY_ANGLE ? MB_MOVES_ANY
                                : moves == 8          ? MB_MOVES_8
                                                      : MB_MOVES_4);
}

movement_rule own_rule(const mb_algorithm *algorithm, int moves) {
    movement_rule rule = {.moves = moves};
    if (has_diagonals(rule) && algorithm->corner_rules)
        rule.corners = (mb_corners)__builtin_ctz(algorithm->corner_rules);
    if (has_diagonals(rule) && !(algorithm->traits & MB_ANY_DIAGONAL))
        rule.diagonal = diagonal_of(diagonal_length(algorithm->diagonal));
    return rule;
}

bool takes_rule(const mb_algorithm *algorithm, movement_rule rule) {
    const movement_rule own = own_rule(algorithm, rule.moves);
    return takes_moves(algorithm, rule.moves) &&
           (rule.corners == own.corners || algorithm->corner_rules >> rule.corners & 1) &&
           (is_same_diagonal(rule.diagonal, own.diagonal) || algorithm->traits & MB_ANY_DIAGONAL);
}

bool require_rule(const mb_algorithm *algorithm, movement_rule rule) {
    const int moves = takes_moves(algorithm, rule.moves) ? rule.moves
                      : takes_moves(algorithm, 4)        ? 4
                      : takes_moves(algorithm, 8)        ? 8
                                                         : MB_ANY_ANGLE;
    return takes_rule(algorithm, rule) ||
           failure("%s does not take %s; choose another algorithm, or give %s%s", algorithm->name,
                   rule_name(rule), rule_options(own_rule(algorithm, moves)),
                   rule.corners || rule.diagonal.denominator ? " as the whole rule" : "");
}

/* The parts that differ from the default rule's, each after its own word. */
static const char *differences(movement_rule rule, const char *corners, const char *diagonal) {
    const char *text = "";
    if (rule.corners)
        append_text(&text, "%s%s", corners, corner_names[rule.corners]);
    if (rule.diagonal.denominator)
        append_text(&text, "%s%.7g", diagonal, diagonal_length(rule.diagonal));
    return text;
}

const char *moves_text(movement_rule rule) {
    return is_any_angle(rule) ? "any" : has_diagonals(rule) ? "8" : "4";
}

const char *rule_name(movement_rule rule) {
    const char *parts = differences(rule, ", corners ", ", diagonal ");
    return *parts                ? format_text("8 moves (%s)", parts + 2)
           : is_any_angle(rule)  ? "any-angle moves"
           : has_diagonals(rule) ? "8 moves"
                                 : "4 moves";
}

const char *rule_options(movement_rule rule) {
    return format_text("--moves %s%s", moves_text(rule),
                       differences(rule, " --corners ", " --diagonal "));
}

const char *rule_suffix(movement_rule rule) {
    return rule.moves == 4 ? ""
                           : format_text("/%s%s", moves_text(rule), differences(rule, "-", "-"));
}
