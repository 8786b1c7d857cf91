/* Both builds' answers are checked first. Then each round gives every open case one sample, from a
 * fresh process for each algorithm and the next code placement, so that a case's interval covers
 * what changes from one process or link to the next. Clear cases drop out and leave the time to the
 * unclear ones. */
#include "compare/paired.h"

#include "compare/answers.h"
#include "compare/sample.h"
#include "system/clock.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>
#include <sys/param.h>

/* With few placements, their effect on the time does not average out. */
enum { ENOUGH_PLACEMENTS = 16 };

/* The default thresholds lie above what moving the same code does to its time. */
#define PLACED_THRESHOLD 0.015
#define UNPLACED_THRESHOLD 0.05
#define SELF_TIMED_THRESHOLD 0.03
#define PIPED_THRESHOLD 0.10

/* The time allowed by default, which a quiet machine is far from using up. */
#define LEAST_SECONDS 60.0
#define SECONDS_A_CASE 1.0

/* By how much some samples exceed the threshold, as logarithms of ratios. */
typedef struct {
    double total, count;
} excess;

typedef struct {
    sequential_test test;
    size_t samples; /* with those that a rerun dropped */
    double old_ns_total;
    excess of_long, of_short;
    query_set kept;
} case_timing;

/* An algorithm that has vanished, or promises less than it did, goes straight into the result. */
static bool make_cases(const paired_settings *settings, paired_cases *cases, comparison *result) {
    const catalog *olds = &settings->builds[OLD].solvers, *news = &settings->builds[NEW].solvers;
    catalog either, chosen;
    catalog_select(olds, NULL, &either);
    for (size_t i = 0; i < news->count; i++)
        catalog_add(&either, &news->entries[i]);
    if (either.count == olds->count + news->count)
        return failure("the builds are not comparable: algorithms are matched by name, and one has "
                       "'%s' where the other has '%s'",
                       olds->entries->algorithm->name, news->entries->algorithm->name);
    if (!catalog_select(&either, settings->algorithms, &chosen))
        return false;
    for (size_t i = 0; i < chosen.count; i++) {
        const char *name = chosen.entries[i].algorithm->name;
        const solver *older = catalog_look_up(olds, name), *newer = catalog_look_up(news, name);
        if (newer && !add_paired_cases(newer, older, &settings->workloads, cases))
            return false;
        if (!older || (newer && keeps_promises(older, newer)))
            continue;
        compared_case *lost = add_case(result, new_case(name, CASE_BROKEN));
        lost->algorithm = name;
        lost->note =
            newer ? "no longer has its kind, its rules, its costs, its updates or shortest paths"
                  : "vanished";
    }
    return cases->count + result->count > 0 ||
           failure("none of these algorithms runs on these workloads; 'mazebench list' shows what "
                   "each takes");
}

static double usual_threshold(const paired_cases *cases, const build *subject, size_t placements) {
    if (!is_program(subject->solvers.entries))
        return placements >= ENOUGH_PLACEMENTS ? PLACED_THRESHOLD : UNPLACED_THRESHOLD;
    for (size_t i = 0; i < cases->count; i++)
        if (cases->each[i].is_self_timed)
            return SELF_TIMED_THRESHOLD;
    return PIPED_THRESHOLD;
}

/* Preparation happens once a maze, and its tight loops feel code placement far more than queries
 * do. A program's is mostly the pipe's time. */
static double case_threshold(const paired_case *of, double query_threshold) {
    const double least = is_program(of->newer) ? 6 * PIPED_THRESHOLD : 0.10;
    return of->times_preparation ? fmax(least, 6 * query_threshold) : query_threshold;
}

/* Only a long sample can meet a rare pause, so a case starts with one. It goes on with those only
 * if they look slower and short ones show less than half of it, which is the sign of such a pause.
 * A program always gets one, since starting it costs far more. */
static bool needs_long_sample(const paired_case *of, const case_timing *timing) {
    const excess longer = timing->of_long, shorter = timing->of_short;
    const bool hides_pause = longer.total > 0 && shorter.count > 0 &&
                             shorter.total / shorter.count < longer.total / longer.count / 2;
    return !of->times_preparation && (timing->samples == 0 || hides_pause || is_program(of->newer));
}

