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
static char *file_stem(const char *workload_name, const char *algorithm_name) {
    OWNED char *names = format_text("%s\n%s", workload_name, algorithm_name);
    char *stem = format_text("%.60s-%.60s-%06x", workload_name, algorithm_name,
                             (unsigned)(digest_bytes(DIGEST_START, names, strlen(names)) >> 40));
    for (char *letter = stem; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == stem))
            *letter = '_';
    return stem;
}

static bool save_text(const char *folder, const char *stem, const char *extension,
                      const char *text) {
    OWNED char *path = format_text("%s/%s%s", folder, stem, extension);
    return write_whole_file(path, text, strlen(text));
}

/* The option that gives the script its solver. NULL on failure. */
static char *save_solver(const solver *entry, const char *folder) {
    if (entry->origin != ORIGIN_PLUGIN)
        return solver_option(entry);
    OWNED char *stem = file_stem("plugin", basename(entry->source));
    size_t size;
    OWNED char *bytes = read_whole_file(entry->source, &size);
    OWNED char *name = bytes
                           ? format_text("%s-%06x.so", stem,
                                         (unsigned)(digest_bytes(DIGEST_START, bytes, size) >> 40))
                           : NULL;
    OWNED char *path = name ? format_text("%s/%s", folder, name) : NULL;
    return path && (access(path, F_OK) == 0 || write_whole_file(path, bytes, size))
               ? format_text(" --plugin \"${1:-$here/%s}\"", name)
               : NULL;
}

static bool save_script(const participant *one, reproduction failed, const char *folder,
                        const char *stem) {
    static const char *const advice[] = {
        [ORIGIN_BUILT_IN] = "",
        [ORIGIN_PLUGIN] = "# Give another build of the plugin as an argument, to try that.\n",
        [ORIGIN_EXTERNAL] = "# Run this from the folder where the sweep was started.\n"};
    OWNED char *maze_word = format_text("\"$here/%s.txt\"", stem);
    OWNED char *option = save_solver(&one->clock.timed, folder);
    if (!option)
        return false;
    failed.maze_word = maze_word;
    failed.solver_option = option;
    OWNED char *solve = solve_command_line(&failed), *check = check_command_line(&failed);
    OWNED char *script = format_text("# %s %s.\n%shere=$(dirname -- \"$0\")\n%s || exit\n"
                                     "# The fault needs earlier queries on the same state.\n%s\n",
                                     failed.name, one->clock.process.result->cause.text,
                                     advice[one->clock.timed.origin], solve, check);
    return save_text(folder, stem, ".sh", script);
}

static bool save_one(const workload *work, const participant *one, const char *folder) {
    const worker_result *result = one->clock.process.result;
    const worker_options *limits = &one->clock.process.options;
    const char *name = one->clock.timed.algorithm->name,
               *printed = one->clock.process.process.printed;
    OWNED char *stem = file_stem(work->name, name);
    OWNED char *maze_path = format_text("%s/%s.txt", folder, stem);
    OWNED char *maze_word = shell_word(maze_path), *option = solver_option(&one->clock.timed);
    const bool was_preprocessing =
        result->is_preparing && one->clock.timed.algorithm->traits & MB_PREPROCESSES;
    const reproduction failed = {
        name, option, maze_word, &one->failed_on,
        result->status == ROW_TIMEOUT && !was_preprocessing ? limits->timeout : 0};
    OWNED char *solve = solve_command_line(&failed);
    OWNED char *script_path = format_text("%s/%s.sh", folder, stem),
               *script_word = shell_word(script_path);
    OWNED char *last_words = last_line_printed(&one->clock.process);
    progress_say(
        "%s: %s: %s %s%s%s%s\n  to reproduce: %s\n  or, should it need earlier queries: sh %s",
        row_status_names[result->status], work->name, name, result->cause.text,
        result->status == ROW_TIMEOUT && was_preprocessing ? "; raise --prepare-timeout" : "",
        *last_words ? "\n  it last printed: " : "", last_words, solve, script_word);
    return make_folder(folder) && write_maze(maze_path, one->failed_on.maps) &&
           (!*printed || save_text(folder, stem, ".log", printed)) &&
           save_script(one, failed, folder, stem);
}

bool save_evidence(const workload_run *run, const char *folder) {
    OWNED char *failures = format_text("%s/failures", folder);
    for (const participant *one = run->participants; one < run->participants + run->count; one++) {
        if (one->failed_on.count == 0)
            continue;
        if (one->clock.process.result->status == ROW_SKIPPED)
            progress_say("skipped: %s: %s %s", run->work->name, one->clock.timed.algorithm->name,
                         one->clock.process.result->cause.text);
        else if (!save_one(run->work, one, failures))
            return false;
    }
    if (run->cause)
        progress_say("skipped: %s: %s", run->work->name, run->cause);
    return true;
}
