#include "run/folder.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "system/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A sweep that was just killed takes a moment to let go. */
enum { LOCK_TRIES = 30, LOCK_PAUSE_US = 10000 };

/* Calls `visit` for each entry that is not hidden, until one returns false. */
static bool each_entry(const char *folder, bool (*visit)(const char *path, const void *context),
                       const void *context) {
    DIR *listing = opendir(folder);
    bool going = listing || errno == ENOENT || errno == ENOTDIR ||
                 failure("cannot read %s: %s; check its permissions", folder, strerror(errno));
    for (const struct dirent *entry; listing && going && (entry = readdir(listing));) {
        const char *path = format_text("%s/%s", folder, entry->d_name);
        going = entry->d_name[0] == '.' || visit(path, context);
    }
    if (listing)
        closedir(listing);
    return going;
}

static bool is_draft(const char *path) {
    return has_extension(path, DRAFT_SUFFIX);
}

static bool refuse_unless_draft(const char *path, const void *folder) {
    return is_draft(path) ||
           failure("%s is not empty, and holds no run; choose a new folder", (const char *)folder);
}

/* kill -9 leaves the drafts of files that were being written. */
static bool remove_drafts(const char *path, const void *context) {
    struct stat about;
    if (lstat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return each_entry(path, remove_drafts, context);
    if (is_draft(path))
        unlink(path);
    return true;
}

const char *make_new_folder(void) {
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&now));
    const char *path = format_text("results/%s", stamp);
    for (int copy = 2; make_folder("results") && mkdir(path, 0777) != 0 && errno == EEXIST; copy++)
        path = format_text("results/%s-%d", stamp, copy);
    return path;
}

bool holds_run(const char *folder) {
    return access(join_text(folder, "/run.json"), F_OK) == 0;
}

/* A file is locked and not the folder, because only that reaches other machines over NFS. Some
 * cluster file systems have no locks, and there the work goes on without. */
bool lock_folder(const char *folder, bool is_writer) {
    const char *path = join_text(folder, "/.lock");
    const int lock =
        open(path, is_writer ? O_WRONLY | O_CREAT | O_CLOEXEC : O_RDONLY | O_CLOEXEC, 0666);
    if (lock < 0)
        return !is_writer ||
               failure("cannot write %s: %s; choose another place", folder, strerror(errno));
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (flock(lock, (is_writer ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        usleep(LOCK_PAUSE_US);
    }
    return failure("another mazebench is writing %s; wait for it or choose another folder", folder);
}

bool claim_folder(const char *path) {
    if (!*path)
        return failure("--out is empty; name a folder");
    return make_folder(path) && (each_entry(path, refuse_unless_draft, path) || holds_run(path)) &&
           lock_folder(path, true) && each_entry(path, remove_drafts, NULL);
}

static bool copy_into(const char *path, const void *folder) {
    size_t size;
    OWNED char *bytes = read_whole_file(path, &size);
    const char *copy = format_text("%s/%s", (const char *)folder, basename(path));
    return bytes && make_folder(folder) && write_whole_file(copy, bytes, size);
}

bool copy_subfolder(const char *from, const char *to, const char *name) {
    const char *source = format_text("%s/%s", from, name);
    const char *target = format_text("%s/%s", to, name);
    return each_entry(source, copy_into, target);
}
