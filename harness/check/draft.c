#include "check/draft.h"

#include "check/steps.h"
#include "system/memory.h"
#include "workload/ends.h"

#include <string.h>
#include <sys/param.h>

int32_t draw_below(exercise_draft *draft, int32_t bound) {
    return rng_below(&draft->random, bound);
}

mb_cell any_cell(exercise_draft *draft) {
    return cell_near(draft->set.maps, &draft->random, (mb_cell){0, 0}, MB_MAX_SIDE);
}

void add_random_query(exercise_draft *draft, int32_t reach) {

    const mb_cell start = any_cell(draft);
    const mb_cell goal = cell_near(draft->set.maps, &draft->random, start, reach);
    const int32_t goals = kind_of(draft->choice->asked)->gives_field ? draw_below(draft, 8) - 2 : 0;
    for (int32_t i = 0; i < goals; i++)
        add_goal(&draft->set,
                 cell_near(draft->set.maps, &draft->random, goal, i % 2 ? MB_MAX_SIDE : 2));
    if (kind_of(draft->choice->asked)->goes_south_east && draw_below(draft, 4) > 0)
        add_query(&draft->set, (mb_cell){MIN(start.row, goal.row), MIN(start.col, goal.col)},
                  (mb_cell){MAX(start.row, goal.row), MAX(start.col, goal.col)});
    else
        add_query(&draft->set, start, goal);
}

void add_queries(exercise_draft *draft, int far_queries) {
    query_set *set = &draft->set;
    const mb_cell last = last_cell(set->maps);
    add_random_query(draft, 20);
    add_corner_query(set);
    add_random_query(draft, 1);
    for (int i = 0; i < far_queries; i++)
        add_random_query(draft, MB_MAX_SIDE);
    const int32_t row = last.row * draw_below(draft, 2), col = last.col * draw_below(draft, 2);
    add_query(set, (mb_cell){row, col}, (mb_cell){last.row - row, last.col - col});
    const query_step first = *set->steps;
    add_query(set, first.start, first.goal);
}

void cross_both_ways(exercise_draft *draft) {
    add_corner_query(&draft->set);
    add_query(&draft->set, last_cell(draft->set.maps), (mb_cell){0, 0});
}

void interleave(exercise_draft *draft) {
    query_set *set = &draft->set;
    OWNED query_step *dealt = allocate(set->count, sizeof *dealt);
    OWNED size_t *next = allocate(set->map_count, sizeof *next);
    for (size_t i = set->count; i-- > 0;)
        next[set->steps[i].map] = i;
    for (size_t count = 0; count < set->count;) {
        const size_t map =
            count < set->map_count ? count : (size_t)draw_below(draft, (int32_t)set->map_count);
        if (next[map] < set->count && set->steps[next[map]].map == map)
            dealt[count++] = set->steps[next[map]++];
    }
    memcpy(set->steps, dealt, set->count * sizeof *dealt);
}

void join_part(exercise_draft *draft, exercise_draft *part) {
    add_steps(&draft->set, &part->set, NULL);
    clear_query_set(&part->set);
    draft->random = part->random;
}

exercise_draft new_part(const exercise_draft *draft) {
    return (exercise_draft){{.rule = draft->set.rule}, draft->random, draft->choice};
}

void scatter_walls(exercise_draft *draft, int32_t rows, int32_t cols) {
    static const int32_t percentages[] = {2, 10, 15, 20, 25, 30, 35, 40};
    const int32_t percent = percentages[draw_below(draft, COUNT_OF(percentages))];
    mb_grid map = new_map(rows, cols, false);
    for (int32_t row = 0; row < rows; row++)
        for (int32_t col = 0; col < cols; col++)
            mb_set_free(&map, row, col, draw_below(draft, 100) >= percent);
    add_map(&draft->set, map);
}

void add_generated(exercise_draft *draft, const mb_family *family, int32_t rows, int32_t cols) {
    const mb_recipe recipe = {.rows = rows,
                              .cols = cols,
                              .seed = rng_next(&draft->random),
                              .density = family->default_density};
    mb_grid map;
    if (mb_generate(family, &recipe, &map) != MB_OK)
        out_of_memory();
    add_map(&draft->set, map);
}

void add_costs(exercise_draft *draft, cost_choice range) {
    mb_grid *map = draft->set.maps;
    if (mb_grid_add_costs(map) != MB_OK)
        out_of_memory();
    for (size_t i = 0; i < cell_count(map); i++)
        if (map->costs[i])
            map->costs[i] = (uint16_t)(range.least + range.step * draw_below(draft, range.steps));
}

void add_any_costs(exercise_draft *draft) {
    static const cost_choice ranges[] = {{1, 1, 9},    {1, 1, 2},     {1, 65534, 2}, {1, 1, 65535},
                                         {250, 1, 12}, {65530, 1, 6}, {1, 1, 1},     {3, 20, 3}};
    add_costs(draft, ranges[draw_below(draft, COUNT_OF(ranges))]);
}

void carve(mb_grid *map, mb_cell from, mb_cell to) {
    for (int32_t row = from.row; row <= to.row; row++)
        for (int32_t col = from.col; col <= to.col; col++)
            mb_set_free(map, row, col, true);
}

void ask_both_ways(query_set *set, mb_cell one, mb_cell other) {
    add_query(set, one, other);
    add_query(set, other, one);
}
