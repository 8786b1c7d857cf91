#include "system/footprint.h"

#include "system/files.h"
#include "system/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static double read_bytes(pid_t process, const char *file, const char *key) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)process, file);
    OWNED char *kibibytes = read_proc_field(path, key);
    return kibibytes ? 1024 * strtod(kibibytes, NULL) : NAN;
}

footprint read_footprint(pid_t process) {
    const double private_bytes = read_bytes(process, "smaps_rollup", "Anonymous");
    const double peak = read_bytes(process, "status", "VmHWM");
    return (footprint){private_bytes, fdim(peak, process_bytes(process))};
}

double peak_growth(footprint before, footprint after) {
    return fdim(after.private_bytes + fdim(after.returned_bytes, before.returned_bytes),
                before.private_bytes);
}

double process_bytes(pid_t process) {
    return read_bytes(process, "status", "VmRSS");
}

/* A group is bound by the limits of all the groups above it. "max" is no number, and no limit. */
static double group_limit(const char *root, const char *mount, char *group, const char *file) {
    double least = INFINITY;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        const char *path = format_text("%s/sys/fs/cgroup%s%s/%s", root, mount, group, file);
        OWNED char *limit = read_proc_field(path, "");
        if (limit && strtod(limit, NULL) > 0)
            least = fmin(least, strtod(limit, NULL));
    }
    return least;
}

double memory_limit(const char *root) {
    double least = (double)sysconf(_SC_PHYS_PAGES) * getpagesize();
    const char *path = format_text("%s/proc/self/cgroup", root);
    FILE *groups = fopen(path, "re");
    for (char line[4096], *group; groups && fgets(line, sizeof line, groups);)
        if (strncmp(line, "0::", 3) == 0)
            least = fmin(least, group_limit(root, "", line + 3, "memory.max"));
        else if ((group = strstr(line, ":memory:")))
            least = fmin(least, group_limit(root, "/memory", group + 8, "memory.limit_in_bytes"));
    if (groups)
        fclose(groups);
    return least;
}
