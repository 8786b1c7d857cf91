#include "compare/builds.h"

#include "system/failure.h"
#include "system/memory.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_plugin_name(const char *name) {
    return fnmatch("*.so", name, 0) == 0 || fnmatch("*.so.[0-9]*", name, 0) == 0;
}

static int is_plugin_file(const struct dirent *file) {
    return is_plugin_name(file->d_name);
}

static void list_placements(const char *path, build *found) {
    OWNED struct dirent **files = NULL;
    const int count = scandir(path, &files, is_plugin_file, alphasort);
    if (count < 0 && is_plugin_name(path))
        APPEND_KEPT(found->placements, found->placement_count, path);
    for (int i = 0; i < count; i++) {
        APPEND_KEPT(found->placements, found->placement_count,
                    format_text("%s/%s", path, files[i]->d_name));
        free(files[i]);
    }
}

bool is_build(const char *path) {
    const char *table = format_text("%s/results.csv", path);
    build found = {0};
    list_placements(path, &found);
    return found.placement_count > 0 && access(table, F_OK) != 0;
}

bool open_build(solver_origin origin, const char *source, build *opened) {
    *opened = (build){0};
    if (origin == ORIGIN_EXTERNAL)
        APPEND_KEPT(opened->placements, opened->placement_count, source);
    else
        list_placements(source, opened);
    if (opened->placement_count == 0)
        return failure("%s holds no plugin; give a .so file or a folder of them", source);
    return catalog_add_source(&opened->solvers, origin, *opened->placements);
}

solver placed_solver(const build *from, size_t round, const char *name) {
    solver placed = *catalog_look_up(&from->solvers, name);
    placed.source = from->placements[round % from->placement_count];
    return placed;
}
