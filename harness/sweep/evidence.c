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
#include <unistd.h>

/* Safe on any file system; the digest keeps apart names that this makes alike. */
static const char *file_stem(const char *workload_name, const char *algorithm_name) {
    const char *names = format_text("%s\n%s", workload_name, algorithm_name);
    char *stem =
        copy_text(format_text("%.60s-%.60s-%06x", workload_name, algorithm_name,
                              (unsigned)(digest_bytes(DIGEST_START, names, strlen(names)) >> 40)));
    for (char *letter = stem; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == stem))
            *letter = '_';
    return stem;
}

static bool save_text(const char *folder, const char *stem, const char *extension,
                      const char *text) {
    const char *path = format_text("%s/%s%s", folder, stem, extension);
    return write_whole_file(path, text, strlen(text));
}

/* The option that gives the script its solver. NULL on failure. */
static const char *save_solver(const solver *entry, const char *folder) {
    if (entry->origin != ORIGIN_PLUGIN)
        return solver_option(entry);
    const char *stem = file_stem("plugin", basename(entry->source));
    size_t size;
    OWNED char *bytes = read_whole_file(entry->source, &size);
    const char *name = bytes
                           ? format_text("%s-%06x.so", stem,
                                         (unsigned)(digest_bytes(DIGEST_START, bytes, size) >> 40))
                           : NULL;
    const char *path = name ? format_text("%s/%s", folder, name) : NULL;
    return path && (access(path, F_OK) == 0 || write_whole_file(path, bytes, size))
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
    add_steps(history, &warm_up, NULL);
    add_steps(history, &pass, NULL);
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
        add_steps(&found.failing, &opening, NULL);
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

/* NULL on failure. */
static const char *check_part(const workload *work, const participant *one, repetition failed,
                              const char *folder, const char *stem) {
    query_set witness = find_witness(work, one);
    const bool recurs = witness.count > 0;
    const char *own_stem = join_text(stem, witness.map_count > 1 ? "-with-others" : "-again");
    query_set saved = copy_set(recurs ? &witness : &one->failed_on);
    for (size_t i = 0; !is_field(algorithm_of(one)) && i < saved.count; i++)
        saved.steps[i].goals = (index_range){0};
    failed.maze_words = save_set(&saved, format_text("%s/%s", folder, own_stem),
                                 format_text("\"$here\"/%s", own_stem));
    clear_query_set(&saved);
    clear_query_set(&witness);
    if (!failed.maze_words)
        return NULL;
    return recurs
               ? format_text("# With the queries that the fault needs before it.\n%s --fail-fast\n",
                             check_command_line(&failed))
               : format_text("%s --fail-fast || exit\necho 'The fault seen in the sweep did not "
                             "recur: look "
                             "for uninitialised memory, threads or clocks.' >&2\nexit 1\n",
                             check_command_line(&failed));
}

static bool can_solve(const participant *one) {
    return !is_field(algorithm_of(one)) && one->failed_on.edit_count == 0;
}

static bool save_script(const workload *work, const participant *one, repetition failed,
                        const char *folder, const char *stem) {
    static const char *const advice[] = {
        [ORIGIN_BUILT_IN] = "",
        [ORIGIN_PLUGIN] = "# Give another build of the plugin as an argument, to try that.\n",
        [ORIGIN_EXTERNAL] = "# Run this from the folder where the sweep was started.\n"};
    failed.solver_option = save_solver(&one->clock.timed, folder);
    const char *check = failed.solver_option ? check_part(work, one, failed, folder, stem) : NULL;
    if (!check)
        return false;
    failed.maze_words =
        repetition_of(&one->failed_on, 0, format_text("\"$here/%s.txt\"", stem)).maze_words;
    const char *solve =
        can_solve(one) ? join_text(solve_command_line(&failed), " --verify || exit\n") : "";
    const char *script = format_text("# %s %s.\n%shere=$(dirname -- \"$0\")\n%s%s", failed.name,
                                     one->clock.process.output->state.cause.text,
                                     advice[one->clock.timed.origin], solve, check);
    return save_text(folder, stem, ".sh", script);
}

static bool save_one(const workload *work, const participant *one, const char *folder) {
    const worker_state *result = &one->clock.process.output->state;
    const worker_options *limits = &one->clock.process.options;
    const char *name = one->clock.timed.algorithm->name,
               *printed = one->clock.process.process.printed;
    const char *stem = file_stem(work->name, name);
    const char *maze_path = format_text("%s/%s.txt", folder, stem);
    const bool was_preprocessing = result->is_preparing && preprocesses(&one->clock.timed);
    repetition failed =
        repetition_of(&one->failed_on, one->failed_on.count - 1, shell_word(maze_path));
    failed.name = name;
    failed.solver_option = solver_option(&one->clock.timed);
    failed.timeout = result->status == RAN_TIMEOUT && !was_preprocessing ? limits->timeout : 0;
    const char *solve = can_solve(one)
                            ? join_text(solve_command_line(&failed),
                                        " --verify\n  or, should it need earlier queries: ")
                            : "";
    const char *script_path = format_text("%s/%s.sh", folder, stem),
               *script_word = shell_word(script_path);
    const char *last_words = last_line_printed(&one->clock.process);
    progress_say("%s: %s: %s %s%s%s%s\n  to reproduce: %ssh %s", status_names[result->status],
                 work->name, name, result->cause.text,
                 result->status == RAN_TIMEOUT && was_preprocessing ? "; raise --prepare-timeout"
                                                                    : "",
                 *last_words ? "\n  it last printed: " : "", last_words, solve, script_word);
    return make_folder(folder) && write_maze(maze_path, one->failed_on.maps) &&
           (!*printed || save_text(folder, stem, ".log", printed)) &&
           save_script(work, one, failed, folder, stem);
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
