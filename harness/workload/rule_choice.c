#include "workload/rule_choice.h"

#include "system/failure.h"
#include "system/memory.h"
#include "text/values.h"

#include <stdio.h>
#include <string.h>

static bool parse_moves(const char *text, int *moves) {
    const bool is_any = text && strcasecmp(text, "any") == 0;
    if (text && !is_any && strcmp(text, "4") != 0 && strcmp(text, "8") != 0)
        return failure("--moves must be 4, 8 or any, not '%s'", text);
    *moves = !text ? *moves : is_any ? MB_ANY_ANGLE : *text - '0';
    return true;
}

static bool parse_corners(const char *text, mb_corners *corners) {
    for (mb_corners each = MB_CORNERS_NEVER; text && corner_names[each]; each++)
        if (strcasecmp(text, corner_names[each]) == 0) {
            *corners = each;
            return true;
        }
    return !text || failure("--corners must be never, cut or squeeze, not '%s'", text);
}

/* More decimals than a rule keeps would silently be another length. */
static bool parse_diagonal(const char *text, mb_diagonal *diagonal) {
    double length = diagonal_length(*diagonal);
    if (text && strcasecmp(text, "sqrt2") == 0)
        length = MB_SQRT2;
    else if (!parse_real("--diagonal", text, 1, 2, &length))
        return false;
    *diagonal = diagonal_of(length);
    return diagonal_length(*diagonal) == length ||
           failure(
               "--diagonal has at most 6 decimals, not '%s'; for the square root of 2, give sqrt2",
               text);
}

bool parse_rule(rule_texts given, movement_rule *rule) {
    if (!parse_moves(given.moves, &rule->moves) || !parse_corners(given.corners, &rule->corners) ||
        !parse_diagonal(given.diagonal, &rule->diagonal))
        return false;
    if (!given.corners && !given.diagonal)
        return true;
    if (given.moves && !has_diagonals(*rule))
        return failure(
            "--corners and --diagonal are for 8 moves; give --moves 8, or leave them out");
    rule->moves = 8;
    return true;
}

rule_texts override_rule(rule_texts earlier, rule_texts later) {
    if (later.moves && strcmp(later.moves, "8") != 0)
        return later;
    return (rule_texts){later.moves || later.corners || later.diagonal ? later.moves
                                                                       : earlier.moves,
                        later.corners ? later.corners : earlier.corners,
                        later.diagonal ? later.diagonal : earlier.diagonal};
}

static size_t count_takers(const mb_algorithm *const *algorithms, size_t count,
                           movement_rule rule) {
    size_t takers = 0;
    for (size_t i = 0; i < count; i++)
        takers += takes_rule(algorithms[i], rule);
    return takers;
}

/* Tries each algorithm's own rule for each kind of moves, with the given parts laid over it. */
bool settle_rule(rule_texts given, int usual, const mb_algorithm *const *algorithms, size_t count,
                 movement_rule *rule) {
    *rule = (movement_rule){.moves = usual};
    if (!parse_rule(given, rule))
        return false;
    const int moves[] = {usual, 4, 8, MB_ANY_ANGLE};
    const mb_algorithm *decider = NULL;
    for (size_t i = 0; i < COUNT_OF(moves) * count; i++) {
        movement_rule offered = own_rule(algorithms[i % count], moves[i / count]);
        parse_rule(given, &offered);
        offered = has_diagonals(offered) ? offered : (movement_rule){.moves = offered.moves};
        if (count_takers(algorithms, count, offered) > count_takers(algorithms, count, *rule)) {
            const mb_algorithm *const *gained = algorithms;
            while (takes_rule(*gained, *rule) || !takes_rule(*gained, offered))
                gained++;
            decider = *gained;
            *rule = offered;
        }
    }
    if (decider)
        fprintf(stderr, "mazebench: using %s, as %s takes\n", rule_options(*rule), decider->name);
    return true;
}
