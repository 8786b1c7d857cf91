/* The plugin around an entry's library, which it carries inside itself.
 *
 * The competition runs one process to preprocess a map and another to search it, and entries rely
 * on that. So preprocessing runs in a child process, and each state loads its own copy of the
 * library, whose global variables are fresh and which no other state sees. Queries are plain calls.
 *
 * It is compiled beside the files `library` and `name`, with ANY_ANGLE, OPTIMAL and ONLINE defined.
 */
#include "entry_library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef OPTIMAL
#define ANY_ANGLE false
#define OPTIMAL false
#define ONLINE false
#endif

__asm__(".pushsection .rodata\n"
        "library_start: .incbin \"library\"\n"
        "library_end:\n"
        "entry_name: .incbin \"name\"\n"
        ".byte 0\n"
        ".popsection");
__attribute__((visibility("hidden"))) extern const char library_start[], library_end[],
    entry_name[];

typedef struct {
    const mb_grid *grid;
    char folder[PATH_MAX]; /* which holds the library's copy, and the index in index_data/ */
    void *handle;
    const entry_library *entry;
    size_t index_bytes;
    mb_cell only_waypoint;
} entry_state;

typedef struct {
    char text[PATH_MAX + 32];
} path;

/* No status fits these failures. The harness reports the exit, and this line gives the cause. */
static _Noreturn void give_up(const char *action, const char *object, const char *cause) {
    fprintf(stderr, "%s: cannot %s %s: %s\n", entry_name, action, object, cause);
    _exit(2);
}

static path in_folder(const entry_state *self, const char *name) {
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", self->folder, name);
    return joined;
}

static void make_folder(entry_state *self) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/gppc-XXXXXX", parent);
    if (!mkdtemp(pattern) || !realpath(pattern, self->folder) ||
        mkdir(in_folder(self, "index_data").text, 0700) != 0)
        give_up("make a folder in", parent, strerror(errno));
    const path library = in_folder(self, "entry.so");
    const size_t size = (size_t)((uintptr_t)library_end - (uintptr_t)library_start);
    FILE *file = fopen(library.text, "wbe");
    if (!file || fwrite(library_start, 1, size, file) != size || fclose(file) != 0)
        give_up("write", library.text, strerror(errno));
}

/* The process's own folder and standard output, while the entry has others. */
typedef struct {
    int folder, output;
} surroundings;

