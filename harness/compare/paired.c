/* Both builds' answers are checked first. Then each round gives every open case one sample, from a
 * fresh process for each algorithm and the next code placement, so that a case's interval covers
 * what changes from one process or link to the next. Clear cases drop out and leave the time to the
 * unclear ones. */
#include "compare/paired.h"

#include "check/checker.h"
#include "compare/answers.h"
#include "compare/leaks.h"
#include "compare/sample.h"
#include "system/clock.h"
#include "system/failure.h"
#include "system/memory.h"
#include "text/units.h"
#include "text/values.h"

#include <math.h>

/* With few placements, their effect on the time does not average out. */
enum { ENOUGH_PLACEMENTS = 16 };

/* The default thresholds lie above what moving the same code does to its time; docs/regressions.md
 * has the measurements. */
#define PLACED_THRESHOLD 0.015
#define UNPLACED_THRESHOLD 0.05
#define SELF_TIMED_THRESHOLD 0.03
#define PIPED_THRESHOLD 0.10

/* The time allowed by default, which a quiet machine is far from using up. */
#define LEAST_SECONDS 60.0
#define SECONDS_A_CASE 1.0

typedef struct {
    sequential_test test;
    size_t samples; /* with those that a rerun dropped */
    double old_ns_total;
    double excess[2]; /* by is_long: the total of the samples' logarithms, less the threshold's */
    bool has_short;
    query_set kept;
} case_timing;

/* Case i of the list has timing i here and case i in the comparison. */
typedef struct {
    const build *builds;
    const paired_settings *settings;

    catalog chosen;
    paired_cases cases;
    case_timing *timings;
    comparison *result;
    int64_t deadline_ns;
} paired_run;

static size_t count_placements(const paired_run *run) {
    const size_t olds = run->builds[OLD].placement_count, news = run->builds[NEW].placement_count;
    return olds < news ? olds : news;
}

static bool choose_algorithms(const build *builds, const char *names, catalog *chosen) {
    catalog either = {0};
    for (side each = 0; each < SIDE_COUNT; each++)
        for (size_t i = 0; i < builds[each].solvers.count; i++)
            catalog_add(&either, &builds[each].solvers.entries[i]);
    return catalog_select(&either, names, chosen);
}

static bool have_an_algorithm_in_common(const build *builds) {
    for (size_t i = 0; i < builds[NEW].solvers.count; i++)
        if (catalog_look_up(&builds[OLD].solvers, builds[NEW].solvers.entries[i].algorithm->name))
            return true;
    return failure("the builds are not comparable: algorithms are matched by name, and one has "
                   "'%s' where the other has '%s'",
                   builds[OLD].solvers.entries->algorithm->name,
                   builds[NEW].solvers.entries->algorithm->name);
}

/* Whether both programs say how long a query took. Otherwise the pipe's noise is in their times. */
static bool time_themselves(const paired_run *run) {
    bool do_both = run->cases.count > 0;
    for (side each = 0; do_both && each < SIDE_COUNT; each++) {
        const solver *entry = solver_for_case(&run->builds[each], run->cases.each);
        if (!entry)
            return false;
        query_set first = copy_queries(&run->cases.each->queries, 0, 1);
        worker asked;
        answer_once(&asked, entry, &first,
                    (worker_options){.timeout = run->settings->timeout,
                                     .prepare_timeout = PREPROCESSING_SECONDS});
        do_both = asked.output->facts.times_itself;
        stop_worker(&asked);
        clear_query_set(&first);
    }
    return do_both;
}

static double usual_threshold(const paired_run *run) {
    if (is_program(run->builds->solvers.entries))
        return time_themselves(run) ? SELF_TIMED_THRESHOLD : PIPED_THRESHOLD;
    return count_placements(run) >= ENOUGH_PLACEMENTS ? PLACED_THRESHOLD : UNPLACED_THRESHOLD;
}

/* Preparation happens once a maze, and its tight loops feel code placement far more than queries
 * do. A program's is mostly the pipe's time. */