static void sample_case(worker_pair *pair, paired_case *of, case_timing *timing) {
    compared_case *judged = &of->judged;
    const bool is_long = needs_long_sample(of, timing);
    const paired_sample sample = take_sample(pair, of, &timing->kept, is_long);
    if (!isnormal(sample.ratio)) /* nothing was timed */
        return;
    add_sample(&timing->test, log(sample.ratio));
    excess *seen = is_long ? &timing->of_long : &timing->of_short;
    seen->total += log(sample.ratio) - log1p(judged->threshold);
    seen->count++;
    if (timing->test.count == 0) /* a rerun begins, whose short samples may all miss the pause */
        timing->of_short = (excess){0};
    timing->old_ns_total += sample.old_ns;
    const double old_ns = judged->old_ns = timing->old_ns_total / (double)++timing->samples;
    const interval ratio = judged->ratio = timing->test.ratio;
    judged->new_ns = (interval){old_ns * ratio.value, old_ns * ratio.low, old_ns * ratio.high};
    judged->verdict = timing->test.verdict;
}

/* Returns whether any case was still open. It goes backwards, so that an algorithm's preparation,
 * which is its last case, is timed while the maps are new to the solver. */
static bool sample_round(const paired_settings *settings, const paired_cases *cases,
                         case_timing *timings, size_t round, int64_t deadline_ns) {
    worker_pair pair = {0};
    const solver *loaded = NULL;
    for (size_t i = cases->count; i-- > 0 && now_ns() < deadline_ns;) {
        paired_case *each = &cases->each[i];
        if (each->judged.verdict != CASE_UNDECIDED)
            continue;
        if (!is_sound(&pair.process) || each->newer != loaded) {
            stop_worker(&pair.process);
            start_pair(&pair, each, settings->builds, round, settings->timeout);
            loaded = each->newer;
        }
        sample_case(&pair, each, &timings[i]);
        if (each->judged.verdict != CASE_UNDECIDED)
            clear_query_set(&timings[i].kept);
    }
    stop_worker(&pair.process);
    return loaded != NULL;
}

/* Adds the cases to the result, and returns the number of rounds. */
static size_t time_cases(const paired_settings *settings, const paired_cases *cases,
                         comparison *result) {
    OWNED case_timing *timings = allocate(cases->count, sizeof *timings);
    for (size_t i = 0; i < cases->count; i++) {
        cases->each[i].judged.threshold = case_threshold(&cases->each[i], result->threshold);
        timings[i].test = start_test(cases->each[i].judged.threshold, cases->count);
    }
    const double usual_seconds = fmax(LEAST_SECONDS, SECONDS_A_CASE * (double)cases->count);
    const double seconds = isnan(settings->seconds) ? usual_seconds : settings->seconds;
    const int64_t deadline_ns = now_ns() + (int64_t)(seconds * 1e9);
    size_t rounds = 0;
    while (sample_round(settings, cases, timings, rounds, deadline_ns))
        rounds++;
    for (size_t i = 0; i < cases->count; i++) {
        compared_case *judged = add_case(result, cases->each[i].judged);
        if (judged->verdict == CASE_UNDECIDED)
            judged->note = join_text(why_undecided(&timings[i].test),
                                     judged->note ? join_text("; ", judged->note) : "");
        clear_query_set(&timings[i].kept);
    }
    return rounds;
}

bool compare_builds(const paired_settings *settings, comparison *result) {
    const build *builds = settings->builds;
    const size_t placements = MIN(builds[OLD].placement_count, builds[NEW].placement_count);
    paired_cases cases = {0};
    if (!make_cases(settings, &cases, result))
        return false;
    check_answers(&cases, settings->timeout, settings->check_seconds, result);
    default_threshold(result, usual_threshold(&cases, &builds[NEW], placements));
    const size_t rounds = time_cases(settings, &cases, result);
    result->method = format_text(
        "Paired timing in %zu rounds of fresh processes, at %zu code placement%s. Slower means "
        "surely over %+g%%, twice; passed means surely under %+g%%.",
        rounds, placements, plural_s(placements), 100 * result->threshold, 200 * result->threshold);
    return true;
}
