#include "sweep/evidence.h"

#include "check/shrink.h"
#include "check/steps.h"
#include "execute/reproduce.h"
#include "sweep/progress.h"
#include "system/digest.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"
#include "workload/variants.h"

#include <ctype.h>
#include <string.h>

static unsigned short_digest(const char *bytes, size_t size) {
    return (unsigned)(digest_bytes(DIGEST_START, bytes, size) >> 40);
}

/* Safe on any file system; the digest keeps apart names that this makes alike. */
static const char *file_stem(const char *workload_name, const char *algorithm_name) {
    const char *names = format_text("%s\n%s", workload_name, algorithm_name);
    char *stem = copy_text(format_text("%.60s-%.60s-%06x", workload_name, algorithm_name,
                                       short_digest(names, strlen(names))));
    for (char *letter = stem; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == stem))
            *letter = '_';
    return stem;
}

static bool save_text(const char *path, const char *text) {
    return write_whole_file(path, text, strlen(text));
}

/* The option that gives the script its solver. NULL on failure. */
static const char *save_solver(const solver *entry, const char *folder) {
    if (entry->origin != ORIGIN_PLUGIN)
        return solver_option(entry);
    size_t size;
    OWNED char *bytes = read_whole_file(entry->source, &size);
    if (!bytes)
        return NULL;
    const char *name = format_text("plugin-%06x.so", short_digest(bytes, size));
    return write_whole_file(format_text("%s/%s", folder, name), bytes, size)
               ? format_text(" --plugin \"${1:-$here/%s}\"", name)
               : NULL;
}

/* Adds a set as a pass asks it: after the warm-up, whose state is held until the end. An index is
 * warmed up on the set's own maps. */
static void add_pass(query_set *history, const query_set *set, const mb_algorithm *algorithm,
                     int32_t shift) {
    query_set all = with_warm_up(set, algorithm);
    const size_t first = history->count;
    query_set warm_up =
                  without_steps(&all, 0, all.map_count > set->map_count ? set->count : all.count),
              pass = copy_set(set);
    shift_set(&pass, algorithm, shift);
    add_copies(history, &warm_up, NULL);
    add_copies(history, &pass, NULL);
    if (warm_up.count > 0 && set->edit_count == 0) {
        add_query(history, warm_up.steps->start, warm_up.steps->goal);
        history->steps[history->count - 1].map = history->steps[first].map;
    }
    clear_query_set(&pass);
    clear_query_set(&warm_up);
    clear_query_set(&all);
}

/* Asks the workload's sets again, with the first before each, until the solver fails. */
static counterexample search_workload(const workload *work, checker *tester, int32_t shift) {
    const mb_algorithm *algorithm = tester->tested.algorithm;
    counterexample found = {0};
    query_set set = {0}, opening = {0};
    workload_cursor cursor = {0};
    while (found.result.status == RAN_OK && next_query_set(work, &cursor, &set) && set.count > 0) {
        clear_query_set(&found.failing);
        found.failing.rule = set.rule;
        add_copies(&found.failing, &opening, NULL);
        add_pass(&found.failing, &set, algorithm, 0);
        if (shift > 0)
            add_pass(&found.failing, &set, algorithm, shift);
        if (opening.count == 0)
            opening = copy_set(&found.failing);
        close_checker(tester);
        *tester = (checker){.tested = tester->tested,
                            .timeout = tester->timeout,
                            .most_queries = found.failing.count};
        found.result = check_queries(tester, &found.failing);
    }
    close_cursor(&cursor);
    clear_query_set(&set);
    clear_query_set(&opening);
    return found;
}

/* Steps that make the solver fail in a new process, or none. The map at fault is tried alone first.
 * A timeout is taken on trust, since it would have to be waited out again. */
static query_set find_witness(const workload *work, const participant *one) {
    const worker_state *result = &one->clock.process.output->state;
    checker tester = {.tested = one->clock.timed,
                      .timeout = one->clock.process.options.timeout,
                      .most_queries = one->failed_on.count};
    counterexample found = {0};
    if (result->status == RAN_TIMEOUT || check_queries(&tester, &one->failed_on).status != RAN_OK) {
        found.failing = copy_set(&one->failed_on);
    } else {
        found = search_workload(work, &tester, result->shift);
        if (found.result.status == RAN_OK || !shrink_exercise(&tester, &found))
            clear_query_set(&found.failing);
    }
    close_checker(&tester);
    return found.failing;
}

