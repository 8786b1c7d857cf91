/* No shell is involved, and gnuplot never sees a user's path, where "<" or "|" would start one. Its
 * streams are files in memory, because it does not notice a failed write. */
#include "system/gnuplot.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, MOST_AT_ONCE = 4 };

typedef struct {
    int streams[STREAM_COUNT];
    pid_t id; /* 0 unless it started */
} gnuplot_process;

/* NULL if it is not on the PATH. */
static const char *find_gnuplot(void) {
    const char *search_path = getenv("PATH");
    char *folders = copy_text(search_path ? search_path : "/usr/bin");
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) {
        const char *path = format_text("%s/gnuplot", *folder ? folder : ".");
        if (access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

bool have_gnuplot(void) {
    return find_gnuplot() != NULL;
}

static bool start_job(const char *program, const gnuplot_job *job, gnuplot_process *process) {
    int *streams = process->streams;
    for (int i = 0; i < STREAM_COUNT; i++)
        streams[i] = memfd_create("gnuplot", MFD_CLOEXEC);
    if (streams[STDERR_FILENO] < 0 || dprintf(streams[STDIN_FILENO], "%s", job->data) < 0)
        return failure("cannot hand gnuplot its data: %s", strerror(errno));
    const char *script = find_resource(join_text("scripts/plots/", job->script));
    if (!script)
        return false;
    const char *words[] = {program, "-d", "-c", script, "/dev/stdin", job->format, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    void (*on_size_limit)(int) = signal(SIGXFSZ, SIG_DFL); /* else it would cut the picture short */
    if (!error)
        error = posix_spawn(&process->id, program, &actions, NULL, (void *)words, environ);
    signal(SIGXFSZ, on_size_limit);
    posix_spawn_file_actions_destroy(&actions);
    return !error || failure("cannot start %s: %s", program, strerror(error));
}

static char *read_stream(int stream, size_t *size) {
    char *bytes = read_whole_file(format_text("/proc/self/fd/%d", stream), size);
    return bytes ? keep(bytes) : NULL;
}

static bool take_picture(const gnuplot_process *process, int status, gnuplot_job *job) {
    if (WIFSIGNALED(status))
        return failure("gnuplot was stopped on %s: %s", job->script, strsignal(WTERMSIG(status)));
    if (status == 0)
        return (job->picture = read_stream(process->streams[STDOUT_FILENO], &job->size)) != NULL;
    /* gnuplot quotes the faulty line first, and ends with its place and the cause. */
    char *errors = read_stream(process->streams[STDERR_FILENO], &(size_t){0});
    const char *last_line = "";
    for (const char *line; (line = strsep(&errors, "\n"));)
        last_line = *line ? line : last_line;
    return failure("gnuplot failed on %s: %s; the scripts need gnuplot 5.4 or later", job->script,
                   last_line);
}

/* Once one job has failed, the others are only waited for, so that its message stands. */
static bool finish_job(const gnuplot_process *process, gnuplot_job *job, bool is_wanted) {
    int status = W_EXITCODE(1, 0);
    if (process->id)
        TEMP_FAILURE_RETRY(waitpid(process->id, &status, 0));
    const bool is_drawn = is_wanted && take_picture(process, status, job);
    for (int i = 0; i < STREAM_COUNT; i++)
        close(process->streams[i]);
    return is_drawn;
}

bool run_gnuplot_jobs(gnuplot_job *jobs, size_t count) {
    const char *program = find_gnuplot();
    if (!program)
        return failure("cannot draw without gnuplot; install it (apt install gnuplot-nox)");
    OWNED gnuplot_process *processes = allocate(count, sizeof *processes);
    bool is_well = true;
    for (size_t started = 0, next = 0; next < count && (is_well || next < started); next++) {
        for (; is_well && started < count && started < next + MOST_AT_ONCE; started++)
            is_well = start_job(program, &jobs[started], &processes[started]);
        is_well = finish_job(&processes[next], &jobs[next], is_well);
    }
    return is_well;
}

bool run_gnuplot(const char *script, const char *data, const char *picture_path) {
    const char *dot = strrchr(picture_path, '.'), *format = dot ? dot + 1 : "";
    if (strcmp(format, "svg") != 0 && strcmp(format, "pdf") != 0 && strcmp(format, "png") != 0)
        return failure("cannot draw %s; end its name in .svg, .pdf or .png", picture_path);
    gnuplot_job job = {.script = script, .data = data, .format = format};
    return run_gnuplot_jobs(&job, 1) && write_whole_file(picture_path, job.picture, job.size);
}
