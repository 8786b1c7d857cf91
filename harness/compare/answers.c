#include "compare/answers.h"

#include "check/run_exercises.h"
#include "compare/leaks.h"
#include "system/memory.h"

#include <math.h>
#include <sys/param.h>

/* The time for check's exercises: in all, and the bounds for one algorithm with one rule. */
#define TOTAL_SECONDS 4.0
#define LEAST_SECONDS 0.1
#define MOST_SECONDS 1.0
#define MOST_PROGRAM_SECONDS 2.0

enum { CHECKED_MAPS = 4, FEWEST_QUERIES = 4, MOST_QUERIES = 64, CHECKED_CELLS = 1 << 20 };

typedef struct {
    worker_state ending;
    double expanded;
    bool times_itself;
} side_answers;

/* Where there is no solver, nothing goes wrong. */
static side_answers ask(const solver *entry, const query_set *set, double timeout) {
    if (!entry)
        return (side_answers){0};
    checker tester = {.tested = *entry, .timeout = timeout, .most_queries = set->count};
    side_answers given = {.ending = check_queries(&tester, set)};
    for (size_t i = 0; given.ending.status == RAN_OK && i < set->count; i++)
        given.expanded += (double)checked_answer(&tester, i)->expanded;
    given.times_itself = tester.levels[mb_default_isa()].output->facts.times_itself;
    close_checker(&tester);
    return given;
}

static void blame_if_wrong(compared_case *judged, side asked, const worker_state *ending) {
    if (ending->status != RAN_OK)
        blame_side(judged, asked, ending->cause.text);
}

/* The same every time, so that the cells expanded can be compared exactly. */
static query_set choose_queries(const paired_case *of) {
    const query_set *all = &of->queries;
    const size_t maps = preprocesses(of->newer) ? 1 : MIN(all->map_count, CHECKED_MAPS);
    const size_t wanted =
        MIN(MAX(CHECKED_CELLS / cell_count(all->maps), FEWEST_QUERIES), MOST_QUERIES);
    query_set few = {.rule = all->rule};
    for (size_t first = 0; few.map_count < maps; first = end_of_map(all, first))
        add_even_choice(&few, all, first, wanted / maps);
    return few;
}

static void check_workload(paired_case *of, double timeout) {
    compared_case *judged = &of->judged;
    const solver *older = older_for(of, &of->queries);
    query_set few = choose_queries(of);
    const side_answers after = ask(of->newer, &few, timeout), before = ask(older, &few, timeout);
    clear_query_set(&few);
    of->is_self_timed = after.times_itself && before.times_itself;
    if (after.ending.status == RAN_SKIPPED && (!older || before.ending.status != RAN_OK)) {
        rule_on(judged, CASE_SKIPPED, copy_text(after.ending.cause.text));
        return;
    }
    blame_if_wrong(judged, NEW, &after.ending);
    blame_if_wrong(judged, OLD, &before.ending);
    if (judged->verdict == CASE_UNDECIDED)
        record_cells(judged, before.expanded, after.expanded);
}

/* A fault breaks all the cases from `first` to `end`. The old build gets the failing exercise too,
 * only to tell a new fault from one that was there. */
static bool passes_exercises(paired_case *first, const paired_case *end, double timeout,
                             double seconds) {
    checker tester = {
        .tested = *first->newer, .timeout = timeout, .most_queries = MOST_EXERCISE_QUERIES};
    const exercise_plan plan = {
        .choice = {.seed = 1, .asked = {first->newer->algorithm->kind, first->queries.rule}},
        .seconds = seconds};
    exercise_outcome outcome;
    run_exercises(&tester, &plan, &outcome);
    close_checker(&tester);
    if (outcome.result.status == RAN_OK)
        return true;
    query_set *failing = &outcome.failing;
    const side_answers before = ask(older_for(first, failing), failing, timeout);
    const char *cause =
        format_text("%s, on a %dx%d grid of 'mazebench check'", outcome.result.cause.text,
                    failing->maps->rows, failing->maps->cols);
    for (paired_case *each = first; each < end; each++) {
        blame_side(&each->judged, NEW, cause);
        blame_if_wrong(&each->judged, OLD, &before.ending);
    }
    clear_query_set(failing);
    return false;
}

/* Returns whether none is broken. Preparation is timed on the maps of the case before it, and so
 * shares that one's fault. */
static bool passes_workloads(paired_case *first, const paired_case *end, double timeout) {
    bool passes = true;
    for (paired_case *each = first; each < end; each++) {
        if (!each->times_preparation) {
            check_workload(each, timeout);
        } else if (each[-1].judged.verdict != CASE_UNDECIDED) {
            rule_on(&each->judged, each[-1].judged.verdict, each[-1].judged.note);
            each->judged.failed = each[-1].judged.failed;
        }
        passes &= each->judged.verdict != CASE_BROKEN;
    }
    return passes;
}

void check_answers(const paired_cases *cases, double timeout, double seconds, comparison *result) {
    for (paired_case *first = cases->each, *end = first; first < cases->each + cases->count;
         first = end) {
        while (end < cases->each + cases->count && end->newer == first->newer &&
               is_same_rule(end->queries.rule, first->queries.rule))
            end++;
        if (isnan(seconds))
            seconds = fmin(fmax(TOTAL_SECONDS / (double)cases->rule_count, LEAST_SECONDS),
                           is_program(first->newer) ? MOST_PROGRAM_SECONDS : MOST_SECONDS);
        if (passes_exercises(first, end, timeout, seconds) && passes_workloads(first, end, timeout))
            look_for_leak(first, end, timeout, result);
    }
}
