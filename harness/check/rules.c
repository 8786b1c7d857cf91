#include "check/rules.h"

#include "system/memory.h"

const movement_rule *rules_of(const mb_algorithm *algorithm) {
    static const int all_moves[] = {4, 8, MB_ANY_ANGLE};
    movement_rule *rules = NULL;
    size_t count = 0;
    for (const int *moves = all_moves; moves < all_moves + COUNT_OF(all_moves); moves++)
        if (takes_moves(algorithm, *moves))
            APPEND_KEPT(rules, count, own_rule(algorithm, *moves));

    /* At 1 and at 2, many different paths tie. */
    const movement_rule own = own_rule(algorithm, 8);
    const mb_diagonal diagonals[] = {own.diagonal, {1, 1}, {141, 100}, {2, 1}};
    for (size_t i = 0; i < (algorithm->traits & MB_ANY_DIAGONAL ? COUNT_OF(diagonals) : 1); i++)
        for (mb_corners corners = MB_CORNERS_NEVER; corners <= MB_CORNERS_SQUEEZE; corners++) {
            const movement_rule rule = {8, corners, diagonals[i]};
            if (takes_rule(algorithm, rule) && !is_same_rule(rule, own))
                APPEND_KEPT(rules, count, rule);
        }
    APPEND_KEPT(rules, count, (movement_rule){0});
    return rules;
}

/* The solver runs as ever; only what it is held to changes. */
static bool passes_under(const checker *tester, query_set failing, movement_rule rule,
                         double seconds) {
    mb_algorithm claim = *tester->tested.algorithm;
    claim.corner_rules = 1U << rule.corners;
    claim.diagonal = rule.diagonal;
    claim.traits &= ~(unsigned)MB_ANY_DIAGONAL;
    checker trial = {
        .tested = tester->tested, .timeout = tester->timeout, .most_queries = tester->most_queries};
    trial.tested.algorithm = &claim;
    failing.rule = rule;
    const exercise_plan plan = {.choice = {.seed = 1, .asked = {claim.kind, rule}},
                                .seconds = seconds,
                                .dropped_ends = 1U << ENDS_BLOCKED | 1U << ENDS_EQUAL};
    exercise_outcome outcome = {.result = check_queries(&trial, &failing)};
    if (outcome.result.status == RAN_OK)
        run_exercises(&trial, &plan, &outcome);
    clear_query_set(&outcome.failing);
    close_checker(&trial);
    return outcome.result.status == RAN_OK;
}

static const char *declaration_of(movement_rule rule, solver_origin origin) {
    static const char *const constants[] = {"MB_CORNERS_NEVER", "MB_CORNERS_CUT",
                                            "MB_CORNERS_SQUEEZE"};
    const mb_diagonal diagonal = rule.diagonal;
    if (origin == ORIGIN_EXTERNAL)
        return format_text(
            "corners-%s%s", corner_names[rule.corners],
            diagonal.denominator ? format_text(" diagonal=%.7g", diagonal_length(diagonal)) : "");
    return format_text(".corner_rules = 1 << %s, .diagonal = {%u, %u}", constants[rule.corners],
                       diagonal.numerator, diagonal.denominator);
}

void suggest_rule(const checker *tester, const query_set *failing, double seconds) {
    const solver *tested = &tester->tested;
    const double lengths[] = {
        diagonal_length(failing->rule.diagonal), MB_SQRT2, 1, 1.4, 1.41, 1.414, 1.4142, 1.5, 2};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        for (mb_corners corners = MB_CORNERS_NEVER; corners <= MB_CORNERS_SQUEEZE; corners++) {
            const movement_rule rule = {8, corners, diagonal_of(lengths[i])};
            if ((i > 0 && lengths[i] == *lengths) || takes_rule(tested->algorithm, rule) ||
                !passes_under(tester, *failing, rule, seconds))
                continue;
            printf("hint     %s passes a sample of the cases with %s\n  If that is its rule, "
                   "declare it: %s\n",
                   tested->algorithm->name, rule_options(rule),
                   declaration_of(rule, tested->origin));
            return;
        }
}
