#include "check/check.h"

#include "check/counterexample.h"
#include "check/rules.h"
#include "system/memory.h"
#include "text/units.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum {
    HANG_SECONDS = 2,
    COMMAND_SLOWDOWN = 5, /* a --solver gets this many times as long, since it may be interpreted */
    SLOW_SOLVER_SECONDS = 20,
    SAMPLE_SECONDS = 1
};

static int slowdown_of(const solver *tested) {
    return tested->origin == ORIGIN_EXTERNAL ? COMMAND_SLOWDOWN : 1;
}

static double timeout_for(const check_request *asked, const solver *tested) {
    const query_set *given = asked->plan.choice.given;
    const size_t seconds = HANG_SECONDS + (given ? total_cells(given) / 1000000 : 0);
    return asked->timeout > 0 ? asked->timeout : slowdown_of(tested) * (double)seconds;
}

typedef struct {
    uint64_t signature;
    query_set failing;
} reported_fault;

/* One solver, under one rule after another. */
typedef struct {
    const check_request *asked;
    checker tester;
    exercise_plan plan;
    bool may_hint; /* that the solver has another rule than this */
    reported_fault *faults;
    size_t fault_count;
    exit_status status;
} solver_check;

static void show_printed(const checker *tester, const char *printed) {
    fflush(stdout);
    if (*printed)
        fprintf(stderr, "%s last printed:\n%s%s", tester->tested.algorithm->name, printed,
                printed[strlen(printed) - 1] == '\n' ? "" : "\n");
}

static bool may_go_on(const solver_check *self) {
    return self->status == EXIT_DONE || (self->status == EXIT_NO && !self->asked->stops_at_fault);
}

/* The latest report of this sort of fault: under this rule, or under another one with a
 * counterexample that fails under this one too. */
static const reported_fault *find_report(solver_check *self, uint64_t signature,
                                         movement_rule rule) {
    for (size_t i = self->fault_count; i-- > 0;) {
        const reported_fault *old = &self->faults[i];
        counterexample again = {.failing = old->failing};
        again.failing.rule = rule;
        if (old->signature == signature && (is_same_rule(old->failing.rule, rule) ||
                                            shows_fault(&self->tester, &again, signature)))
            return old;
    }
    return NULL;
}

static bool report_fault(void *context, counterexample *found) {
    static const char *const headings[] = {
        [ENDS_ORDINARY] = "", [ENDS_BLOCKED] = ", blocked ends", [ENDS_EQUAL] = ", equal ends"};
    solver_check *self = context;
    checker *tester = &self->tester;
    const movement_rule rule = found->failing.rule;
    const ends_sort ends = ends_at_fault(tester, found);
    const uint64_t signature = fault_signature(tester, found);
    const char *printed = format_text("%s", own_worker(tester)->process.printed);
    const reported_fault *old = find_report(self, signature, rule);
    if (old && is_same_rule(old->failing.rule, rule))
        return true;
    const bool recurs = !old && shrink_exercise(tester, found);
    if (!old)
        show_printed(tester, printed);
    printf("FAILED   %s, %s%s: %s\n", tester->tested.algorithm->name, rule_name(rule),
           headings[ends], found->result.cause.text);
    self->status = EXIT_NO;
    if (old)
        printf("  as with %s, above\n", rule_name(old->failing.rule));
    else if (!recurs && !self->plan.choice.given)
        present_lingering_fault(tester, found, &self->plan);
    else if (!present_counterexample(tester, found, self->asked->folder))
        self->status = EXIT_TROUBLE;
    fflush(stdout);
    APPEND_KEPT(self->faults, self->fault_count,
                (reported_fault){signature, copy_set(&found->failing)});
    if (may_go_on(self) && self->may_hint && ends == ENDS_ORDINARY &&
        found->result.status == RAN_WRONG)
        suggest_rule(tester, &found->failing, slowdown_of(&tester->tested) * SAMPLE_SECONDS);
    self->may_hint &= ends != ENDS_ORDINARY;
    return may_go_on(self);
}

