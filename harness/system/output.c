#include "system/output.h"

#include "system/failure.h"
#include "system/memory.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct stat *inputs;
static size_t input_count;

static output *outputs; /* the newest first, with those that are closed */
static pid_t owner;     /* a forked child must leave its parent's drafts alone */

static bool is_name_of(const char *path, const struct stat *file) {
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

void protect_input(const char *path) {
    struct stat about;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &about) : stat(path, &about)) == 0)
        APPEND(inputs, input_count, about);
}

/* Fails if `path` is an input under any of its names, or a file in a folder that is one. */
static bool spares_inputs(const char *path) {
    char place[PATH_MAX];
    if (!realpath(path, place))
        return true;
    for (char *slash; (slash = strrchr(place, '/')); *slash = '\0')
        for (size_t i = 0; i < input_count; i++)
            if (is_name_of(place, &inputs[i]))
                return failure("writing %s would replace an input; choose another name", path);
    return true;
}

static void remove_drafts(void) {
    for (const output *file = outputs; file && owner == getpid(); file = file->next)
        if (file->draft)
            unlink(file->draft);
}

static void remove_drafts_and_die(int signal_number) {
    remove_drafts();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void watch_for_early_ends(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    owner = getpid();
    atexit(remove_drafts);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], remove_drafts_and_die) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

/* A device or a pipe is written to. A file is replaced, or what a link points to, but only if it
 * may be written. */
static FILE *open_stream(output *file) {
    if (strcmp(file->path, "-") == 0)
        return stdout;
    struct stat existing;
    const bool exists = stat(file->path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return fopen(file->path, "we");
    char target[PATH_MAX];
    if (exists && (access(file->path, W_OK) != 0 || !realpath(file->path, target)))
        return NULL;
    file->path = exists ? copy_text(target) : file->path;
    file->draft = format_text("%s.%d" DRAFT_SUFFIX, file->path, (int)getpid());
    FILE *stream = fopen(file->draft, "we");
    if (stream && exists)
        fchmod(fileno(stream), existing.st_mode);
    return stream;
}

/* Two names of one path, however they are spelt, lead to one draft. */
static bool has_own_place(const output *file) {
    struct stat own;
    fstat(fileno(file->stream), &own);
    for (const output *other = file->next; other; other = other->next)
        if (other->stream == file->stream || (other->draft && is_name_of(other->draft, &own)))
            return failure("two outputs go to %s; give each its own name", file->path);
    return true;
}

output *output_open(const char *path) {
    if (!owner)
        watch_for_early_ends();
    output *file = allocate(1, sizeof *file);
    *file = (output){.path = copy_text(path), .next = outputs};
    outputs = file;
    file->stream = open_stream(file);
    if (!file->stream)
        record_failure("cannot write %s: %s; choose another place", path, strerror(errno));
    else if (has_own_place(file) && (!file->draft || spares_inputs(file->path)))
        return file;
    output_discard(file);
    return NULL;
}

/* A stream remembers that a write failed but not why, so one more write is tried to set errno. */
static bool finish_stream(FILE *stream) {
    const bool has_failed = ferror(stream);
    errno = EIO;
    if (has_failed)
        putc('\n', stream);
    return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && !has_failed;
}

bool output_commit(output *file) {
    if (file->draft && !spares_inputs(file->path)) /* an input may have been read since */
        return false;
    const char *name = file->stream == stdout ? "standard output" : file->path;
    const bool is_written =
        (finish_stream(file->stream) && (!file->draft || rename(file->draft, file->path) == 0)) ||
        failure("cannot write %s: %s; make room or choose another place", name, strerror(errno));
    file->stream = NULL;
    output_discard(file);
    return is_written;
}

void output_discard(output *file) {
    if (!file)
        return;
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->draft)
        unlink(file->draft);
    file->stream = NULL;
    file->draft = NULL;
}

/* Opening a FIFO and closing it again would end its reader. */
bool can_write(const char *path) {
    struct stat existing;
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode))
        return true;
    output *file = output_open(path);
    output_discard(file);
    return file != NULL;
}

bool make_folder(const char *path) {
    char *parent = copy_text(join_text(path, "/"));
    for (char *slash = strchr(parent + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(parent, 0777) != 0 && errno != EEXIST)
            return failure("cannot make the folder %s: %s; choose another place", parent,
                           strerror(errno));
        *slash = '/';
    }
    return true;
}