/* The part of the script that asks the queries which the fault needs before it. NULL on failure. */
static const char *check_part(const workload *work, const participant *one, repetition failed,
                              const char *folder, const char *stem) {
    query_set witness = find_witness(work, one);
    const bool recurs = witness.count > 0;
    const char *own_stem = join_text(stem, witness.map_count > 1 ? "-with-others" : "-again");
    if (!recurs)
        witness = copy_set(&one->failed_on);
    for (size_t i = 0; !is_field(algorithm_of(one)) && i < witness.count; i++)
        witness.steps[i].goals = (index_range){0};
    failed.maze_words = save_set(&witness, format_text("%s/%s", folder, own_stem),
                                 format_text("\"$here\"/%s", own_stem));
    clear_query_set(&witness);
    if (!failed.maze_words)
        return NULL;
    return format_text("%s --fail-fast%s\n", check_command_line(&failed),
                       recurs
                           ? ""
                           : " || exit\necho 'The fault seen in the sweep did not recur: look for "
                             "uninitialised memory, threads or clocks.' >&2\nexit 1");
}

/* Asks the query at fault alone, and if that passes, with the others. NULL on failure. */
static const char *make_script(const workload *work, const participant *one, bool outstayed_timeout,
                               const char *folder, const char *stem) {
    static const char *const advice[] = {
        [ORIGIN_BUILT_IN] = "",
        [ORIGIN_PLUGIN] = "# Give another build of the plugin as an argument, to try that.\n",
        [ORIGIN_EXTERNAL] = "# Run this from the folder where the sweep was started.\n"};
    repetition failed = repetition_of(&one->failed_on, one->failed_on.count - 1,
                                      format_text("\"$here/%s.txt\"", stem));
    failed.name = algorithm_of(one)->name;
    failed.timeout = outstayed_timeout ? one->clock.options.timeout : 0;
    failed.solver_option = save_solver(&one->clock.timed, folder);
    const char *check = failed.solver_option ? check_part(work, one, failed, folder, stem) : NULL;
    if (!check)
        return NULL;
    const char *script =
        format_text("# %s %s.\n%shere=$(dirname -- \"$0\")\n", failed.name,
                    one->clock.process.output->state.cause.text, advice[one->clock.timed.origin]);
    if (!is_field(algorithm_of(one)) && one->failed_on.edit_count == 0)
        append_text(&script, "%s --verify || exit\n", solve_command_line(&failed));
    return join_text(script, check);
}

static bool save_one(const workload *work, const participant *one, const char *folder) {
    const worker *process = &one->clock.process;
    const worker_state *result = &process->output->state;
    const char *name = algorithm_of(one)->name, *stem = file_stem(work->name, name);
    const char *path = format_text("%s/%s", folder, stem), *last_words = last_line_printed(process);
    const bool is_timeout = result->status == RAN_TIMEOUT;
    const bool was_preprocessing = result->is_preparing && preprocesses(&one->clock.timed);
    progress_say("%s: %s: %s %s%s", status_names[result->status], work->name, name,
                 result->cause.text,
                 is_timeout && was_preprocessing ? "; raise --prepare-timeout" : "");
    if (*last_words)
        progress_say("  it last printed: %s", last_words);
    progress_say("  to reproduce: sh %s", shell_word(join_text(path, ".sh")));
    if (!make_folder(folder) || !write_maze(join_text(path, ".txt"), one->failed_on.maps) ||
        (*last_words && !save_text(join_text(path, ".log"), process->process.printed)))
        return false;
    const char *script = make_script(work, one, is_timeout && !was_preprocessing, folder, stem);
    return script && save_text(join_text(path, ".sh"), script);
}

bool save_evidence(const workload_run *run, const char *folder) {
    const char *failures = format_text("%s/failures", folder);
    for (const participant *one = run->participants; one < run->participants + run->count; one++) {
        if (one->failed_on.count == 0)
            continue;
        if (one->clock.process.output->state.status == RAN_SKIPPED)
            progress_say("skipped: %s: %s %s", run->work->name, one->clock.timed.algorithm->name,
                         one->clock.process.output->state.cause.text);
        else if (!save_one(run->work, one, failures))
            return false;
    }
    if (run->cause)
        progress_say("skipped: %s: %s", run->work->name, run->cause);
    return true;
}
