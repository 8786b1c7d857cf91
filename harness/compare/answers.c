#include "compare/answers.h"

#include "check/run_exercises.h"
#include "judge/judge.h"
#include "system/failure.h"
#include "system/memory.h"
#include "validate/stated.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* The time for check's exercises: in all, and the bounds for one algorithm with one rule. */
#define TOTAL_SECONDS 4.0
#define LEAST_SECONDS 0.1
#define MOST_SECONDS 1.0
#define MOST_COMMAND_SECONDS 2.0

enum { CHECKED_MAPS = 4, FEWEST_QUERIES = 4, MOST_QUERIES = 64, CHECKED_CELLS = 1 << 20 };

void blame_side(compared_case *judged, side culprit, const char *fault_text) {
    judged->failed |= culprit == NEW ? NEW_FAILED : OLD_FAILED;
    if (culprit == NEW)
        rule_on(judged, CASE_BROKEN, "%s", fault_text);
    else if (judged->verdict != CASE_BROKEN)
        rule_on(judged, CASE_NEW, "the old build %s", fault_text);
}

typedef struct {
    worker_state result;
    double expanded;
} side_answers;

static side_answers ask(const solver *entry, const query_set *set, double timeout) {
    checker tester = {.tested = *entry, .timeout = timeout, .most_queries = set->count};
    side_answers given = {check_queries(&tester, set), 0};
    for (size_t i = 0; given.result.status == RAN_OK && i < set->count; i++)
        given.expanded += (double)checked_answer(&tester, i)->expanded;
    close_checker(&tester);
    return given;
}

/* The same every time, so that the cells expanded can be compared exactly. */
static query_set choose_queries(const paired_case *of) {
    const query_set *all = &of->queries;
    const size_t maps = preprocesses(of->entry) ? 1 : MIN(all->map_count, CHECKED_MAPS);
    const size_t wanted =
        MIN(MAX(CHECKED_CELLS / cell_count(all->maps), FEWEST_QUERIES), MOST_QUERIES);
    query_set few = {.rule = all->rule};
    for (size_t first = 0; few.map_count < maps; first = end_of_map(all, first))
        add_even_choice(&few, all, first, wanted / maps);
    return few;
}

static void compare_cells(double before, double after, compared_case *judged) {
    judged->old_expanded = before;
    judged->new_expanded = after;
    if (before != after)
        rule_on(judged, judged->verdict, "%.0f cells expanded, was %.0f", after, before);
}

static void check_workload(const build *builds, const paired_case *of, double timeout,
                           compared_case *judged) {
    const solver *older = solver_for_case(&builds[OLD], of);
    query_set few = choose_queries(of);
    const side_answers after = ask(of->entry, &few, timeout),
                       before = older ? ask(older, &few, timeout) : (side_answers){0};
    clear_query_set(&few);
    if (after.result.status == RAN_SKIPPED && (!older || before.result.status != RAN_OK)) {
        rule_on(judged, CASE_SKIPPED, "%s", after.result.cause.text);
        return;
    }
    if (after.result.status != RAN_OK)
        blame_side(judged, NEW, after.result.cause.text);
    if (before.result.status != RAN_OK)
        blame_side(judged, OLD, before.result.cause.text);
    if (judged->verdict == CASE_UNDECIDED)
        compare_cells(before.expanded, after.expanded, judged);
}

static bool shares_exercises(const paired_case *one, const paired_case *other) {
    return one->entry == other->entry && is_same_rule(one->queries.rule, other->queries.rule);
}

/* The old build gets a failing exercise too, only to tell a new fault from one that was there. */
static void put_exercises(const build *builds, const paired_cases *cases, const paired_case *of,
                          double timeout, double seconds, comparison *result) {
    checker tester = {
        .tested = *of->entry, .timeout = timeout, .most_queries = MOST_EXERCISE_QUERIES};
    const exercise_plan plan = {
        .choice = {.seed = 1, .asked = {of->entry->algorithm->kind, of->queries.rule}},
        .seconds = seconds};
    exercise_outcome outcome;
    run_exercises(&tester, &plan, &outcome);
    close_checker(&tester);
    if (outcome.result.status == RAN_OK)
        return;
    const solver *older = solver_for_case(
        &builds[OLD], &(paired_case){.entry = of->entry, .queries = outcome.failing});
    const side_answers before = older ? ask(older, &outcome.failing, timeout) : (side_answers){0};
    const char *text =
        format_text("%s, on a %dx%d grid of 'mazebench check'", outcome.result.cause.text,
                    outcome.failing.maps->rows, outcome.failing.maps->cols);
    for (size_t i = 0; i < cases->count; i++)
        if (shares_exercises(&cases->each[i], of)) {
            blame_side(&result->cases[i], NEW, text);
            if (before.result.status != RAN_OK)
                blame_side(&result->cases[i], OLD, before.result.cause.text);
        }
    clear_query_set(&outcome.failing);
}

static bool is_first_of_its_rule(const paired_cases *cases, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (shares_exercises(&cases->each[i], &cases->each[index]))
            return false;
    return true;
}

static double seconds_each(const paired_cases *cases) {
    size_t count = 0;
    for (size_t i = 0; i < cases->count; i++)
        count += is_first_of_its_rule(cases, i);
    const double most = is_program(cases->each->entry) ? MOST_COMMAND_SECONDS : MOST_SECONDS;
    return fmin(fmax(TOTAL_SECONDS / (double)count, LEAST_SECONDS), most);
}

/* Once for each scenario and rule, with a search that is quick enough for all its queries. A file
 * that is at odds says nothing about the builds. */
static void check_stated_lengths(const paired_cases *cases, const paired_case *of) {
    for (const paired_case *earlier = cases->each; earlier < of; earlier++)
        if (earlier->stating && strcmp(earlier->workload, of->workload) == 0 &&
            is_same_rule(earlier->queries.rule, of->queries.rule))
            return;
    judge referee = {.most_queries = of->queries.count};
    begin_judging(&referee, &of->queries);
    const answer_summary *shortest = oracle_answers(
        &referee, mb_find_algorithm(is_any_angle(of->queries.rule) ? "visibility" : "jps"));
    const char *remark =
        shortest ? remark_on_lengths(of->stating, shortest).text : failure_message();
    if (*remark)
        fprintf(stderr, "mazebench: %s: %s\n", of->workload, remark);
    close_judge(&referee);
}

void check_answers(const build *builds, const paired_cases *cases, double timeout, double seconds,
                   comparison *result) {
    if (isnan(seconds) && cases->count)
        seconds = seconds_each(cases);
    for (size_t i = 0; i < cases->count; i++) {
        const paired_case *each = &cases->each[i];
        compared_case *judged = &result->cases[i];
        if (each->stating)
            check_stated_lengths(cases, each);
        if (is_first_of_its_rule(cases, i))
            put_exercises(builds, cases, each, timeout, seconds, result);
        if (judged->verdict == CASE_BROKEN)
            continue;
        if (!each->times_preparation) {
            check_workload(builds, each, timeout, judged);
        } else if (judged[-1].verdict != CASE_UNDECIDED && judged[-1].note) { /* on the same maps */
            rule_on(judged, judged[-1].verdict, "%s", judged[-1].note);
            judged->failed = judged[-1].failed;
        }
    }
}
