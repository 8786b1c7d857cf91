#include "cli/command.h"
#include "plugins/catalog.h"
#include "system/memory.h"
#include "system/resources.h"

#include <dirent.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char **plugins;

static struct poptOption options[] = {{"plugin", 0, POPT_ARG_ARGV, &plugins, 0,
                                       "also list a plugin's algorithms; repeatable", "FILE.so"},
                                      POPT_TABLEEND};

static const char *describe_answer(const mb_algorithm *algorithm) {
    if (algorithm->kind != MB_SEARCH)
        return "count";
    return algorithm->traits & MB_OPTIMAL ? "shortest" : "any path";
}

static void list_algorithms(const catalog *all) {
    printf("%-21s %-6s %s\n", "Algorithms", "Moves", "Finds");
    for (size_t i = 0; i < all->count; i++) {
        const mb_algorithm *algorithm = all->entries[i].algorithm;
        const char *moves = !takes_moves(algorithm, 8)  ? "4"
                            : takes_moves(algorithm, 4) ? "4, 8"
                                                        : "8";
        printf("  %-19s %-6s %-9s %s\n", algorithm->name, moves, describe_answer(algorithm),
               algorithm->summary ? algorithm->summary : "");
    }
}

static void list_families(void) {
    puts("\nFamilies");
    for (const mb_family *const *family = mb_families(); *family; family++) {
        printf("  %-19s %s", (*family)->name, (*family)->summary);
        if ((*family)->default_density > 0)
            printf(" (default %s:%g)", (*family)->name, (*family)->default_density);
        putchar('\n');
    }
}

static void list_suites(const char *folder) {
    puts("\nSuites");
    struct dirent **files = NULL;
    const int count = scandir(folder, &files, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        OWNED struct dirent *file = files[i];
        OWNED char *path = format_text("%s/%s", folder, file->d_name);
        const char *extension = strstr(file->d_name, ".json");
        json_t *suite = extension ? json_load_file(path, 0, NULL) : NULL;
        const char *description = json_string_value(json_object_get(suite, "description"));
        if (description)
            printf("  %-19.*s %s\n", (int)(extension - file->d_name), file->d_name, description);
        json_decref(suite);
    }
    free(files);
}

static exit_status run(const char *const *operands, size_t count) {
    (void)operands;
    (void)count;
    catalog all;
    const bool is_open = catalog_open(&all, plugins);
    OWNED char *suites = is_open ? find_resource("datasets") : NULL;
    if (suites) {
        list_algorithms(&all);
        list_families();
        list_suites(suites);
        printf("\nInstruction set: %s\n", mb_isa_name(mb_default_isa()));
    }
    catalog_close(&all);
    return suites ? EXIT_DONE : EXIT_TROUBLE;
}

const command list_command = {
    .name = "list",
    .operands = "",
    .summary = "Show the algorithms, maze families and suites",
    .options = options,
    .run = run,
};
