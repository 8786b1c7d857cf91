#include "check/steps.h"

#include "system/memory.h"

#include <string.h>

static bool is_free_when_asked(const query_set *set, size_t index, mb_cell cell) {
    const query_step *step = &set->steps[index];
    for (size_t i = index + 1; set->edit_count > 0 && i-- > 0 && set->steps[i].map == step->map;)
        for (uint32_t place = set->steps[i].edits.end; place-- > set->steps[i].edits.first;) {
            const map_edit *edit = &set->edits[place];
            const int32_t row = cell.row - edit->first.row, col = cell.col - edit->first.col;
            if (row >= 0 && row < edit->cells.rows && col >= 0 && col < edit->cells.cols)
                return mb_is_free(&edit->cells, row, col);
        }
    return mb_is_free(map_of(set, index), cell.row, cell.col);
}

ends_sort ends_of(const query_set *set, size_t index) {
    const query_step *step = &set->steps[index];
    for (uint32_t i = step->goals.first; i < step->goals.end; i++)
        if (!is_free_when_asked(set, index, set->goals[i]))
            return ENDS_BLOCKED;
    if (step->goals.first < step->goals.end)
        return ENDS_ORDINARY;
    if (!is_free_when_asked(set, index, step->start) || !is_free_when_asked(set, index, step->goal))
        return ENDS_BLOCKED;
    return is_same_cell(step->start, step->goal) ? ENDS_EQUAL : ENDS_ORDINARY;
}

void add_steps(query_set *set, const query_set *from, const bool *is_dropped) {
    OWNED uint32_t *numbers = allocate(from->map_count, sizeof *numbers); /* in `set`, from 1 */
    uint32_t next_edit = 0;
    for (size_t i = 0; i < from->count; i++) {
        const query_step *step = &from->steps[i];
        if (i == 0 || step->map != step[-1].map || numbers[step->map] == 0)
            next_edit = step->edits.first;
        if (is_dropped && is_dropped[i])
            continue;
        if (numbers[step->map] == 0) {
            add_map(set, map_before(from, i));
            numbers[step->map] = (uint32_t)set->map_count;
        }
        for (; next_edit < step->edits.end; next_edit++)
            add_edit(set, from->edits[next_edit].first, copy_map(&from->edits[next_edit].cells));
        for (uint32_t goal = step->goals.first; goal < step->goals.end; goal++)
            add_goal(set, from->goals[goal]);
        add_query(set, step->start, step->goal);
        set->steps[set->count - 1].map = numbers[step->map] - 1;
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

mb_grid map_when_asked(const query_set *set, size_t index) {
    mb_grid map = map_before(set, index);
    for (uint32_t i = set->steps[index].edits.first; i < set->steps[index].edits.end; i++)
        paste_map(&map, set->edits[i].first, &set->edits[i].cells);
    return map;
}

void remove_edit(query_set *set, uint32_t index) {
    mb_grid_destroy(&set->edits[index].cells);
    memmove(&set->edits[index], &set->edits[index + 1],
            (--set->edit_count - index) * sizeof *set->edits);
    for (query_step *step = set->steps; step < set->steps + set->count; step++) {
        step->edits.first -= step->edits.first > index;
        step->edits.end -= step->edits.end > index;
    }
}

size_t total_cells(const query_set *set) {
    size_t cells = 0;
    for (size_t i = 0; i < set->map_count; i++)
        cells += cell_count(&set->maps[i]);
    return cells;
}
