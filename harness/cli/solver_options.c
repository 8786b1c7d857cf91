#include "cli/solver_options.h"

static const char **plugins, **commands;

struct poptOption solver_options[] = {
    {"plugin", 0, POPT_ARG_ARGV, &plugins, 0, "add a plugin's algorithms; repeatable", "FILE.so"},
    {"solver", 0, POPT_ARG_ARGV, &commands, 0,
     "add a solver in any language, such as 'python3 solver.py'; repeatable", "COMMAND"},
    POPT_TABLEEND};

bool open_given_solvers(catalog *all) {
    return catalog_open(all, plugins, commands);
}

const char *own_solver(const catalog *all, bool (*is_of_kind)(const mb_algorithm *algorithm)) {
    for (const solver *entry = all->entries; entry < all->entries + all->count; entry++)
        if (entry->origin != ORIGIN_BUILT_IN && is_of_kind(entry->algorithm))
            return entry->algorithm->name;
    return NULL;
}
