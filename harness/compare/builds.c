#include "compare/builds.h"

#include "plugins/catalog.h"
#include "system/child.h"
#include "system/failure.h"
#include "system/memory.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LOAD_SECONDS = 10 };

typedef struct {
    char error[1024];
    build_entry entries[MOST_ENTRIES];
    size_t count;
} survey;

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
        APPEND(found->placements, found->placement_count, format_text("%s", path));
    for (int i = 0; i < count; i++) {
        APPEND(found->placements, found->placement_count,
               format_text("%s/%s", path, files[i]->d_name));
        free(files[i]);
    }
}

bool is_build(const char *path) {
    OWNED char *table = format_text("%s/results.csv", path);
    build found = {0};
    list_placements(path, &found);
    const bool has_plugins = found.placement_count > 0;
    close_build(&found);
    return has_plugins && access(table, F_OK) != 0;
}

static bool list_entries(const char *path, survey *found) {
    const mb_plugin *plugin = load_plugin(path);
    if (!plugin)
        return false;
    for (const mb_algorithm *const *each = plugin->algorithms; *each; each++) {
        if (found->count == MOST_ENTRIES || strlen((*each)->name) >= NAME_SIZE)
            return failure("%s may export at most %d algorithms, with names under %d bytes", path,
                           MOST_ENTRIES, NAME_SIZE);
        build_entry *entry = &found->entries[found->count++];
        *entry = (build_entry){.kind = (*each)->kind, .traits = (*each)->traits};
        snprintf(entry->name, sizeof entry->name, "%s", (*each)->name);
    }
    return true;
}

static void send_survey(child *self, void *path) {
    static survey found;
    if (!list_entries(path, &found))
        snprintf(found.error, sizeof found.error, "%s", failure_message());
    child_send(self, &found, sizeof found);
}

bool open_build(const char *path, build *opened) {
    *opened = (build){0};
    list_placements(path, opened);
    if (opened->placement_count == 0)
        return failure("%s holds no plugin; give a .so file or a folder of them", path);
    child surveyor = {0};
    if (!child_start(&surveyor, send_survey, opened->placements[0]))
        return false;
    OWNED survey *found = allocate(1, sizeof *found);
    const child_outcome outcome = child_receive(&surveyor, found, sizeof *found, LOAD_SECONDS);
    child_stop(&surveyor);
    if (outcome != CHILD_OK)
        return failure("%s %s while loading; fix its start-up code", opened->placements[0],
                       surveyor.fate);
    if (*found->error)
        return failure("%s", found->error);
    for (size_t i = 0; i < found->count; i++)
        APPEND(opened->entries, opened->entry_count, found->entries[i]);
    return true;
}

void close_build(build *opened) {
    for (size_t i = 0; i < opened->placement_count; i++)
        free(opened->placements[i]);
    free(opened->placements);
    free(opened->entries);
    *opened = (build){0};
}

const build_entry *find_entry(const build *searched, const char *name) {
    for (size_t i = 0; i < searched->entry_count; i++)
        if (strcmp(searched->entries[i].name, name) == 0)
            return &searched->entries[i];
    return NULL;
}

const mb_algorithm *load_algorithm(const build *from, size_t round, const char *name) {
    const char *path = from->placements[round % from->placement_count];
    const mb_plugin *plugin = load_plugin(path);
    if (!plugin)
        return NULL;
    for (const mb_algorithm *const *each = plugin->algorithms; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
    record_failure("%s lacks %s; a folder must hold placements of one build", path, name);
    return NULL;
}
