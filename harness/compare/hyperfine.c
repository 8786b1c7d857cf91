#include "compare/hyperfine.h"

#include "statistics/ratio.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/units.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <sys/param.h>

/* It is wide, since each program has one code placement, and its time includes the kernel's. */
#define PROCESS_THRESHOLD 0.10

#define WAY_OUT "give a file from hyperfine --export-json"

typedef struct {
    double *seconds;
    size_t count;   /* 0 if the times are absent or malformed */
    double mean_ns; /* NAN without times, or if the command failed */
    bool failed;
} command_times;

/* Accepts NULL. */
static command_times read_times(const json_t *result) {
    const json_t *times = json_object_get(result, "times");
    const json_t *codes = json_object_get(result, "exit_codes");
    command_times read = {.mean_ns = NAN};
    for (size_t i = 0; i < json_array_size(times); i++) {
        const json_t *time = json_array_get(times, i), *code = json_array_get(codes, i);
        if (!json_is_number(time) || json_number_value(time) < 0)
            return (command_times){.mean_ns = NAN};
        APPEND_KEPT(read.seconds, read.count, json_number_value(time));
        read.failed |= json_is_null(code) || json_integer_value(code) != 0; /* null: a signal */
    }
    if (read.count > 0 && !read.failed)
        read.mean_ns = 1e9 * gsl_stats_mean(read.seconds, 1, read.count);
    return read;
}

/* "sort (size=9, threads=2)". hyperfine writes the parameters in the order of their names. */
static const char *full_name(const char *command, json_t *parameters) {
    const char *list = NULL, *key;
    json_t *value;
    json_object_foreach(parameters, key, value) {
        const char *text = json_is_string(value) ? json_string_value(value)
                                                 : keep(json_dumps(value, JSON_ENCODE_ANY));
        append_text(&list, "%s%s=%s", list ? ", " : "", key, text);
    }
    return list ? format_text("%s (%s)", command, list) : command;
}

/* Puts each of the file's results into the object, under its full name. */
static bool read_commands(const char *path, json_t *by_name) {
    json_auto_t *file = read_json(path, 0, WAY_OUT);
    const json_t *results = json_object_get(file, "results");
    if (file && json_array_size(results) == 0)
        return failure("%s has no \"results\"; " WAY_OUT ", or a run's folder", path);
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        const char *command = json_string_value(json_object_get(result, "command"));
        if (!command || read_times(result).count == 0)
            return failure(
                "%s: result %zu needs a \"command\" and its \"times\" in seconds; " WAY_OUT, path,
                i + 1);
        const char *name = full_name(command, json_object_get(result, "parameters"));
        if (json_object_get(by_name, name))
            return failure("%s: result %zu is a second '%s'; give each its own hyperfine "
                           "--command-name",
                           path, i + 1, name);
        if (json_object_set(by_name, name, result) != 0)
            out_of_memory();
    }
    return file != NULL;
}

/* Means are compared, since a median hides a slow tail. Any of the commands could raise a false
 * alarm, so they share the risk of one. Only an interval's lower end can raise it, which takes half
 * of that interval's risk. */
static void judge_times(command_times older, command_times newer, double risk, size_t command_count,
                        compared_case *judged) {
    const size_t count = MIN(older.count, newer.count);
    if (gsl_stats_min(older.seconds, 1, count) == 0 ||
        gsl_stats_min(newer.seconds, 1, count) == 0) {
        rule_on(judged, CASE_UNDECIDED, "too quick to time through a shell; use hyperfine -N");
        return;
    }
    if (count < FIRST_LOOK) {
        rule_on(judged, CASE_UNDECIDED,
                format_text("needs %zu more run%s; use hyperfine --runs %d", FIRST_LOOK - count,
                            plural_s(FIRST_LOOK - count), FIRST_LOOK));
        return;
    }
    time_ratio ratio = paired_ratio(newer.seconds, older.seconds, count);
    /* Runs past the last pair count towards the mean, and widen the interval as far as they move
     * it. */
    ratio.margin = fabs(log(ratio.value * older.mean_ns / newer.mean_ns));
    ratio.value = newer.mean_ns / older.mean_ns;
    judged->ratio = ratio_interval(ratio, risk);
    if (judge_ratio(judged->ratio, judged->threshold) == CASE_SLOWER)
        judged->ratio = ratio_interval(ratio, fmin(risk, 2 * risk / (double)command_count));
    judged->verdict = judge_ratio(judged->ratio, judged->threshold);
}

bool compare_hyperfine(const char *old_path, const char *new_path, double risk,
                       comparison *result) {
    json_auto_t *olds = must_have(json_object()), *news = must_have(json_object());
    if (!read_commands(old_path, olds) || !read_commands(new_path, news))
        return false;
    default_threshold(result, PROCESS_THRESHOLD);
    result->method = format_text("Mean times of whole processes, by hyperfine. Slower means surely "
                                 "over %+g%%; passed means surely under %+g%%.",
                                 100 * result->threshold, 200 * result->threshold);
    const char *name;
    json_t *entry;
    json_object_foreach(news, name, entry) {
        const command_times newer = read_times(entry),
                            older = read_times(json_object_get(olds, name));
        compared_case *judged = add_case(result, new_case(copy_text(name), CASE_NEW));
        judged->new_ns.value = newer.mean_ns;
        if (newer.failed)
            blame_side(judged, NEW, "the command fails");
        if (older.failed)
            blame_side(judged, OLD, "failed");
        if (older.count == 0 || judged->failed)
            continue;
        judged->old_ns = older.mean_ns;
        judged->threshold = result->threshold;
        judge_times(older, newer, risk, json_object_size(news), judged);
    }
    json_object_foreach(olds, name, entry) {
        if (!json_object_get(news, name))
            add_case(result, new_case(copy_text(name), CASE_BROKEN))->note = "vanished";
    }
    return result->count < json_object_size(olds) + json_object_size(news) ||
           failure("the two files are not comparable: they have no command in common; name the "
                   "commands alike with hyperfine --command-name");
}
