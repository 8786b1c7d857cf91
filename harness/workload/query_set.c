#include "workload/query_set.h"

#include "system/digest.h"
#include "system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void add_map(query_set *set, mb_grid map) {
    APPEND(set->maps, set->map_count, map);
}

void add_query(query_set *set, mb_cell start, mb_cell goal) {
    APPEND(set->steps, set->count, (query_step){(uint32_t)set->map_count - 1, start, goal});
}

void add_copies(query_set *set, const query_set *from, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        if (i == first || from->steps[i].map != from->steps[i - 1].map)
            add_map(set, copy_map(map_of(from, i)));
        add_query(set, from->steps[i].start, from->steps[i].goal);
    }
}

query_set copy_queries(const query_set *from, size_t first, size_t count) {
    query_set copy = {.rule = from->rule};
    add_copies(&copy, from, first, count);
    return copy;
}

query_set copy_history(const query_set *from, size_t last) {
    size_t first = last;
    while (first > 0 && from->steps[first - 1].map == from->steps[last].map)
        first--;
    return copy_queries(from, first, last + 1 - first);
}

void add_even_choice(query_set *set, const query_set *from, size_t first, size_t most) {
    const size_t offered = end_of_map(from, first) - first, taken = MIN(offered, most);
    add_map(set, copy_map(map_of(from, first)));
    for (size_t i = 0; i < taken; i++) {
        const query_step *chosen = &from->steps[first + (2 * i + 1) * offered / (2 * taken)];
        add_query(set, chosen->start, chosen->goal);
    }
}

void keep_query_set(query_set set) {
    *(query_set *)KEPT_ARRAY(1, sizeof set) = set;
}

void clear_query_set(query_set *set) {
    for (size_t i = 0; i < set->map_count; i++)
        mb_grid_destroy(&set->maps[i]);
    free(set->maps);
    free(set->steps);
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
        if (i == 0 || set->steps[i].map != set->steps[i - 1].map)
            digest = digest_map(digest, map_of(set, i));
        digest = digest_cell(digest_cell(digest, set->steps[i].start), set->steps[i].goal);
    }
    return digest;
}
