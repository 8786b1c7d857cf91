#include "system/resources.h"

#include "system/failure.h"
#include "system/memory.h"

#include <libgen.h>
#include <stdlib.h>

char *find_resource(const char *relative_path) {
    static const char *const roots[] = {"mazebench-data", INSTALLED_DATA};
    OWNED char *program = realpath("/proc/self/exe", NULL);
    const char *folder = program ? dirname(program) : ".";
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        OWNED char *candidate = format_text("%s/%s/%s", folder, roots[i], relative_path);
        char *path = realpath(candidate, NULL);
        if (path)
            return path;
    }
    record_failure("cannot find %s in %s/%s; install mazebench again", relative_path, folder,
                   INSTALLED_DATA);
    return NULL;
}
