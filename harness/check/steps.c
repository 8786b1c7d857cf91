#include "check/steps.h"

#include "system/memory.h"
#include "validate/kinds.h"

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

size_t goals_of_step(const query_set *set, size_t index, const mb_cell **goals) {
    const query_step *step = &set->steps[index];
    const size_t listed = step->goals.end - step->goals.first;
    *goals = listed ? &set->goals[step->goals.first] : &step->goal;
    return listed ? listed : 1;
}

ends_sort ends_of(const mb_algorithm *algorithm, const query_set *set, size_t index) {
    const mb_cell start = set->steps[index].start, *goals;
    for (size_t i = goals_of_step(set, index, &goals); i-- > 0;)
        if (!is_free_when_asked(set, index, goals[i]))
            return ENDS_BLOCKED;
    if (is_field(algorithm))
        return ENDS_ORDINARY;
    if (!is_free_when_asked(set, index, start))
        return ENDS_BLOCKED;
    return is_same_cell(start, *goals) ? ENDS_EQUAL : ENDS_ORDINARY;
}

query_set without_steps(const query_set *from, size_t first, size_t end) {
    OWNED bool *is_chosen = allocate(from->count, sizeof *is_chosen);
    for (size_t i = 0; i < from->count; i++)
        is_chosen[i] = i < first || i >= end;
    return copy_chosen(from, is_chosen);
}

size_t total_cells(const query_set *set) {
    size_t cells = 0;
    for (size_t i = 0; i < set->map_count; i++)
        cells += cell_count(&set->maps[i]);
    return cells;
}