static void report_pass(checker *tester, movement_rule rule, const exercise_outcome *outcome,
                        bool is_sample) {
    const char *name = tester->tested.algorithm->name;
    show_printed(tester, own_worker(tester)->process.printed);
    if (outcome->queries == 0)
        printf("skipped  %s: it %s\n", name,
               outcome->refusal ? outcome->refusal : "takes none of these mazes");
    else
        printf("%-8s %s, %s%s: %" PRIu64 " queries on %" PRIu64 " maze%s%s\n",
               outcome->failed_ends ? "passed" : "ok", name, rule_name(rule),
               outcome->failed_ends ? ", other ends" : "", outcome->queries, outcome->mazes,
               plural_s(outcome->mazes), is_sample ? ", as a sample" : "");
    if (outcome->left_out && !is_sample)
        printf("  Left out, to suit its speed and limits (--thorough asks all): %s\n",
               outcome->left_out);
}

static void check_under_rule(solver_check *self, const solver *tested, movement_rule rule) {
    const bool is_extra =
        !is_chosen_rule(self->asked->plan.choice.asked.rule) && is_variant(tested->algorithm, rule);
    const query_set *given = self->asked->plan.choice.given;
    self->plan = self->asked->plan;
    self->plan.choice.asked = (problem){tested->algorithm->kind, rule};
    self->plan.on_fault = report_fault;
    self->plan.context = self;
    if (!self->plan.choice.thorough &&
        (tested->origin == ORIGIN_EXTERNAL || preprocesses(tested) || is_any_angle(rule)))
        self->plan.seconds = SLOW_SOLVER_SECONDS;
    const bool is_sample = is_extra && !self->plan.choice.thorough;
    if (is_sample)
        self->plan.seconds = slowdown_of(tested) * SAMPLE_SECONDS;
    self->may_hint = has_diagonals(rule) && !is_extra && tested->origin != ORIGIN_BUILT_IN;
    self->tester =
        (checker){.tested = *tested,
                  .timeout = timeout_for(self->asked, tested),
                  .most_queries = MAX(given ? 2 * given->count : 0, MOST_EXERCISE_QUERIES)};
    exercise_outcome outcome;
    run_exercises(&self->tester, &self->plan, &outcome);
    if (may_go_on(self) && !(outcome.failed_ends & 1U << ENDS_ORDINARY) &&
        (!outcome.failed_ends || outcome.queries > 0))
        report_pass(&self->tester, rule, &outcome, is_sample && outcome.left_out);
    fflush(stdout);
    close_checker(&self->tester);
}

/* The solver's own rule fills in what the user has left open. */
static const movement_rule *rules_to_check(rule_texts given, movement_rule chosen,
                                           const mb_algorithm *algorithm) {
    if (!is_chosen_rule(chosen))
        return rules_of(algorithm);
    movement_rule *only = KEPT_ARRAY(2, sizeof *only);
    movement_rule rule = own_rule(algorithm, chosen.moves);
    if (parse_rule(given, &rule) && takes_rule(algorithm, rule))
        *only = rule;
    return only;
}

exit_status check_solvers(const check_request *asked, const catalog *chosen) {
    const movement_rule chosen_rule = asked->plan.choice.asked.rule;
    const query_set *given = asked->plan.choice.given;
    for (size_t i = 0; given && given->goal_count > 0 && i < chosen->count; i++)
        if (!is_field(chosen->entries[i].algorithm))
            return trouble("%s takes one goal; name only fields in --algorithms",
                           chosen->entries[i].algorithm->name);
    bool any_checked = false, any_failed = false;
    for (const solver *entry = chosen->entries; entry < chosen->entries + chosen->count; entry++) {
        solver_check self = {.asked = asked, .status = EXIT_DONE};
        for (const movement_rule *each = rules_to_check(asked->rule, chosen_rule, entry->algorithm);
             may_go_on(&self) && is_chosen_rule(*each); each++) {
            any_checked = true;
            check_under_rule(&self, entry, *each);
        }
        for (size_t i = 0; i < self.fault_count; i++)
            clear_query_set(&self.faults[i].failing);
        if (self.status == EXIT_TROUBLE)
            return self.status;
        any_failed |= self.status == EXIT_NO;
    }
    if (!any_checked)
        return trouble(
            "none of these algorithms takes %s; leave out --moves, --corners and --diagonal",
            rule_name(chosen_rule));
    return any_failed ? EXIT_NO : EXIT_DONE;
}
