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
    const char *script_path;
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

static bool open_streams(int *streams, const char *data) {
    for (int i = 0; i < STREAM_COUNT; i++)
        streams[i] = memfd_create("gnuplot", MFD_CLOEXEC);
    if (streams[STDERR_FILENO] < 0 || dprintf(streams[STDIN_FILENO], "%s", data) < 0)
        return failure("cannot hand gnuplot its data: %s", strerror(errno));
    return true;
}

/* gnuplot quotes the faulty line first, and ends with its place and the cause. */
static bool explain_failure(const char *script_path, int errors) {
    char tail[1024] = "";
    const off_t size = lseek(errors, 0, SEEK_END), room = sizeof tail - 1;
    ssize_t length = pread(errors, tail, (size_t)room, size > room ? size - room : 0);
    while (length > 0 && tail[length - 1] == '\n')
        tail[--length] = '\0';
    const char *line_end = strrchr(tail, '\n');
    return failure("gnuplot failed on %s: %s; the scripts need gnuplot 5.4 or later", script_path,
                   line_end ? line_end + 1 : tail);
}

static bool start_job(const char *program, const gnuplot_job *job, gnuplot_process *process) {
    const char *resource = format_text("scripts/plots/%s", job->script);

    *process = (gnuplot_process){.streams = {-1, -1, -1}};
    if (!open_streams(process->streams, job->data) ||
        !(process->script_path = find_resource(resource)))
        return false;
    char *const words[] = {copy_text(program),
                           (char[]){"-d"},
                           (char[]){"-c"},
                           copy_text(process->script_path),
                           (char[]){"/dev/stdin"},
                           copy_text(job->format),
                           NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, process->streams[i], i);
    void (*on_size_limit)(int) = signal(SIGXFSZ, SIG_DFL); /* else it would cut the picture short */
    if (!error)
        error = posix_spawn(&process->id, program, &actions, NULL, words, environ);
    signal(SIGXFSZ, on_size_limit);
    posix_spawn_file_actions_destroy(&actions);
    return !error || failure("cannot start %s: %s", program, strerror(error));
}

static bool take_picture(const gnuplot_process *process, int status, gnuplot_job *job) {
    if (WIFSIGNALED(status))
        return failure("gnuplot was stopped on %s: %s", process->script_path,
                       strsignal(WTERMSIG(status)));
    if (status != 0)
        return explain_failure(process->script_path, process->streams[STDERR_FILENO]);
    const off_t size = lseek(process->streams[STDOUT_FILENO], 0, SEEK_END);
    job->size = size > 0 ? (size_t)size : 0;
    char *picture = KEPT_ARRAY(job->size + 1, 1);
    if (pread(process->streams[STDOUT_FILENO], picture, job->size, 0) != size)
        return failure("cannot read gnuplot's picture: %s", strerror(errno));
    job->picture = picture;
    return true;
}

/* Once one job has failed, the others are only waited for, so that its message stands. */
static bool finish_job(gnuplot_process *process, gnuplot_job *job, bool is_wanted) {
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
    gnuplot_process processes[MOST_AT_ONCE];
    bool is_well = true;
    for (size_t started = 0, finished = 0; finished < started || (is_well && started < count);)
        if (is_well && started < count && started - finished < MOST_AT_ONCE) {
            is_well = start_job(program, &jobs[started], &processes[started % MOST_AT_ONCE]);
            started++;
        } else {
            is_well = finish_job(&processes[finished % MOST_AT_ONCE], &jobs[finished], is_well);
            finished++;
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
