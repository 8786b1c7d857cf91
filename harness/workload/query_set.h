/* What every command puts to a solver: maps, the movement rule, and the steps to take on them. */
#pragma once

#include "formats/map.h"
#include "workload/rule.h"

typedef struct {
    uint32_t first, end;
} index_range;

/* A query, with the edits before it. */
typedef struct {
    uint32_t map; /* its place in the set */
    mb_cell start, goal;
    index_range edits; /* of the set: those that change the map just before the query */
    index_range goals; /* of the set: those of a field, if any, in the place of `goal` */
} query_step;

/* Overwrites a rectangle that lies on the map. */
typedef struct {
    mb_cell first;
    mb_grid cells; /* with costs if the map has them */
} map_edit;

/* The maps are all plain or all terrain. A solver takes the steps in order, and holds a state for
 * each map from its first step to its last. */
typedef struct {
    movement_rule rule;
    mb_grid *maps;
    size_t map_count;
    query_step *steps;
    size_t count;
    map_edit *edits;
    size_t edit_count;
    mb_cell *goals;
    size_t goal_count;
} query_set;

/* Takes over the grid. */
void add_map(query_set *set, mb_grid map);

/* An edit or a goal belongs to the next query that is added. An edit takes over its grid. */
void add_edit(query_set *set, mb_cell first, mb_grid cells);
void add_goal(query_set *set, mb_cell goal);
void add_query_on(query_set *set, size_t map, mb_cell start, mb_cell goal);

/* On the last map. */
static inline void add_query(query_set *set, mb_cell start, mb_cell goal) {
    add_query_on(set, set->map_count - 1, start, goal);
}

void paste_edits(mb_grid *map, const query_set *set, index_range edits);

/* For the last map, whose first step is `first`: the edits before that step become part of the map,
 * and those after its last step are dropped. */
void fold_edits(query_set *set, size_t first);

/* A copy of a step's map, with the edits of the steps before it. */
mb_grid map_before(const query_set *set, size_t index);

/* Adds copies of the steps that `is_chosen` marks, or of all for NULL, and of the maps that those
 * are on. The edits of a step that is left out pass to the next on its map, or, before the first,
 * become part of the map. */
void add_copies(query_set *set, const query_set *from, const bool *is_chosen);
query_set copy_chosen(const query_set *from, const bool *is_chosen);
query_set copy_queries(const query_set *from, size_t first, size_t count);

/* A query, after those that come before it on its map. */
query_set copy_history(const query_set *from, size_t last);

/* Adds a copy of the map of step `first`, with up to `most` of its queries, taken evenly. */
void add_even_choice(query_set *set, const query_set *from, size_t first, size_t most);

/* Leaves an empty set with the same rule. */
void clear_query_set(query_set *set);

/* The query after the last that shares a map with query `first`. */
size_t end_of_map(const query_set *set, size_t first);

/* Equal on every machine for equal content. `digest` is that of whatever came before. */
uint64_t digest_map(uint64_t digest, const mb_grid *map);
uint64_t digest_queries(uint64_t digest, const query_set *set);

static inline const mb_grid *map_of(const query_set *set, size_t index) {
    return &set->maps[set->steps[index].map];
}

/* Which of `offered` items is number `index` of `taken` that are spread evenly. */
static inline size_t even_choice(size_t index, size_t taken, size_t offered) {
    return (2 * index + 1) * offered / (2 * taken);
}

static inline mb_cell last_edited(const map_edit *edit) {
    return (mb_cell){edit->first.row + edit->cells.rows - 1,
                     edit->first.col + edit->cells.cols - 1};
}

static inline bool is_terrain(const query_set *set) {
    return set->map_count > 0 && set->maps->costs;
}

static inline bool is_same_query(query_step one, query_step other) {
    return one.map == other.map && is_same_cell(one.start, other.start) &&
           is_same_cell(one.goal, other.goal);
}
