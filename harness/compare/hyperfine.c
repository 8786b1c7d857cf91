#include "compare/hyperfine.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/units.h"

#include <jansson.h>
#include <math.h>

#include <string.h>

/* Each program is one link, and its time includes the kernel's work. */
#define PROCESS_THRESHOLD 0.10

typedef struct {
    const char *name;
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

/* "sort (size=9, threads=2)". hyperfine writes the parameters in the order of their names. */
static const char *full_name(const char *command, json_t *parameters) {
    const char *name = copy_text(command);
    const char *key, *separator = " (";
    json_t *value;
    size_t left = json_object_size(parameters);
    json_object_foreach(parameters, key, value) {
        const char *other = json_is_string(value) ? NULL : keep(json_dumps(value, JSON_ENCODE_ANY));
        append_text(&name, "%s%s=%s%s", separator, key, other ? other : json_string_value(value),
                    --left ? "" : ")");
        separator = ", ";
    }
    return name;
}

static bool read_times(const json_t *result, timed_command *timed) {
    const json_t *times = json_object_get(result, "times");
    const json_t *codes = json_object_get(result, "exit_codes");
    for (size_t i = 0; i < json_array_size(times); i++) {
        const json_t *time = json_array_get(times, i), *code = json_array_get(codes, i);
        if (!json_is_number(time) || json_number_value(time) < 0)
            return false;
        APPEND_KEPT(timed->seconds, timed->count, json_number_value(time));
        timed->failed |= json_is_null(code) || json_integer_value(code) != 0; /* null: a signal */
    }
    return timed->count > 0;
}

static bool add_result(const char *path, const json_t *result, timed_commands *all) {
    const char *command = json_string_value(json_object_get(result, "command"));
    APPEND_KEPT(all->commands, all->count,
                (timed_command){.name = full_name(command ? command : "",
                                                  json_object_get(result, "parameters"))});
    timed_command *added = &all->commands[all->count - 1];
    if (!command || !read_times(result, added))
        return failure("%s: result %zu needs a \"command\" and its \"times\" in seconds; give "
                       "a file from hyperfine --export-json",
                       path, all->count);
    const timed_command *first = find_command(all, added->name);
    return first == added ||
           failure(
               "%s: results %td and %zu are both '%s'; give each its own hyperfine --command-name",
               path, first - all->commands + 1, all->count, added->name);
}

static bool read_commands(const char *path, timed_commands *all) {
    json_auto_t *file = read_json(path, 0, "give a file from hyperfine --export-json");
    if (!file)
        return false;
    const json_t *results = json_object_get(file, "results");
    if (json_array_size(results) == 0)
        return failure("%s has no \"results\"; give a file from hyperfine --export-json, or a "
                       "run's folder",
                       path);
    for (size_t i = 0; i < json_array_size(results); i++)
        if (!add_result(path, json_array_get(results, i), all))
            return false;
    return true;
}

/* A median reorders what it is given. */
static double median_ns(const timed_command *timed) {
    OWNED double *copy = allocate(timed->count, sizeof *copy);
    memcpy(copy, timed->seconds, timed->count * sizeof *copy);
    return 1e9 * median_of(copy, timed->count, INTERVAL_RISK).value;
}

static void ask_for_runs(compared_case *judged, const char *finding, size_t count, double risk) {
    const size_t needed = least_for_median(risk);
    rule_on(judged, CASE_UNDECIDED, "%s %zu more run%s; use hyperfine --runs %zu", finding,
            needed - count, plural_s(needed - count), needed);
}

/* Any of the commands could raise a false alarm, so they share the risk of one. Only an interval's
 * lower end can raise it, which takes half of that interval's risk. */
static void judge_times(const timed_command *older, const timed_command *newer, double risk,
                        size_t command_count, compared_case *judged) {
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
    judged->verdict = judge_ratio(judged->ratio, judged->threshold);
    const double shared_risk = fmin(risk, 2 * risk / (double)command_count);
    if (count < least_for_median(risk)) {
        ask_for_runs(judged, "needs", count,
                     judged->ratio.value > 1 + judged->threshold ? shared_risk : risk);
    } else if (judged->verdict == CASE_SLOWER && count < least_for_median(shared_risk)) {
        ask_for_runs(judged, "looks slower, but among so many commands that needs", count,
                     shared_risk);
    } else if (judged->verdict == CASE_SLOWER) {
        judged->ratio = estimate_median_ratio(samples, count, shared_risk);
        judged->verdict = judge_ratio(judged->ratio, judged->threshold);
    }
}

static bool match_commands(const timed_commands *olds, const timed_commands *news, double risk,
                           comparison *result) {
    size_t shared = 0;
    for (size_t i = 0; i < news->count; i++) {
        const timed_command *newer = &news->commands[i], *older = find_command(olds, newer->name);
        compared_case *judged = add_case(result, newer->name);
        shared += older != NULL;
        judged->failed =
            (older && older->failed ? OLD_FAILED : 0) | (newer->failed ? NEW_FAILED : 0);
        if (newer->failed) {
            rule_on(judged, CASE_BROKEN, "the command fails");
            continue;
        }
        judged->new_ns.value = median_ns(newer);
        if (!older || older->failed) {
            judged->verdict = CASE_NEW;
            continue;
        }
        judged->old_ns = median_ns(older);
        judged->threshold = result->threshold;
        judge_times(older, newer, risk, news->count, judged);
    }
    for (size_t i = 0; i < olds->count; i++)
        if (!find_command(news, olds->commands[i].name))
            rule_on(add_case(result, olds->commands[i].name), CASE_BROKEN, "vanished");
    return shared || failure("the two files are not comparable: they have no command in common; "
                             "name the commands alike with hyperfine --command-name");
}

bool compare_hyperfine(const char *old_path, const char *new_path, double risk,
                       comparison *result) {
    default_threshold(result, PROCESS_THRESHOLD);
    result->method = format_text("Whole processes, timed by hyperfine. Slower means surely over "
                                 "%+g%%; passed means surely under %+g%%.",
                                 100 * result->threshold, 200 * result->threshold);
    timed_commands olds = {0}, news = {0};
    return read_commands(old_path, &olds) && read_commands(new_path, &news) &&
           match_commands(&olds, &news, risk, result);
}