static double case_threshold(const paired_case *judged, double query_threshold) {
    const double least = is_program(judged->entry) ? 6 * PIPED_THRESHOLD : 0.10;
    return judged->times_preparation ? fmax(least, 6 * query_threshold) : query_threshold;
}

static void open_cases(paired_run *run) {
    run->timings = KEPT_ARRAY(run->cases.count, sizeof *run->timings);
    for (size_t i = 0; i < run->cases.count; i++) {
        const paired_case *each = &run->cases.each[i];
        compared_case *judged = add_case(run->result, paired_case_name(each));
        judged->verdict = solver_for_case(&run->builds[OLD], each) ? CASE_UNDECIDED : CASE_NEW;
        judged->algorithm = each->entry->algorithm->name;
        judged->threshold = case_threshold(each, run->result->threshold);
        run->timings[i].test = start_test(judged->threshold, run->cases.count);
    }
}

static void add_vanished(paired_run *run) {
    for (size_t i = 0; i < run->builds[OLD].solvers.count; i++) {
        const solver *older = &run->builds[OLD].solvers.entries[i];
        const mb_algorithm *entry = older->algorithm;
        const solver *heir = catalog_look_up(&run->builds[NEW].solvers, entry->name);
        if (!catalog_look_up(&run->chosen, entry->name) || (heir && keeps_promises(older, heir)))
            continue;
        compared_case *judged = add_case(run->result, entry->name);
        judged->algorithm = entry->name;
        set_verdict(
            judged, CASE_BROKEN,
            heir ? "no longer has its kind, its rules, its costs, its updates or shortest paths"
                 : "vanished");
    }
}

static void record_times(case_timing *timing, const paired_sample *sample, compared_case *judged) {
    if (!isnormal(sample->ratio)) /* nothing was timed */
        return;
    add_sample(&timing->test, log(sample->ratio));
    timing->excess[sample->is_long] += log(sample->ratio) - log1p(judged->threshold);
    timing->has_short |= !sample->is_long;
    timing->old_ns_total += sample->old_ns;
    const double old_ns = timing->old_ns_total / (double)++timing->samples;
    const interval ratio = judged->ratio = timing->test.ratio;
    judged->verdict = timing->test.verdict;
    judged->old_ns = old_ns;
    judged->new_ns = (interval){old_ns * ratio.value, old_ns * ratio.low, old_ns * ratio.high};
}

/* Only a long sample can meet a rare pause, so a case starts with one. It goes on with those only
 * if they look slower and short ones do not, which is the sign of such a pause. */
static bool needs_long_sample(const case_timing *timing) {
    return timing->samples == 0 ||
           (timing->has_short && timing->excess[true] > 0 && timing->excess[false] <= 0);
}

/* Gives each open case from `first` to `end`, which are one algorithm's, a sample. Preparation is
 * the last case and is timed first, while the maps are new to the solver. */
static void sample_algorithm(paired_run *run, size_t first, size_t end, size_t round) {
    const char *name = run->cases.each[first].entry->algorithm->name;
    worker_pair pair = {0};
    for (size_t i = end; i-- > first && now_ns() < run->deadline_ns;) {
        const paired_case *each = &run->cases.each[i];
        compared_case *judged = &run->result->cases[i];
        if (judged->verdict != CASE_UNDECIDED)
            continue;
        if (!is_sound(&pair.process)) {
            stop_worker(&pair.process);
            const solver placed[] = {placed_solver(&run->builds[OLD], round, name),
                                     placed_solver(&run->builds[NEW], round, name)};
            start_pair(&pair, placed, run->settings->timeout);
        }
        /* Starting a program costs far more than a long sample. */
        const bool is_long = !each->times_preparation &&
                             (is_program(each->entry) || needs_long_sample(&run->timings[i]));
        const paired_sample sample = take_sample(&pair, each, &run->timings[i].kept, is_long);

        if (sample.has_failed)
            blame_side(judged, sample.culprit, sample.wrong.text);
        else
            record_times(&run->timings[i], &sample, judged);
        if (judged->verdict != CASE_UNDECIDED)
            clear_query_set(&run->timings[i].kept);
    }
    stop_worker(&pair.process);
}

