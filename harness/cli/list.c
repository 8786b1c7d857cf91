#include "cli/command.h"
#include "cli/solver_options.h"
#include "system/files.h"
#include "system/memory.h"
#include "validate/kinds.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *describe_answer(const mb_algorithm *algorithm) {
    if (!is_search(algorithm))
        return kind_for(algorithm, FOUR_MOVES)->label;
    return algorithm->traits & MB_OPTIMAL ? "shortest" : "any path";
}

static void list_algorithms(const catalog *all) {
    printf("%-21s %-6s %s\n", "Algorithms", "Moves", "Finds");
    for (size_t i = 0; i < all->count; i++) {
        const mb_algorithm *algorithm = all->entries[i].algorithm;
        const char *moves = "";
        for (const movement_rule *rule = (movement_rule[]){FOUR_MOVES, EIGHT_MOVES, ANY_ANGLE, {0}};
             is_chosen_rule(*rule); rule++)
            if (takes_moves(algorithm, rule->moves))
                append_text(&moves, "%s%s", *moves ? ", " : "", moves_text(*rule));
        printf("  %-19s %-6s %-9s %s%s%s\n", algorithm->name, moves, describe_answer(algorithm),
               algorithm->summary, algorithm->traits & MB_COSTS ? " [costs]" : "",
               algorithm->traits & MB_PREPROCESSES ? " [preprocesses]" : "");
    }
}

static void list_families(void) {
    puts("\nFamilies");
    for (const mb_family *const *family = mb_families(); *family; family++) {
        printf("  %-19s %s%s\n", (*family)->name, (*family)->has_costs ? "terrain: " : "",
               (*family)->summary);
        const mb_parameter *parameter = (*family)->parameter;
        if (parameter)
            printf("  %-19s %s:%c sets %s, from %g to %g (default %g)\n", "", (*family)->name,
                   parameter->is_whole ? 'N' : 'P', parameter->meaning, parameter->least,
                   parameter->most, parameter->default_value);
    }
}

static bool list_suite(const char *folder, const char *file_name) {
    const char *path = format_text("%s/%s", folder, file_name);
    json_auto_t *suite = read_json(path, 0, "mend or remove this suite");
    if (!suite)
        return false;
    const char *description = json_string_value(json_object_get(suite, "description"));
    printf("  %-19.*s %s\n", (int)strcspn(file_name, "."), file_name,
           description ? description : "");
    return true;
}

static int is_json(const struct dirent *file) {
    return has_extension(file->d_name, ".json");
}

static bool list_suites(void) {
    const char *folder = find_resource("datasets");
    if (!folder)
        return false;
    OWNED struct dirent **files = NULL;
    const int count = scandir(folder, &files, is_json, alphasort);
    bool listed = count >= 0 || failure("cannot read %s: %s", folder, strerror(errno));
    puts("\nSuites");
    for (int i = 0; i < count; i++) {
        listed = listed && list_suite(folder, files[i]->d_name);
        free(files[i]);
    }
    return listed;
}

static exit_status run(const char *const *operands, size_t count) {
    (void)operands;
    (void)count;
    catalog all;
    if (!open_given_solvers(&all))
        return EXIT_TROUBLE;
    printf("Instruction set: %s\n\n", mb_isa_name(mb_default_isa()));
    list_algorithms(&all);
    list_families();
    return list_suites() ? EXIT_DONE : EXIT_TROUBLE;
}

const command list_command = {
    .name = "list",
    .operands = "",
    .summary = "Show the algorithms, maze families and suites",
    .options = solver_options,
    .run = run,
};
