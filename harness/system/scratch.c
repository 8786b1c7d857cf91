#include "system/scratch.h"

#include "system/memory.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* All scratch folders are in `top`, which a process of its own removes once the pipe closes. */
static struct {
    char *top;
    pid_t owner, remover;
    int pipe;
} scratch;

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about, (void)type, (void)place;
    remove(path);
    return 0;
}

static void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void await_remover(void) {
    if (getpid() != scratch.owner)
        return;
    close(scratch.pipe);
    waitpid(scratch.remover, NULL, 0);
}

static _Noreturn void remove_when_closed(int pipe_end) {
    setsid(); /* out of the reach of Ctrl-C */
    dup2(pipe_end, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    for (char nothing; read(STDIN_FILENO, &nothing, 1) < 0;)
        continue;
    remove_tree(scratch.top);
    _exit(0);
}

static bool make_top(void) {
    const char *place = getenv("TMPDIR");
    char *path = copy_text(join_text(place && *place ? place : "/tmp", "/mazebench-XXXXXX"));
    int ends[2];
    if (!mkdtemp(path) || pipe2(ends, O_CLOEXEC) != 0)
        return false;
    scratch.top = must_have(realpath(path, NULL));
    scratch.owner = getpid();
    scratch.pipe = ends[1];
    scratch.remover = fork();
    if (scratch.remover == 0)
        remove_when_closed(ends[0]);
    close(ends[0]);
    atexit(await_remover);
    return true;
}

const char *make_scratch_folder(void) {
    if (!scratch.top && !make_top())
        return NULL;
    return mkdtemp(copy_text(join_text(scratch.top, "/XXXXXX")));
}

void remove_scratch_folder(const char *path) {
    if (path)
        remove_tree(path);
}
