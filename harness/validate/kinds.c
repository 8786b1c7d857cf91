#include "validate/kinds.h"

#include "system/failure.h"
#include "validate/counts.h"
#include "validate/paths.h"

const char *const kind_names[] = {"search", "catalan", "monotone", "shortest", NULL};
const char *const trait_names[] = {"moves-4",     "moves-8", "optimal",      "same-path",
                                   "open-square", "costs",   "preprocesses", NULL};

const problem_kind *kind_of(problem asked) {
    static const problem_kind *const kinds[KIND_COUNT] = {&search_kind, &catalan_kind,
                                                          &monotone_kind, &shortest_count_kind};
    return kinds[asked.kind];
}

static bool has_walls(const mb_grid *map) {
    size_t free_cells = 0;
    for (size_t i = 0; i < bits_size(map) / sizeof *map->bits; i++)
        free_cells += (size_t)__builtin_popcountll(map->bits[i]);
    return free_cells < cell_count(map);
}

bool is_open_square(const query_set *set) {
    bool is_open = !is_terrain(set);
    for (size_t i = 0; is_open && i < set->count; i++)
        is_open = is_same_cell(set->steps[i].start, (mb_cell){0, 0}) &&
                  is_same_cell(set->steps[i].goal, last_cell(map_of(set, i)));
    for (size_t i = 0; is_open && i < set->map_count; i++)
        is_open = set->maps[i].rows == set->maps[i].cols && !has_walls(&set->maps[i]);
    return is_open;
}

/* NULL if nothing but the rule could stand in the way. */
static const char *obstacle(const mb_algorithm *algorithm, const query_set *set) {
    if (is_terrain(set) && !kind_for(algorithm, set->rule)->takes_terrain)
        return "counts paths, which have no costs; leave out --costs, or choose a search";
    if (algorithm->traits & MB_OPEN_SQUARE && !is_open_square(set))
        return "counts only from corner to corner of an open square; use catalan";
    return NULL;
}

bool can_take(const mb_algorithm *algorithm, const query_set *set) {
    return takes_rule(algorithm, set->rule) && !obstacle(algorithm, set);
}

bool require_fitness(const mb_algorithm *algorithm, const query_set *set) {
    const char *cause = obstacle(algorithm, set);
    return require_rule(algorithm, set->rule) && (!cause || failure("%s %s", algorithm->name, cause));
}
