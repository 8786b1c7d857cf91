#include "compare/hyperfine.h"

#include "statistics/ratio.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/units.h"

#include <gsl/gsl_statistics_double.h>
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

static double mean_ns(const timed_command *timed) {
    return 1e9 * gsl_stats_mean(timed->seconds, 1, timed->count);
}

/* Means are compared, since a median hides a slow tail. Any of the commands could raise a false
 * alarm, so they share the risk of one. Only an interval's lower end can raise it, which takes half
 * of that interval's risk. */
static void judge_times(const timed_command *older, const timed_command *newer, double risk,
                        size_t command_count, compared_case *judged) {
    const size_t count = older->count < newer->count ? older->count : newer->count;
    if (fmin(gsl_stats_min(older->seconds, 1, count), gsl_stats_min(newer->seconds, 1, count)) ==
        0) {
        rule_on(judged, CASE_UNDECIDED, "too quick to time through a shell; use hyperfine -N");
        return;
    }
    if (count < FIRST_LOOK) {
        rule_on(judged, CASE_UNDECIDED, "needs %zu more run%s; use hyperfine --runs %d",
                FIRST_LOOK - count, plural_s(FIRST_LOOK - count), FIRST_LOOK);
        return;
    }
    time_ratio ratio = paired_ratio(newer->seconds, older->seconds, count);
    /* The side with more runs may have its slow ones past the last pair. */
    ratio.margin = fabs(log(ratio.value * judged->old_ns / judged->new_ns.value));
    ratio.value = judged->new_ns.value / judged->old_ns;
    judged->ratio = ratio_interval(ratio, risk);
    if (judge_ratio(judged->ratio, judged->threshold) == CASE_SLOWER)
        judged->ratio = ratio_interval(ratio, fmin(risk, 2 * risk / (double)command_count));
    judged->verdict = judge_ratio(judged->ratio, judged->threshold);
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
        judged->new_ns.value = mean_ns(newer);
        if (!older || older->failed) {
            judged->verdict = CASE_NEW;
            continue;
        }
        judged->old_ns = mean_ns(older);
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
    result->method =
        format_text("Mean times of whole processes, by hyperfine. Slower means surely over "
                    "%+g%%; passed means surely under %+g%%.",
                    100 * result->threshold, 200 * result->threshold);
    timed_commands olds = {0}, news = {0};
    return read_commands(old_path, &olds) && read_commands(new_path, &news) &&
           match_commands(&olds, &news, risk, result);
}
