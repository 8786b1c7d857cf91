#include "check/steps.h"

#include "system/memory.h"

ends_sort ends_of(const query_set *set, size_t index) {
    const query_step *step = &set->steps[index];
    const mb_grid *map = map_of(set, index);
    if (!mb_is_free(map, step->start.row, step->start.col) ||
        !mb_is_free(map, step->goal.row, step->goal.col))
        return ENDS_BLOCKED;
    return is_same_cell(step->start, step->goal) ? ENDS_EQUAL : ENDS_ORDINARY;
}

void add_steps(query_set *set, const query_set *from, const bool *is_dropped) {
    OWNED uint32_t *numbers = allocate(from->map_count, sizeof *numbers); /* in `set`, from 1 */
    for (size_t i = 0; i < from->count; i++) {
        query_step step = from->steps[i];
        if (is_dropped && is_dropped[i])
            continue;
        if (numbers[step.map] == 0) {
            add_map(set, copy_map(map_of(from, i)));
            numbers[step.map] = (uint32_t)set->map_count;
        }
        step.map = numbers[step.map] - 1;
        APPEND(set->steps, set->count, step);
    }
}

static query_set copy_without(const query_set *from, const bool *is_dropped) {
    query_set copy = {.rule = from->rule};
    add_steps(&copy, from, is_dropped);
    return copy;
}

query_set copy_set(const query_set *from) {
    return copy_without(from, NULL);
}

query_set without_steps(const query_set *from, size_t first, size_t end) {
    OWNED bool *is_dropped = allocate(from->count, sizeof *is_dropped);
    for (size_t i = first; i < end; i++)
        is_dropped[i] = true;
    return copy_without(from, is_dropped);
}

query_set own_history(const query_set *from, size_t last) {
    OWNED bool *is_dropped = allocate(from->count, sizeof *is_dropped);
    for (size_t i = 0; i < from->count; i++)
        is_dropped[i] = i > last || from->steps[i].map != from->steps[last].map;
    return copy_without(from, is_dropped);
}

void drop_ends(query_set *set, unsigned sorts) {
    if (sorts == 0)
        return;
    OWNED bool *is_dropped = allocate(set->count, sizeof *is_dropped);
    for (size_t i = 0; i < set->count; i++)
        is_dropped[i] = sorts >> ends_of(set, i) & 1;
    const query_set rest = copy_without(set, is_dropped);
    clear_query_set(set);
    *set = rest;
}

size_t total_cells(const query_set *set) {
    size_t cells = 0;
    for (size_t i = 0; i < set->map_count; i++)
        cells += cell_count(&set->maps[i]);
    return cells;
}
