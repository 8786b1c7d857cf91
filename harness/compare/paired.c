/* Both builds' answers are checked first. Then each round gives every open case one sample, from a
 * fresh process and the next code placement, so that a case's interval covers what changes from one
 * process or link to the next. Clear cases drop out and leave the time to the unclear ones. */
#include "compare/paired.h"

#include "compare/round.h"
#include "system/clock.h"
#include "system/failure.h"
#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With few placements, their effect on the time does not average out. */
enum { ENOUGH_PLACEMENTS = 16 };

/* Case i of the suite has test i here and case i in the comparison. */
typedef struct {
    build builds[SIDE_COUNT];
    paired_suite suite;
    sequential_test *tests;
    double *old_ns_totals;
    comparison *result;
} contest;

static size_t count_placements(const contest *held) {
    const size_t olds = held->builds[OLD].placement_count, news = held->builds[NEW].placement_count;
    return olds < news ? olds : news;
}

static bool check_names(const build *builds, suite_choice choice) {
    OWNED char *list = choice.algorithms ? format_text("%s", choice.algorithms) : NULL;
    for (char *rest = list, *name; (name = strsep(&rest, ","));)
        if (!find_entry(&builds[OLD], name) && !find_entry(&builds[NEW], name))
            return failure("neither build has an algorithm '%s'; 'mazebench list' shows the names",
                           name);
    for (size_t i = 0; i < builds[NEW].entry_count; i++)
        if (find_entry(&builds[OLD], builds[NEW].entries[i].name))
            return true;
    return failure("the builds are not comparable: algorithms are matched by name, and one has "
                   "'%s' where the other has '%s'",
                   builds[OLD].entries->name, builds[NEW].entries->name);
}

static void open_cases(contest *held) {
    held->tests = allocate(held->suite.count, sizeof *held->tests);
    held->old_ns_totals = allocate(held->suite.count, sizeof *held->old_ns_totals);
    for (size_t i = 0; i < held->suite.count; i++) {
        const paired_case *each = &held->suite.cases[i];
        held->tests[i] =
            start_test(case_threshold(each, held->result->threshold), held->suite.count);
        add_case(held->result, paired_case_name(each))->verdict =
            can_play(&held->builds[OLD], each) ? CASE_UNDECIDED : CASE_NEW;
    }
}

static void add_vanished(contest *held, suite_choice choice) {
    for (size_t i = 0; i < held->builds[OLD].entry_count; i++) {
        const build_entry *entry = &held->builds[OLD].entries[i];
        const build_entry *heir = find_entry(&held->builds[NEW], entry->name);
        const unsigned promises = entry->traits & (MB_MOVES_4 | MB_MOVES_8 | MB_OPTIMAL);
        if (is_chosen(choice, entry->name) &&
            (!heir || heir->kind != entry->kind || promises & ~heir->traits))
            rule_on(add_case(held->result, format_text("%s", entry->name)), CASE_BROKEN, "%s",
                    heir ? "no longer has its kind, its moves or shortest paths" : "vanished");
    }
}

static void record_duel(contest *held, size_t index, const double *query_ns, size_t rounds) {
    sequential_test *test = &held->tests[index];
    compared_case *judged = &held->result->cases[index];
    add_sample(test, log(query_ns[NEW] / query_ns[OLD]));
    held->old_ns_totals[index] += query_ns[OLD];
    const double old_ns = held->old_ns_totals[index] / (double)rounds;
    judged->verdict = test->verdict;
    judged->ratio = test->ratio;
    judged->old_ns = old_ns;
    judged->new_ns =
        (estimate){old_ns * test->ratio.value, old_ns * test->ratio.low, old_ns * test->ratio.high};
}

static void record_bout(contest *held, const round_plan *plan, const bout *ended) {
    const size_t index = (size_t)(ended->of - held->suite.cases);
    compared_case *judged = &held->result->cases[index];
    if (ended->has_failed && ended->culprit == NEW)
        rule_on(judged, CASE_BROKEN, "%s", ended->wrong.text);
    else if (ended->has_failed)
        rule_on(judged, CASE_NEW, "the old build %s", ended->wrong.text);
    else if (!plan->only_checks)
        record_duel(held, index, ended->query_ns, plan->number + 1);
}

static bool play_round(contest *held, const round_plan *plan) {
    OWNED bout *bouts = allocate(held->suite.count, sizeof *bouts);
    size_t count = 0;
    for (size_t i = 0; i < held->suite.count; i++)
        if (plan->only_checks ? !held->suite.cases[i].times_preparation
                              : held->result->cases[i].verdict == CASE_UNDECIDED)
            bouts[count++].of = &held->suite.cases[i];
    if (!run_round(plan, bouts, &count))
        return false;
    for (size_t i = 0; i < count; i++)
        record_bout(held, plan, &bouts[i]);
    return true;
}

static void explain_undecided(contest *held) {
    for (size_t i = 0; i < held->suite.count; i++)
        if (held->result->cases[i].verdict == CASE_UNDECIDED)
            rule_on(&held->result->cases[i], CASE_UNDECIDED, "%s",
                    held->tests[i].is_rerun ? "looked slower, but the rerun ran out of time"
                                            : "too noisy for the time allowed");
}

static char *describe_method(const contest *held, size_t rounds) {
    const size_t placements = count_placements(held);
    return format_text("Paired timing in %zu fresh processes, at %zu code placement%s. Slower "
                       "means surely over %+g%%, twice; passed means surely under %+g%%.",
                       rounds, placements, placements == 1 ? "" : "s",
                       100 * held->result->threshold, 200 * held->result->threshold);
}

static bool play(contest *held, const paired_settings *settings) {
    default_threshold(held->result, count_placements(held) >= ENOUGH_PLACEMENTS
                                        ? PLACED_THRESHOLD
                                        : UNPLACED_THRESHOLD);
    open_cases(held);
    add_vanished(held, settings->suite);
    if (held->result->count == 0)
        return failure("these algorithms need the family open at a square size; add one");
    round_plan plan = {.builds = held->builds,
                       .only_checks = true,
                       .timeout = settings->timeout,
                       .deadline_ns = now_ns() + (int64_t)(settings->seconds * 1e9)};
    if (!play_round(held, &plan))
        return false;
    plan.only_checks = false;
    for (; count_verdicts(held->result, CASE_UNDECIDED) && now_ns() < plan.deadline_ns;
         plan.number++)
        if (!play_round(held, &plan))
            return false;
    explain_undecided(held);
    held->result->method = describe_method(held, plan.number);
    return true;
}

bool compare_builds(const char *old_path, const char *new_path, const paired_settings *settings,
                    comparison *result) {
    contest held = {.result = result};
    const bool compared =
        open_build(old_path, &held.builds[OLD]) && open_build(new_path, &held.builds[NEW]) &&
        check_names(held.builds, settings->suite) &&
        make_paired_suite(&held.builds[NEW], settings->suite, &held.suite) && play(&held, settings);
    for (size_t i = 0; held.tests && i < held.suite.count; i++)
        free(held.tests[i].samples);
    free(held.tests);
    free(held.old_ns_totals);
    free_paired_suite(&held.suite);
    close_build(&held.builds[OLD]);
    close_build(&held.builds[NEW]);
    return compared;
}