/* The entry's stray files land in the state's folder, and its progress reports are dropped. */
static surroundings enter_folder(const entry_state *self) {
    fflush(NULL);
    const surroundings before = {open(".", O_PATH | O_CLOEXEC),
                                 fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (before.folder < 0 || nowhere < 0 || dup2(nowhere, STDOUT_FILENO) < 0 ||
        chdir(self->folder) != 0)
        give_up("enter", self->folder, strerror(errno));
    close(nowhere);
    return before;
}

static void leave_folder(const entry_state *self, surroundings before) {
    fflush(stdout);
    if (fchdir(before.folder) != 0)
        give_up("leave", self->folder, strerror(errno));
    dup2(before.output, STDOUT_FILENO);
    close(before.folder);
    close(before.output);
}

static void load_library(entry_state *self) {
    self->handle = dlopen(in_folder(self, "entry.so").text, RTLD_NOW | RTLD_LOCAL);
    self->entry = self->handle ? dlsym(self->handle, "mb_gppc_entry") : NULL;
    if (!self->entry)
        give_up("load", "the entry", dlerror());
    /* OpenMP's idle threads would crash if their code went with the entry's. */
    dlopen("libgomp.so.1", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}

/* If the entry crashes or exits with an error, this process does the same. */
static mb_status preprocess_in_child(entry_state *self, const char *index_prefix) {
    enum { EXIT_NO_MEMORY = 112 };
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
            _exit(2);
        load_library(self);
        const mb_status status = self->entry->preprocess(self->grid, index_prefix);
        dlclose(self->handle); /* global streams write their files out here */
        fflush(NULL);
        _exit(status == MB_OK ? 0 : EXIT_NO_MEMORY);
    }
    int ending = 0;
    while (child < 0 || waitpid(child, &ending, 0) < 0)
        if (child < 0 || errno != EINTR)
            give_up("run", "PreprocessMap", strerror(errno));
    if (ending == 0 || (WIFEXITED(ending) && WEXITSTATUS(ending) == EXIT_NO_MEMORY))
        return ending == 0 ? MB_OK : MB_NO_MEMORY;
    fprintf(stderr, "%s: PreprocessMap failed\n", entry_name);
    if (WIFSIGNALED(ending))
        raise(WTERMSIG(ending));
    _exit(WIFEXITED(ending) ? WEXITSTATUS(ending) : 2);
}

/* nftw passes no context. */
static _Thread_local size_t file_bytes;

static int add_size(const char *name, const struct stat *about, int type, struct FTW *place) {
    (void)name, (void)place;
    file_bytes += type == FTW_F ? (size_t)about->st_size : 0;
    return 0;
}

static int remove_file(const char *name, const struct stat *about, int type, struct FTW *place) {
    (void)about, (void)type, (void)place;
    remove(name);
    return 0;
}

enum { OPEN_FOLDERS = 8 };

/* An entry may read its index into memory, or map its files. */
static size_t measure_index(const entry_state *self) {
    file_bytes = 0;
    nftw(self->folder, add_size, OPEN_FOLDERS, FTW_PHYS);
    const size_t heap_bytes = self->entry->heap_bytes();
    return heap_bytes > file_bytes ? heap_bytes : file_bytes;
}

static void release(void *state) {
    entry_state *self = state;
    if (self->handle) {
        const surroundings before = enter_folder(self);
        dlclose(self->handle);
        leave_folder(self, before);
    }
    nftw(self->folder, remove_file, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(self);
}

static mb_status prepare(const mb_grid *grid, int moves, void **state) {
    (void)moves;
    if (grid->rows > INT16_MAX || grid->cols > INT16_MAX)
        return MB_TOO_LARGE;
    entry_state *self = calloc(1, sizeof *self);
    if (!self)
        return MB_NO_MEMORY;
    self->grid = grid;
    make_folder(self);
    const path index_prefix = in_folder(self, "index_data/map");
    const surroundings before = enter_folder(self);
    mb_status status = preprocess_in_child(self, index_prefix.text);
    if (status == MB_OK) {
        load_library(self);
        unlink("entry.so");
        status = self->entry->prepare(grid, index_prefix.text);
    }
    leave_folder(self, before);
    if (status != MB_OK) {
        release(self);
        return status;
    }
    self->index_bytes = measure_index(self);
    *state = self;
    return MB_OK;
}

/* The competition never asks from or to a wall, so entries need not cope with that. */
static mb_status query(void *state, mb_cell start, mb_cell goal, mb_answer *answer) {
    entry_state *self = state;
    if (!mb_is_free(self->grid, start.row, start.col) ||
        !mb_is_free(self->grid, goal.row, goal.col))
        return MB_NO_PATH;
    if (start.row != goal.row || start.col != goal.col)
        return self->entry->query(start, goal, answer);
    if (ANY_ANGLE) {
        self->only_waypoint = start;
        answer->waypoints = &self->only_waypoint;
        answer->waypoint_count = 1;
    }
    return MB_OK;
}

static size_t index_bytes(const void *state) {
    const entry_state *self = state;
    return self->index_bytes;
}

static const mb_algorithm algorithm = {
    .name = entry_name,
    .summary = "an entry of the Grid-based Path Planning Competition",
    .kind = MB_SEARCH,
    .traits = (ANY_ANGLE ? MB_MOVES_ANY : MB_MOVES_8) | (OPTIMAL ? MB_OPTIMAL : 0) |
              (ONLINE ? 0 : MB_PREPROCESSES),
    .prepare = prepare,
    .query = query,
    .release = release,
    .index_bytes = ONLINE ? NULL : index_bytes,
    .limit = "a side is over 32,767",
};

MB_PLUGIN(&algorithm);
