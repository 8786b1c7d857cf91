#include "sweep/evidence.h"

#include "execute/reproduce.h"
#include "sweep/progress.h"
#include "system/digest.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

/* Safe on any file system; the digest keeps apart names that this makes alike. */
static const char *file_stem(const char *workload_name, const char *algorithm_name) {
    const char *names = format_text("%s\n%s", workload_name, algorithm_name);
    char *stem = copy_text(format_text("%.60s-%.60s-%06x", workload_name, algorithm_name,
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

static bool save_script(const participant *one, repetition failed, const char *folder,
                        const char *stem) {
    static const char *const advice[] = {
        [ORIGIN_BUILT_IN] = "",
        [ORIGIN_PLUGIN] = "# Give another build of the plugin as an argument, to try that.\n",
        [ORIGIN_EXTERNAL] = "# Run this from the folder where the sweep was started.\n"};
    
    const char *option = save_solver(&one->clock.timed, folder);
    if (!option)
        return false;
    failed.maze_words = repetition_of(&one->failed_on, format_text("\"$here/%s.txt\"", stem)).maze_words;
    failed.solver_option = option;
    const char *solve = solve_command_line(&failed), *check = check_command_line(&failed);
    const char *script = format_text("# %s %s.\n%shere=$(dirname -- \"$0\")\n%s --verify || exit\n"
                                     "# The fault needs earlier queries on the same state.\n%s\n",
                                     failed.name, one->clock.process.output->state.cause.text,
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
repetition failed = repetition_of(&one->failed_on, shell_word(maze_path));
failed.name = name;
failed.solver_option = solver_option(&one->clock.timed);
failed.timeout = result->status == RAN_TIMEOUT && !was_preprocessing ? limits->timeout : 0;
    const char *solve = solve_command_line(&failed);
    const char *script_path = format_text("%s/%s.sh", folder, stem),
               *script_word = shell_word(script_path);
    const char *last_words = last_line_printed(&one->clock.process);
    progress_say(
        "%s: %s: %s %s%s%s%s\n  to reproduce: %s --verify\n  or, should it need earlier queries: sh %s",
        status_names[result->status], work->name, name, result->cause.text,
        result->status == RAN_TIMEOUT && was_preprocessing ? "; raise --prepare-timeout" : "",
        *last_words ? "\n  it last printed: " : "", last_words, solve, script_word);
    return make_folder(folder) && write_maze(maze_path, one->failed_on.maps) &&
           (!*printed || save_text(folder, stem, ".log", printed)) &&
           save_script(one, failed, folder, stem);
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
