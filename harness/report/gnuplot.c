/* No shell is involved, and gnuplot never sees a user's path, where "<" or "|" would start one. Its
 * streams are files in memory, because it does not notice a failed write. */
#include "report/gnuplot.h"

#include "system/failure.h"
#include "system/memory.h"
#include "system/output.h"
#include "system/resources.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

/* NULL if it is not on the PATH. */
static char *find_gnuplot(void) {
    const char *search_path = getenv("PATH");
    OWNED char *folders = format_text("%s", search_path ? search_path : "/usr/bin");
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) {
        char *path = format_text("%s/gnuplot", *folder ? folder : ".");
        if (access(path, X_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

bool have_gnuplot(void) {
    OWNED char *program = find_gnuplot();
    return program != NULL;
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

static bool run_script(char *program, char *script_path, char *format, const int *streams) {
    char *const words[] = {
        program, (char[]){"-d"}, (char[]){"-c"}, script_path, (char[]){"/dev/stdin"}, format, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    pid_t process = 0;
    void (*on_size_limit)(int) = signal(SIGXFSZ, SIG_DFL); /* else it would cut the picture short */
    if (!error)
        error = posix_spawn(&process, program, &actions, NULL, words, environ);
    signal(SIGXFSZ, on_size_limit);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return failure("cannot start %s: %s", program, strerror(error));
    int status = 0;
    const bool has_ended = TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) == process;
    if (WIFSIGNALED(status))
        return failure("gnuplot was stopped on %s: %s", script_path, strsignal(WTERMSIG(status)));
    return (has_ended && status == 0) || explain_failure(script_path, streams[STDERR_FILENO]);
}

static bool save_picture(int drawn, const char *path) {
    output *file = output_open(path);
    if (!file)
        return false;
    char bytes[1 << 16];
    lseek(drawn, 0, SEEK_SET);
    for (ssize_t length; (length = read(drawn, bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)length, file->stream);
    return output_commit(file);
}

bool run_gnuplot(const char *script, const char *data, const char *picture_path) {
    const char *dot = strrchr(picture_path, '.');
    OWNED char *format = format_text("%s", dot ? dot + 1 : "");
    if (strcmp(format, "svg") != 0 && strcmp(format, "pdf") != 0 && strcmp(format, "png") != 0)
        return failure("cannot draw %s; end its name in .svg, .pdf or .png", picture_path);
    OWNED char *program = find_gnuplot();
    if (!program)
        return failure("cannot draw %s without gnuplot; install it (apt install gnuplot-nox)",
                       picture_path);
    OWNED char *resource = format_text("scripts/plots/%s", script);
    OWNED char *script_path = find_resource(resource);
    if (!script_path)
        return false;
    int streams[STREAM_COUNT];
    const bool drawn = open_streams(streams, data) &&
                       run_script(program, script_path, format, streams) &&
                       save_picture(streams[STDOUT_FILENO], picture_path);
    for (int i = 0; i < STREAM_COUNT; i++)
        close(streams[i]);
    return drawn;
}
