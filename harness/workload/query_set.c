#include "workload/query_set.h"

#include "system/digest.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void add_map(query_set *set, mb_grid map) {
    APPEND(set->maps, set->map_count, map);
}

void add_edit(query_set *set, mb_cell first, mb_grid cells) {
    APPEND(set->edits, set->edit_count, (map_edit){first, cells});
}

void add_goal(query_set *set, mb_cell goal) {
    APPEND(set->goals, set->goal_count, goal);
}

void add_query_on(query_set *set, size_t map, mb_cell start, mb_cell goal) {
    const query_step before = set->count ? set->steps[set->count - 1] : (query_step){0};
    APPEND(set->steps, set->count,
           (query_step){(uint32_t)map,
                        start,
                        goal,
                        {before.edits.end, (uint32_t)set->edit_count},
                        {before.goals.end, (uint32_t)set->goal_count}});
}

void paste_edits(mb_grid *map, const query_set *set, index_range edits) {
    for (uint32_t i = edits.first; i < edits.end; i++)
        paste_map(map, set->edits[i].first, &set->edits[i].cells);
}

void fold_edits(query_set *set, size_t first) {
    query_step *step = &set->steps[first];
    paste_edits(&set->maps[step->map], set, step->edits);
    step->edits.first = step->edits.end;
    while (set->edit_count > set->steps[set->count - 1].edits.end)
        mb_grid_destroy(&set->edits[--set->edit_count].cells);
}

mb_grid map_before(const query_set *set, size_t index) {
    size_t first = index;
    while (set->edit_count > 0 && first > 0 && set->steps[first - 1].map == set->steps[index].map)
        first--;
    mb_grid map = copy_map(map_of(set, index));
    paste_edits(&map, set,
                (index_range){set->steps[first].edits.first, set->steps[index].edits.first});
    return map;
}

void add_copies(query_set *set, const query_set *from, const bool *is_chosen) {
    OWNED uint32_t *numbers = allocate(from->map_count, sizeof *numbers); /* in `set`, from 1 */
    uint32_t next_edit = 0;
    for (size_t i = 0; i < from->count; i++) {
        const query_step *step = &from->steps[i];
        if (i == 0 || step->map != step[-1].map || numbers[step->map] == 0)
            next_edit = step->edits.first;
        if (is_chosen && !is_chosen[i])
            continue;
        if (numbers[step->map] == 0) {
            add_map(set, map_before(from, i));
            numbers[step->map] = (uint32_t)set->map_count;
        }
        for (; next_edit < step->edits.end; next_edit++)
            add_edit(set, from->edits[next_edit].first, copy_map(&from->edits[next_edit].cells));
        for (uint32_t goal = step->goals.first; goal < step->goals.end; goal++)
            add_goal(set, from->goals[goal]);
        add_query_on(set, numbers[step->map] - 1, step->start, step->goal);
    }
}

query_set copy_chosen(const query_set *from, const bool *is_chosen) {
    query_set copy = {.rule = from->rule};
    add_copies(&copy, from, is_chosen);
    return copy;
}

query_set copy_queries(const query_set *from, size_t first, size_t count) {
    OWNED bool *is_chosen = allocate(from->count, sizeof *is_chosen);
    memset(is_chosen + first, true, count);
    return copy_chosen(from, is_chosen);
}

query_set copy_history(const query_set *from, size_t last) {
    OWNED bool *is_chosen = allocate(from->count, sizeof *is_chosen);
    for (size_t i = 0; i <= last; i++)
        is_chosen[i] = from->steps[i].map == from->steps[last].map;
    return copy_chosen(from, is_chosen);
}

void add_even_choice(query_set *set, const query_set *from, size_t first, size_t most) {
    const size_t offered = end_of_map(from, first) - first, taken = MIN(offered, most);
    OWNED bool *is_chosen = allocate(from->count, sizeof *is_chosen);
    for (size_t i = 0; i < taken; i++)
        is_chosen[first + even_choice(i, taken, offered)] = true;
    add_copies(set, from, is_chosen);
}

void clear_query_set(query_set *set) {
    for (size_t i = 0; i < set->map_count; i++)
        mb_grid_destroy(&set->maps[i]);
    for (size_t i = 0; i < set->edit_count; i++)
        mb_grid_destroy(&set->edits[i].cells);
    free(set->maps);
    free(set->steps);
    free(set->edits);
    free(set->goals);
    *set = (query_set){.rule = set->rule};
}

size_t end_of_map(const query_set *set, size_t first) {
    size_t end = first + 1;
    while (end < set->count && set->steps[end].map == set->steps[first].map)
        end++;
    return end;
}

static uint64_t digest_cell(uint64_t digest, mb_cell cell) {
    return digest_word(digest, (uint64_t)cell.row << 32 | (uint64_t)cell.col);
}

uint64_t digest_map(uint64_t digest, const mb_grid *map) {
    digest = digest_cell(digest, last_cell(map));
    for (size_t i = 0; i < bits_size(map) / sizeof *map->bits; i++)
        digest = digest_word(digest, map->bits[i]);
    for (size_t done = 0, size = costs_size(map); done < size; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)map->costs + done, MIN(size - done, sizeof word));
        digest = digest_word(digest, word);
    }
    return digest;
}

uint64_t digest_queries(uint64_t digest, const query_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        const query_step *step = &set->steps[i];
        if (i == 0 || step->map != step[-1].map)
            digest = digest_map(digest, map_of(set, i));
        for (uint32_t edit = step->edits.first; edit < step->edits.end; edit++)
            digest =
                digest_map(digest_cell(digest, set->edits[edit].first), &set->edits[edit].cells);
        for (uint32_t goal = step->goals.first; goal < step->goals.end; goal++)
            digest = digest_cell(digest, set->goals[goal]);
        digest = digest_cell(digest_cell(digest, step->start), step->goal);
    }
    return digest;
}
