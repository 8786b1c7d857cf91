#include "check/check.h"

#include "check/counterexample.h"
#include "system/memory.h"
#include "text/units.h"
#include "validate/kinds.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum {
    HANG_SECONDS = 2,
    COMMAND_SLOWDOWN = 5, /* allowed for, since it may be interpreted */
    SLOW_SOLVER_SECONDS = 12
};

static double timeout_for(const check_request *asked, const solver *tested) {
    const size_t millions_of_cells =
        asked->given.maps ? cell_count(asked->given.maps) / 1000000 : 0;
    const double seconds = (double)(HANG_SECONDS + millions_of_cells);
    return asked->timeout > 0                  ? asked->timeout
           : tested->origin == ORIGIN_EXTERNAL ? COMMAND_SLOWDOWN * seconds
                                               : seconds;
}

static void check_given(checker *tester, const exercise_plan *plan, const query_set *given,
                        exercise_outcome *outcome) {
    query_set *set = &outcome->failing;
    set->rule = plan->choice.asked.rule;
    add_map(set, copy_map(given->maps));
    for (size_t i = 0; i < given->count; i++)
        add_query(set, given->steps[i].start, given->steps[i].goal);
    if (set->count == 0)
        add_assorted_queries(&plan->choice, set);
    if (!can_take(tester->tested.algorithm, set))
        return;
    outcome->mazes = 1;
    outcome->queries = 2 * set->count;
    outcome->result = check_alone(tester, set, true);
    set->count = outcome->result.step + 1;
}

static void show_printed(const checker *tester) {
    const char *printed = printed_by_solver(tester);
    fflush(stdout);
    if (*printed)
        fprintf(stderr, "%s last printed:\n%s%s", tester->tested.algorithm->name, printed,
                printed[strlen(printed) - 1] == '\n' ? "" : "\n");
}

static exit_status report_fault(checker *tester, const check_request *asked,
                                const exercise_plan *plan, exercise_outcome *outcome) {
    counterexample found = {outcome->failing, false, outcome->result};
    show_printed(tester);
    const bool fails_alone = shrink_exercise(tester, &found);
    outcome->failing = found.failing;
    printf("FAILED   %s, %s: %s\n", tester->tested.algorithm->name,
           rule_name(plan->choice.asked.rule), found.result.cause.text);
    if (!fails_alone && !asked->given.maps)
        present_lingering_fault(tester, &found, plan);
    else if (!present_counterexample(tester, &found, asked->folder))
        return EXIT_TROUBLE;
    return EXIT_NO;
}

static void report_pass(const checker *tester, movement_rule rule,
                        const exercise_outcome *outcome) {
    const char *name = tester->tested.algorithm->name;
    show_printed(tester);
    if (outcome->result.status == RAN_SKIPPED)
        printf("skipped  %s: it %s\n", name, outcome->result.cause.text);
    else if (outcome->queries == 0)
        printf("skipped  %s: it takes none of these mazes\n", name);
    else
        printf("ok       %s, %s: %" PRIu64 " queries on %" PRIu64 " maze%s\n", name,
               rule_name(rule), outcome->queries, outcome->mazes, plural_s(outcome->mazes));
    if (outcome->left_out)
        printf("  Left out, to suit its speed and limits (--thorough asks all): %s\n",
               outcome->left_out);
}

static exit_status check_under_rule(const check_request *asked, const solver *tested,
                                    movement_rule rule) {
    exercise_plan plan = asked->plan;
    plan.choice.asked = (problem){tested->algorithm->kind, rule};
    if (!plan.choice.thorough && (tested->origin == ORIGIN_EXTERNAL || preprocesses(tested)))
        plan.seconds = SLOW_SOLVER_SECONDS;
    checker tester = {.tested = *tested,
                      .timeout = timeout_for(asked, tested),
                      .most_queries = MAX(asked->given.count, MOST_EXERCISE_QUERIES)};
    exercise_outcome outcome = {0};
    exit_status status = EXIT_DONE;
    if (asked->given.maps)
        check_given(&tester, &plan, &asked->given, &outcome);
    else
        run_exercises(&tester, &plan, &outcome);
    if (outcome.result.status != RAN_OK && outcome.result.status != RAN_SKIPPED)
        status = report_fault(&tester, asked, &plan, &outcome);
    else
        report_pass(&tester, rule, &outcome);
    fflush(stdout);
    clear_query_set(&outcome.failing);
    close_checker(&tester);
    return status;
}

/* One counterexample for each solver is enough to go on with. */
exit_status check_solvers(const check_request *asked, const catalog *chosen) {
    const movement_rule chosen_rule = asked->plan.choice.asked.rule;
    bool any_checked = false, any_failed = false;
    for (const solver *entry = chosen->entries; entry < chosen->entries + chosen->count; entry++) {
        exit_status status = EXIT_DONE;
        for (const movement_rule *rule = usual_rules; status == EXIT_DONE && is_chosen_rule(*rule);
             rule++)
            if (takes_rule(entry->algorithm, *rule) && is_wanted_rule(*rule, chosen_rule)) {
                any_checked = true;
                status = check_under_rule(asked, entry, *rule);
            }
        if (status == EXIT_TROUBLE)
            return status;
        any_failed |= status == EXIT_NO;
    }
    if (!any_checked)
        return trouble("none of these algorithms takes %s; leave out --moves",
                       rule_name(chosen_rule));
    return any_failed ? EXIT_NO : EXIT_DONE;
}
