#include "validate/kinds.h"

#include "system/failure.h"
#include "system/memory.h"

const char *const kind_names[] = {"search", "catalan", "monotone", "shortest", "field", NULL};
const char *const trait_names[] = {"moves-4",      "moves-8", "optimal",      "same-path",
                                   "open-square",  "costs",   "preprocesses", "moves-any",
                                   "diagonal-any", NULL};

const problem_kind *kind_of(problem asked) {
    static const problem_kind *const kinds[KIND_COUNT] = {
        &search_kind, &catalan_kind, &monotone_kind, &shortest_count_kind, &field_kind};
    return asked.kind == MB_SEARCH && is_any_angle(asked.rule) ? &any_angle_kind
                                                               : kinds[asked.kind];
}

static bool has_walls(const mb_grid *map) {
    size_t free_cells = 0;
    for (size_t i = 0; i < bits_size(map) / sizeof *map->bits; i++)
        free_cells += (size_t)__builtin_popcountll(map->bits[i]);
    return free_cells < cell_count(map);
}

bool is_open_square(const query_set *set) {
    bool is_open = !is_terrain(set) && set->edit_count == 0;
    for (size_t i = 0; is_open && i < set->count; i++)
        is_open = is_same_cell(set->steps[i].start, (mb_cell){0, 0}) &&
                  is_same_cell(set->steps[i].goal, last_cell(map_of(set, i)));
    for (size_t i = 0; is_open && i < set->map_count; i++)
        is_open = set->maps[i].rows == set->maps[i].cols && !has_walls(&set->maps[i]);
    return is_open;
}

/* NULL if nothing but the rule could stand in the way. */
static const char *obstacle(const mb_algorithm *algorithm, const query_set *set) {
    if (is_terrain(set) && is_any_angle(set->rule))
        return "takes no costs with any-angle moves; leave out --costs, or give --moves 8";
    if (is_terrain(set) && is_field(algorithm) && !(algorithm->traits & MB_COSTS))
        return "takes no costs; leave out --costs, or choose field";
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
    return require_rule(algorithm, set->rule) &&
           (!cause || failure("%s %s", algorithm->name, cause));
}

const char *traits_text(unsigned traits) {
    const char *text = "";
    for (unsigned bit = 0; trait_names[bit]; bit++)
        if (traits >> bit & 1)
            append_text(&text, "%s%s", *text ? " " : "", trait_names[bit]);
    return text;
}
