#include "check/draft.h"

#include "system/memory.h"
#include "workload/ends.h"

#include <sys/param.h>

int32_t draw_below(exercise_draft *draft, int32_t bound) {
    return rng_below(&draft->random, bound);
}

mb_cell draw_size(exercise_draft *draft, int32_t least, int32_t most) {
    const int32_t rows = least + draw_below(draft, most - least + 1);
    return (mb_cell){rows, least + draw_below(draft, most - least + 1)};
}

mb_cell any_cell(exercise_draft *draft, size_t map) {
    return cell_near(&draft->set.maps[map], &draft->random, (mb_cell){0, 0}, MB_MAX_SIDE);
}

void draw_costs(exercise_draft *draft, mb_grid *map, cost_choice costs) {
    if (mb_grid_add_costs(map) != MB_OK)
        out_of_memory();
    for (size_t i = 0; i < cell_count(map); i++)
        if (map->costs[i])
            map->costs[i] = (uint16_t)(costs.least + costs.gap * draw_below(draft, costs.count));
}

static void add_with_costs(exercise_draft *draft, mb_grid map) {
    static const cost_choice choices[] = {{1, 1, 9},    {1, 1, 2},     {1, 65534, 2}, {1, 1, 65535},
                                          {250, 1, 12}, {65530, 1, 6}, {1, 1, 1},     {3, 20, 3}};
    if (draft->has_costs && !map.costs)
        draw_costs(draft, &map, choices[draw_below(draft, COUNT_OF(choices))]);
    add_map(&draft->set, map);
}

void scatter_walls(exercise_draft *draft, mb_cell size) {
    static const int32_t percentages[] = {2, 10, 15, 20, 25, 30, 35, 40};
    const int32_t percent = percentages[draw_below(draft, COUNT_OF(percentages))];
    mb_grid map = new_map(size.row, size.col, false);
    for (int32_t row = 0; row < map.rows; row++)
        for (int32_t col = 0; col < map.cols; col++)
            mb_set_free(&map, row, col, draw_below(draft, 100) >= percent);
    add_with_costs(draft, map);
}

void add_generated(exercise_draft *draft, const mb_family *family, mb_cell size) {
    const mb_recipe recipe = {.rows = size.row,
                              .cols = size.col,
                              .seed = rng_next(&draft->random),
                              .density = family->default_density};
    mb_grid map;
    if (mb_generate(family, &recipe, &map) != MB_OK)
        out_of_memory();
    add_with_costs(draft, map);
}

void add_random_query(exercise_draft *draft, size_t map, int32_t reach) {
    const mb_grid *grid = &draft->set.maps[map];
    const mb_cell start = any_cell(draft, map),
                  goal = cell_near(grid, &draft->random, start, reach);
    const int32_t goals = draft->kind->gives_field ? draw_below(draft, 8) - 2 : 0;
    for (int32_t i = 0; i < goals; i++)
        add_goal(&draft->set, cell_near(grid, &draft->random, goal, i % 2 ? MB_MAX_SIDE : 2));
    if (draft->kind->goes_south_east && draw_below(draft, 4) > 0)
        add_query_on(&draft->set, map,
                     (mb_cell){MIN(start.row, goal.row), MIN(start.col, goal.col)},
                     (mb_cell){MAX(start.row, goal.row), MAX(start.col, goal.col)});
    else
        add_query_on(&draft->set, map, start, goal);
}

void add_queries(exercise_draft *draft, size_t far_queries) {
    query_set *set = &draft->set;
    for (size_t map = 0; map < set->map_count; map++)
        add_random_query(draft, map, 20);
    for (size_t map = 0; map < set->map_count; map++) {
        const mb_cell last = last_cell(&set->maps[map]);
        add_query_on(set, map, (mb_cell){0, 0}, last);
        add_random_query(draft, map, 1);
        const int32_t row = last.row * draw_below(draft, 2), col = last.col * draw_below(draft, 2);
        add_query_on(set, map, (mb_cell){row, col}, (mb_cell){last.row - row, last.col - col});
    }
    for (size_t i = 0; i < far_queries * set->map_count; i++)
        add_random_query(draft, i % set->map_count, MB_MAX_SIDE);
    for (size_t map = 0; map < set->map_count; map++)
        add_query_on(set, map, set->steps[map].start, set->steps[map].goal);
}

void ask_both_ways(exercise_draft *draft, mb_cell one, mb_cell other) {
    add_query(&draft->set, one, other);
    add_query(&draft->set, other, one);
}
