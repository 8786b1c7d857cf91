#include "compare/hyperfine.h"

#include "system/failure.h"
#include "system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each program is one link, and its time includes the kernel's work. */
#define PROCESS_THRESHOLD 0.10

typedef struct {
    char *name;
    double *seconds;
    size_t count;
    bool failed;
} timed_command;

typedef struct {
    timed_command *commands;
    size_t count;
} timed_commands;

static timed_command *find_command(const timed_commands *all, const char *name) {
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->commands[i].name, name) == 0)
            return &all->commands[i];
    return NULL;
}

static bool add_result(timed_commands *all, const json_t *result) {
    const char *name = json_string_value(json_object_get(result, "command"));
    const json_t *times = json_object_get(result, "times");
    const json_t *codes = json_object_get(result, "exit_codes");
    if (!name || json_array_size(times) == 0)
        return false;
    timed_command *timed = find_command(all, name);
    if (!timed) {
        APPEND(all->commands, all->count, (timed_command){.name = format_text("%s", name)});
        timed = &all->commands[all->count - 1];
    }
    for (size_t i = 0; i < json_array_size(times); i++) {
        const json_t *time = json_array_get(times, i), *code = json_array_get(codes, i);
        if (!json_is_number(time) || json_number_value(time) < 0)
            return false;
        APPEND(timed->seconds, timed->count, json_number_value(time));
        timed->failed |= json_is_null(code) || json_integer_value(code) != 0; /* null: a signal */
    }
    return true;
}

static bool read_commands(const char *path, timed_commands *all) {
    json_error_t error;
    json_auto_t *file = json_load_file(path, 0, &error);
    if (!file)
        return failure("%s:%d: %s; give a file from hyperfine --export-json", path, error.line,
                       error.text);
    const json_t *results = json_object_get(file, "results");
    if (json_array_size(results) == 0)
        return failure("%s has no \"results\"; give a file from hyperfine --export-json, or a "
                       "run's folder",
                       path);
    for (size_t i = 0; i < json_array_size(results); i++)
        if (!add_result(all, json_array_get(results, i)))
            return failure("%s: result %zu needs a \"command\" and its \"times\" in seconds; give "
                           "a file from hyperfine --export-json",
                           path, i + 1);
    return true;
}

static void free_commands(timed_commands *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->commands[i].name);
        free(all->commands[i].seconds);
    }
    free(all->commands);
}

/* GSL's median reorders what it is given. */
static double median_ns(const timed_command *timed) {
    OWNED double *copy = allocate(timed->count, sizeof *copy);
    memcpy(copy, timed->seconds, timed->count * sizeof *copy);
    return 1e9 * gsl_stats_median(copy, 1, timed->count);
}

static void judge_times(const timed_command *older, const timed_command *newer, double risk,
                        double threshold, compared_case *judged) {
    const size_t count = older->count < newer->count ? older->count : newer->count;
    OWNED double *samples = allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        samples[i] = log(newer->seconds[i] / older->seconds[i]);
        if (!isfinite(samples[i])) {
            rule_on(judged, CASE_UNDECIDED, "too quick to time through a shell; use hyperfine -N");
            return;
        }
    }
    judged->ratio = estimate_median_ratio(samples, count, risk);
    judged->verdict = judge_ratio(judged->ratio, threshold);
}

static bool match_commands(const timed_commands *olds, const timed_commands *news,
                           comparison *result) {
    size_t shared = 0;
    for (size_t i = 0; i < news->count; i++) {
        const timed_command *newer = &news->commands[i], *older = find_command(olds, newer->name);
        compared_case *judged = add_case(result, format_text("%s", newer->name));
        shared += older != NULL;
        if (newer->failed) {
            rule_on(judged, older && older->failed ? CASE_UNDECIDED : CASE_BROKEN,
                    "the command fails");
            continue;
        }
        judged->new_ns.value = median_ns(newer);
        if (!older || older->failed) {
            judged->verdict = CASE_NEW;
            continue;
        }
        judged->old_ns = median_ns(older);
        judge_times(older, newer, INTERVAL_RISK / (double)news->count, result->threshold, judged);
    }
    for (size_t i = 0; i < olds->count; i++)
        if (!find_command(news, olds->commands[i].name))
            rule_on(add_case(result, format_text("%s", olds->commands[i].name)), CASE_BROKEN,
                    "vanished");
    return shared || failure("the two files are not comparable: they have no command in common; "
                             "name the commands alike with hyperfine --command-name");
}

bool compare_hyperfine(const char *old_path, const char *new_path, comparison *result) {
    default_threshold(result, PROCESS_THRESHOLD);
    result->method = format_text("Whole processes, timed by hyperfine. Slower means surely over "
                                 "%+g%%; passed means surely under %+g%%.",
                                 100 * result->threshold, 200 * result->threshold);
    timed_commands olds = {0}, news = {0};
    const bool compared = read_commands(old_path, &olds) && read_commands(new_path, &news) &&
                          match_commands(&olds, &news, result);
    free_commands(&olds);
    free_commands(&news);
    return compared;
}
