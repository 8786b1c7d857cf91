#include "workload/workload.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"

#include "workload/ends.h"

#include <sys/param.h>

enum { QUERIES_WITHOUT_ENDS = 100 };

static bool has_given_end(const maze_hints *hints) {
    return hints->start_is_given || hints->goal_is_given;
}

static bool check_end(const workload *work, const char *option, bool is_given, mb_cell end) {
    return !is_given || (end.row < work->rows && end.col < work->cols) ||
           failure("%s %d,%d is off the mazes of %s; choose larger --sizes", option, end.row,
                   end.col, work->name);
}

bool family_workload(const family_choice *family, mb_recipe size, size_t maze_count,
                     const query_choice *choice, workload *made) {
    *made = (workload){.name = size.rows == size.cols
                                   ? format_text("%s-%d", family->name, size.rows)
                                   : format_text("%s-%dx%d", family->name, size.rows, size.cols),
                       .source = SOURCE_FAMILY,
                       .choice = *choice,
                       .rows = size.rows,
                       .cols = size.cols,
                       .has_costs = family->family->has_costs,
                       .maze_count = maze_count,
                       .is_sampled = choice->queries > 0,
                       .family = family,
                       .recipe = family->recipe};
    made->recipe.rows = size.rows;
    made->recipe.cols = size.cols;
    made->recipe.seed = choice->seed;
    const maze_hints *hints = &choice->hints;
    return check_end(made, "--start", hints->start_is_given, hints->start) &&
           check_end(made, "--goal", hints->goal_is_given, hints->goal);
}

/* In a thin-wall maze: the cell itself, or for a gap in a wall, a room beside it. */
static mb_cell room_at(const mb_grid *map, mb_cell cell) {
    return (mb_cell){MIN(cell.row | 1, map->rows - 2), MIN(cell.col | 1, map->cols - 2)};
}

static bool add_random_queries(workload *work, const char *path) {
    query_set *set = &work->file;
    rng random = new_rng(work->choice.seed, 0);
    if (!add_connected_queries(set, &random,
                               work->choice.queries ? work->choice.queries : QUERIES_WITHOUT_ENDS))
        return failure("%s has no free cell; check the file, or say what is wall with --wall",
                       path);
    for (size_t i = 0; work->reading.has_rooms && i < set->count; i++)
        set->steps[i] = (query_step){0, room_at(set->maps, set->steps[i].start),
                                     room_at(set->maps, set->steps[i].goal)};
    work->is_sampled = true;
    return true;
}

static bool read_maze_file(const char *path, workload *work) {
    maze *found = &work->reading;
    if (!read_maze(path, &work->choice.hints, found))
        return false;
    add_map(&work->file, found->grid);
    work->map_path = path;
    const bool has_an_end = found->has_start || found->has_goal;
    const bool is_settled = work->choice.queries == 0 && settle_ends(path, found);
    /* Corners that happen to be open are no ends, nor are gaps in the border of a game's map. */
    const bool are_own = has_an_end || (found->start_origin == END_OPENING && !found->is_moving_ai);
    if (is_settled && (are_own || work->choice.wants_corners)) {
        add_query(&work->file, found->start, found->goal);
        return true;
    }
    work->lacks_ends = work->choice.queries == 0;
    return (work->choice.queries > 0 || !has_an_end) && add_random_queries(work, path);
}

static bool read_scenario_file(const char *path, workload *work) {
    if (has_given_end(&work->choice.hints))
        return failure("%s has ends of its own; leave out --start and --goal, or give its map",
                       path);
    scenario file;
    if (!read_scenario(path, &work->choice.hints, &file))
        return false;
    add_map(&work->file, file.grid);
    work->map_path = file.map_path;
    work->reading.has_water = file.has_water;
    work->stated = keep(file.queries);
    const size_t most =
        work->choice.scenario_queries ? work->choice.scenario_queries : work->choice.queries;
    const size_t count = most ? MIN(most, file.count) : file.count;
    work->is_sampled = count < file.count;
    for (size_t i = 0; i < count; i++) {
        work->stated[i] = file.queries[(2 * i + 1) * file.count / (2 * count)];
        add_query(&work->file, work->stated[i].start, work->stated[i].goal);
    }
    return true;
}

bool file_workload(const char *path, const char *name, const query_choice *choice, workload *made) {
    const bool is_scenario = has_extension(path, ".scen");
    *made = (workload){.name = name,
                       .source = is_scenario ? SOURCE_SCENARIO : SOURCE_MAZE,
                       .choice = *choice,
                       .maze_count = 1,
                       .file.rule = choice->rule};
    const bool is_read = is_scenario ? read_scenario_file(path, made) : read_maze_file(path, made);
    keep_query_set(made->file);
    if (!is_read)
        return false;
    made->rows = made->file.maps->rows;
    made->cols = made->file.maps->cols;
    made->has_costs = is_terrain(&made->file);
    return true;
}

size_t queries_a_map(const workload *work) {
    return work->family ? MAX(work->choice.queries, 1) : work->file.count;
}
