#include "workload/variants.h"

#include "system/memory.h"
#include "workload/ends.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { WARM_UP_QUERIES = 512, INDEX_WARM_UP_QUERIES = 1 << 15 };

static void copy_row(mb_grid *to, int32_t to_row, const mb_grid *from, int32_t from_row) {
    const size_t cols = (size_t)from->cols;
    memcpy(to->bits + (size_t)to_row * to->stride, from->bits + (size_t)from_row * from->stride,
           from->stride * sizeof *from->bits);
    if (from->costs)
        memcpy(to->costs + (size_t)to_row * cols, from->costs + (size_t)from_row * cols,
               cols * sizeof *from->costs);
}

/* An open square grows in twos, to skip the next larger one, on which the solver was warmed up. */
static int32_t added_rows(const mb_algorithm *algorithm, int32_t shift) {
    return algorithm->traits & MB_OPEN_SQUARE ? 2 * shift : shift;
}

bool can_shift(const mb_grid *map, const mb_algorithm *algorithm, int32_t shift) {
    const int32_t added = added_rows(algorithm, shift);
    return mb_size_is_valid(map->rows + added, map->cols + added);
}

mb_grid shifted_map(const mb_grid *map, const mb_algorithm *algorithm, int32_t shift) {
    if (algorithm->traits & MB_OPEN_SQUARE)
        return open_square(map->rows + added_rows(algorithm, shift));
    mb_grid shifted = new_map(map->rows + shift, map->cols, map->costs);
    for (int32_t row = 0; row < map->rows; row++)
        copy_row(&shifted, row + shift, map, row);
    return shifted;
}

query_step shifted_query(query_step original, const mb_algorithm *algorithm, int32_t shift) {
    const int32_t added = added_rows(algorithm, shift);
    original.goal.row += added;
    *(algorithm->traits & MB_OPEN_SQUARE ? &original.goal.col : &original.start.row) += added;
    return original;
}

void shift_set(query_set *set, const mb_algorithm *algorithm, int32_t shift) {
    for (mb_grid *map = set->maps; shift > 0 && map < set->maps + set->map_count; map++) {
        mb_grid original = *map;
        *map = shifted_map(&original, algorithm, shift);
        mb_grid_destroy(&original);
    }
    for (size_t i = 0; i < set->count; i++)
        set->steps[i] = shifted_query(set->steps[i], algorithm, shift);
    for (size_t i = 0; i < set->edit_count; i++)
        set->edits[i].first.row += shift;
    for (size_t i = 0; i < set->goal_count; i++)
        set->goals[i].row += shift;
}

static query_step random_query(const query_set *set, uint32_t map, rng *random) {
    const mb_cell start = free_cell(&set->maps[map], random);
    return (query_step){.map = map, .start = start, .goal = free_cell(&set->maps[map], random)};
}

static int by_bytes(const void *left, const void *right) {
    return memcmp(left, right, offsetof(query_step, edits));
}

/* Where a random query happens to be one that will be timed, its goal becomes its start. */
static void add_other_queries(query_set *set, rng *random) {
    const size_t count = set->count;
    OWNED query_step *timed =
        memcpy(allocate(count, sizeof *timed), set->steps, count * sizeof *timed);
    qsort(timed, count, sizeof *timed, by_bytes);
    for (uint32_t map = 0; map < set->map_count; map++)
        for (size_t i = 0; i <= INDEX_WARM_UP_QUERIES / set->map_count; i++) {
            query_step other = random_query(set, map, random);
            if (bsearch(&other, timed, count, sizeof *timed, by_bytes))
                other.goal = other.start;
            APPEND(set->steps, set->count, other);
        }
}

/* How many rows or columns lie between the ends, whichever is more. */
static int32_t reach_of(query_step query) {
    return MAX(abs(query.goal.row - query.start.row), abs(query.goal.col - query.start.col));
}

/* The first map upside down, with one cell changed in case it is symmetric. The first query comes
 * along both ways up, so that the solver needs as much memory here as it will later. No query
 * reaches further than a timed one, or the solver could run out of time on work that nobody asked
 * for. */
static void add_other_map(query_set *set, rng *random) {
    const query_step first = *set->steps;
    int32_t reach = 0;
    for (size_t i = 0; i < set->count; i++)
        reach = MAX(reach, reach_of(set->steps[i]));
    const int32_t last_row = set->maps->rows - 1, middle = set->maps->cols / 2;
    mb_grid other = new_map(last_row + 1, set->maps->cols, set->maps->costs);
    for (int32_t row = 0; row <= last_row; row++)
        copy_row(&other, row, set->maps, last_row - row);
    set_cell_cost(&other, 0, middle, !mb_is_free(&other, 0, middle));
    add_map(set, other);
    add_query(set, (mb_cell){last_row - first.start.row, first.start.col},
              (mb_cell){last_row - first.goal.row, first.goal.col});
    add_query(set, first.start, first.goal);
    for (size_t i = 0; i < WARM_UP_QUERIES; i++) {
        query_step next = random_query(set, (uint32_t)set->map_count - 1, random);
        if (reach_of(next) > reach)
            next.goal = cell_near(&other, random, next.start, reach);
        if (!mb_is_free(&other, next.goal.row, next.goal.col))
            continue;
        if (set->edit_count > 0) /* one that changes nothing will do */
            add_edit(set, next.start, cut_map(&other, next.start, next.start));
        add_query(set, next.start, next.goal);
    }
}

/* A counter may change its method at some size, as GMP does. One of the two squares next in size
 * still runs the code that will be timed. */
static void add_other_squares(query_set *set) {
    const int32_t timed = set->maps->rows;
    for (int32_t side = timed - 1; side <= timed + 1; side += 2)
        if (mb_size_is_valid(side, side)) {
            add_map(set, open_square(side));
            add_corner_query(set);
        }
}

query_set with_warm_up(const query_set *set, const mb_algorithm *algorithm) {
    query_set all = copy_chosen(set, NULL);
    rng random = new_rng(0, 0);
    if (has_lasting_index(algorithm, set))
        add_other_queries(&all, &random);
    else if (algorithm->traits & MB_OPEN_SQUARE)
        add_other_squares(&all);
    else
        add_other_map(&all, &random);
    return all;
}
