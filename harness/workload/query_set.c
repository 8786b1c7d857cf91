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

/* Edits that were made after the last query of the map before belong to no step. */
void add_query(query_set *set, mb_cell start, mb_cell goal) {
    const query_step before = set->count ? set->steps[set->count - 1] : (query_step){0};
    APPEND(set->steps, set->count,
           (query_step){(uint32_t)set->map_count - 1,
                        start,
                        goal,
                        {before.edits.end, (uint32_t)set->edit_count},
                        {before.goals.end, (uint32_t)set->goal_count}});
}

void fold_edits(query_set *set, size_t first) {
    index_range *edits = &set->steps[first].edits;
    for (; edits->first < edits->end; edits->first++)
        paste_map(&set->maps[set->steps[first].map], set->edits[edits->first].first,
                  &set->edits[edits->first].cells);
    while (set->edit_count > set->steps[set->count - 1].edits.end)
        mb_grid_destroy(&set->edits[--set->edit_count].cells);
}

static size_t start_of_map(const query_set *set, size_t index) {
    while (index > 0 && set->steps[index - 1].map == set->steps[index].map)
        index--;
    return index;
}

mb_grid map_before(const query_set *set, size_t index) {
    mb_grid map = copy_map(map_of(set, index));
    const uint32_t end = set->steps[index].edits.first;
    for (uint32_t i = end ? set->steps[start_of_map(set, index)].edits.first : 0; i < end; i++)
        paste_map(&map, set->edits[i].first, &set->edits[i].cells);
    return map;
}

/* With the edits from number `first_edit` on, which may be those of steps that are left out. */
static void add_copy(query_set *set, const query_set *from, query_step step, uint32_t first_edit) {
    for (uint32_t i = first_edit; i < step.edits.end; i++)
        add_edit(set, from->edits[i].first, copy_map(&from->edits[i].cells));
    for (uint32_t i = step.goals.first; i < step.goals.end; i++)
        add_goal(set, from->goals[i]);
    add_query(set, step.start, step.goal);
}

void add_copies(query_set *set, const query_set *from, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        if (i == first || from->steps[i].map != from->steps[i - 1].map)
            add_map(set, map_before(from, i));
        add_copy(set, from, from->steps[i], from->steps[i].edits.first);
    }
}

query_set copy_queries(const query_set *from, size_t first, size_t count) {
    query_set copy = {.rule = from->rule};
    add_copies(&copy, from, first, count);
    return copy;
}

query_set copy_history(const query_set *from, size_t last) {
    const size_t first = start_of_map(from, last);
    return copy_queries(from, first, last + 1 - first);
}

void add_even_choice(query_set *set, const query_set *from, size_t first, size_t most) {
    const size_t offered = end_of_map(from, first) - first, taken = MIN(offered, most);
    uint32_t next_edit = 0;
    for (size_t i = 0; i < taken; i++) {
        const size_t chosen = first + even_choice(i, taken, offered);
        if (i == 0)
            add_map(set, map_before(from, chosen));
        add_copy(set, from, from->steps[chosen],
                 i == 0 ? from->steps[chosen].edits.first : next_edit);
        next_edit = from->steps[chosen].edits.end;
    }
}

void keep_query_set(query_set set) {
    *(query_set *)KEPT_ARRAY(1, sizeof set) = set;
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
