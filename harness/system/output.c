#include "system/output.h"

#include "system/failure.h"

#include "system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    dev_t device;
    ino_t inode;
} file_identity;

static file_identity *inputs;
static size_t input_count;

void protect_input(const char *path) {
    struct stat about;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &about) : stat(path, &about)) == 0)
        APPEND(inputs, input_count, (file_identity){about.st_dev, about.st_ino});
}

static bool is_input(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0)
        return false;
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i].device == about.st_dev && inputs[i].inode == about.st_ino)
            return true;
    return false;
}

/* Fails if writing `path` would replace an input, under any of its names. */
static bool spares_inputs(const char *path) {
    if (is_input(path))
        return failure("writing %s would replace an input; choose another name", path);
    OWNED char *folder = realpath(path, NULL);
    for (char *slash; folder && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (is_input(folder))
            return failure("writing %s would replace a file of the input %s; choose another name",
                           path, folder);
    }
    return true;
}

static output *open_outputs;
static pid_t owner; /* a forked child must leave its parent's drafts alone */

static void remove_drafts(void) {
    for (const output *file = open_outputs; file && owner == getpid(); file = file->next)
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
    if (owner)
        return;
    owner = getpid();
    atexit(remove_drafts);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], remove_drafts_and_die) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

static void forget(output *file) {
    output **link = &open_outputs;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;

    free(file);
}

/* A stream remembers only that a write failed, and errno changes long before the commit. */
static ssize_t write_bytes(void *cookie, const char *bytes, size_t size) {
    output *file = cookie;
    size_t done = 0;
    while (done < size && !file->error) {
        const ssize_t count = write(file->descriptor, bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            file->error = errno;
    }
    return (ssize_t)done;
}

static int close_descriptor(void *cookie) {
    return close(((output *)cookie)->descriptor);
}

static FILE *open_path(output *file, const char *path) {
    const cookie_io_functions_t functions = {.write = write_bytes, .close = close_descriptor};
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return file->descriptor < 0 ? NULL : must_have(fopencookie(file, "w", functions));
}

static FILE *open_stream(output *file) {
    if (strcmp(file->path, "-") == 0)
        return stdout;
    struct stat existing;
    const bool exists = stat(file->path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return open_path(file, file->path);
    if (exists) { /* replace what a link points to, and only if it may be written */
        char *target = access(file->path, W_OK) == 0 ? realpath(file->path, NULL) : NULL;
        if (!target)
            return NULL;
        file->path = keep(target);
    }
    file->draft = format_text("%s.%d" DRAFT_SUFFIX, file->path, (int)getpid());
    FILE *stream = open_path(file, file->draft);
    if (stream && exists)
        fchmod(file->descriptor, existing.st_mode);
    return stream;
}

/* Two names of one path, however they are spelt, lead to one draft. */
static bool is_open_twice(const output *file) {
    struct stat own, others;
    for (const output *other = file->next; other; other = other->next)
        if (other->stream == file->stream ||
            (file->draft && other->draft && stat(file->draft, &own) == 0 &&
             stat(other->draft, &others) == 0 && own.st_dev == others.st_dev &&
             own.st_ino == others.st_ino))
            return true;
    return false;
}

/* A device or a pipe is written to, and not replaced. */
static bool may_write(const output *file) {
    if (is_open_twice(file))
        return failure("two outputs go to %s; give each its own name", file->path);
    return !file->draft || spares_inputs(file->path);
}

output *output_open(const char *path) {
    watch_for_early_ends();
    output *file = allocate(1, sizeof *file);
    *file = (output){.path = format_text("%s", path), .next = open_outputs};
    open_outputs = file;
    file->stream = open_stream(file);
    if (!file->stream) {
        record_failure("cannot write %s: %s; choose another place", path, strerror(errno));
        forget(file);
        return NULL;
    }
    if (may_write(file))
        return file;
    output_discard(file);
    return NULL;
}

bool output_commit(output *file) {
    if (!may_write(file)) { /* an input may have been read since */
        output_discard(file);
        return false;
    }
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    if (file->stream != stdout)
        written &= fclose(file->stream) == 0;
    written = written && (!file->draft || rename(file->draft, file->path) == 0);
    if (!written) {
        record_failure("cannot write %s: %s; make room or choose another place",
                       file->stream == stdout ? "standard output" : file->path,
                       strerror(file->error ? file->error : errno));
        if (file->draft)
            unlink(file->draft);
    }
    forget(file);
    return written;
}

void output_discard(output *file) {
    if (!file)
        return;
    if (file->stream != stdout)
        fclose(file->stream);
    if (file->draft)
        unlink(file->draft);
    forget(file);
}

/* Opening a FIFO and closing it again would end its reader. */
bool can_write(const char *path) {
    struct stat existing;
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode))
        return true;
    output *file = output_open(path);
    const bool opened = file != NULL;
    output_discard(file);
    return opened;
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