static void sample_round(paired_run *run, size_t round) {
    const paired_case *each = run->cases.each;
    for (size_t first = 0, end = 0; first < run->cases.count; first = end) {
        while (end < run->cases.count && each[end].entry == each[first].entry)
            end++;
        sample_algorithm(run, first, end, round);
    }
}

static void leave_undecided(case_timing *timing, compared_case *judged) {
    clear_query_set(&timing->kept);
    const sequential_test *test = &timing->test;
    const size_t missing = samples_to_next_look(test);
    const bool is_narrow = test->ratio.high / test->ratio.low < 1 + test->threshold;
    const char *cause = timing->samples == 0 ? "not measured; raise --seconds"
                        : test->looks == 0
                            ? format_text("%sneeds %zu more sample%s; raise --seconds",
                                          test->is_rerun ? "looked slower, but its rerun " : "",
                                          missing, plural_s(missing))
                        : is_narrow ? "too near the threshold for the time allowed"
                                    : format_text("%stoo noisy for the time allowed",
                                                  test->is_rerun ? "looked slower, but " : "");
    const char *remark = judged->note ? format_text("; %s", judged->note) : NULL;
    rule_on(judged, CASE_UNDECIDED, "%s%s", cause, remark ? remark : "");
}

static const char *describe_method(const paired_run *run, size_t rounds) {
    const size_t placements = count_placements(run);
    return format_text(
        "Paired timing in %zu rounds of fresh processes, at %zu code placement%s. Slower "
        "means surely over %+g%%, twice; passed means surely under %+g%%.",
        rounds, placements, plural_s(placements),

        100 * run->result->threshold, 200 * run->result->threshold);
}

static void time_cases(paired_run *run) {
    comparison *result = run->result;
    const double usual_seconds = fmax(LEAST_SECONDS, SECONDS_A_CASE * (double)run->cases.count);
    const double seconds = isnan(run->settings->seconds) ? usual_seconds : run->settings->seconds;
    run->deadline_ns = now_ns() + (int64_t)(seconds * 1e9);
    size_t round = 0;
    for (; count_verdicts(result, CASE_UNDECIDED) && now_ns() < run->deadline_ns; round++)
        sample_round(run, round);
    for (size_t i = 0; i < run->cases.count; i++)
        if (result->cases[i].verdict == CASE_UNDECIDED)
            leave_undecided(&run->timings[i], &result->cases[i]);
    result->method = describe_method(run, round);
}

static void add_repetitions(const paired_run *run) {
    for (size_t i = 0; i < run->result->count; i++) {
        compared_case *judged = &run->result->cases[i];
        if (judged->verdict == CASE_BROKEN)
            judged->repetition = format_text("%s --algorithms %s", run->settings->command,
                                             shell_word(judged->algorithm));
    }
}

static bool judge_cases(paired_run *run) {
    default_threshold(run->result, usual_threshold(run));
    open_cases(run);
    add_vanished(run);
    if (run->result->count == 0)
        return failure("none of these algorithms runs on these workloads; 'mazebench list' shows "
                       "what each takes");
    check_answers(run->builds, &run->cases, run->settings->timeout, run->settings->check_seconds,
                  run->result);
    if (!look_for_leaks(run->builds, &run->cases, &run->settings->workloads, run->settings->timeout,
                        run->result))
        return false;
    time_cases(run);
    if (run->settings->command)
        add_repetitions(run);
    return true;
}

bool compare_builds(const build *builds, const paired_settings *settings, comparison *result) {
    paired_run run = {.builds = builds, .settings = settings, .result = result};
    return choose_algorithms(builds, settings->algorithms, &run.chosen) &&
           have_an_algorithm_in_common(builds) &&
           make_paired_cases(&builds[NEW], &run.chosen, &settings->workloads, &run.cases) &&
           judge_cases(&run);
}
