#include "compare/builds.h"

#include "system/memory.h"

#include <dirent.h>
#include <fnmatch.h>
#include <unistd.h>

static bool is_plugin_name(const char *name) {
    return fnmatch("*.so?(.[0-9]*)", name, FNM_EXTMATCH) == 0;
}

static build list_placements(const char *path) {
    build found = {0};
    OWNED struct dirent **files = NULL;
    const int count = scandir(path, &files, NULL, alphasort);
    if (count < 0 && is_plugin_name(path))
        APPEND_KEPT(found.placements, found.placement_count, path);
    for (int i = 0; i < count; i++) {
        OWNED struct dirent *file = files[i];
        if (is_plugin_name(file->d_name))
            APPEND_KEPT(found.placements, found.placement_count,
                        format_text("%s/%s", path, file->d_name));
    }
    return found;
}

bool is_build(const char *path) {
    return list_placements(path).placement_count > 0 &&
           access(join_text(path, "/results.csv"), F_OK) != 0;
}

bool open_build(solver_origin origin, const char *source, build *opened) {
    *opened = origin == ORIGIN_PLUGIN ? list_placements(source) : (build){0};
    if (opened->placement_count == 0)
        APPEND_KEPT(opened->placements, opened->placement_count, source);
    return catalog_add_source(&opened->solvers, origin, *opened->placements);
}
