#include "workload/workload.h"

#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "workload/ends.h"

#include <sys/param.h>

enum { USUAL_QUERIES = 100, USUAL_DOOR_STEPS = 200, USUAL_TRIPS = 5 };

uint64_t random_query_count(const query_choice *choice) {
    if (choice->queries > 0)
        return choice->queries;
    if (choice->edits != EDITS_NONE)
        return choice->edits == EDITS_DOORS ? USUAL_DOOR_STEPS : USUAL_TRIPS;
    return choice->unreachable > 0 ? USUAL_QUERIES : 0;
}

bool require_rule_fits(const char *path, const maze *found, movement_rule rule) {
    return !found->has_rooms || (rule.corners == MB_CORNERS_NEVER && !is_any_angle(rule)) ||
           failure("%s is drawn with thin walls, so its paths go from room to room; give --moves 4",
                   path);
}

bool has_given_end(const maze_hints *hints) {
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
                       .ends = random_query_count(choice)      ? ENDS_RANDOM
                               : has_given_end(&choice->hints) ? ENDS_GIVEN
                                                               : ENDS_CORNERS,
                       .is_sampled = random_query_count(choice) > 0,
                       .family = family,
                       .recipe = family->recipe};
    made->choice.queries = random_query_count(choice);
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

static bool choose_random_ends(workload *work, const char *path) {
    query_set *set = &work->file;
    rng random = new_rng(work->choice.seed, 0);
    if (!add_random_queries(set, &random,
                            work->choice.queries ? work->choice.queries : USUAL_QUERIES,
                            work->choice.unreachable))
        return failure("%s has no free cell; check the file, or say what is wall with --wall",
                       path);
    for (query_step *step = set->steps; work->reading.has_rooms && step < set->steps + set->count;
         step++) {
        step->start = room_at(set->maps, step->start);
        step->goal = room_at(set->maps, step->goal);
    }
    work->ends = ENDS_RANDOM;
    work->is_sampled = true;
    return true;
}

static bool read_maze_file(const char *path, workload *work) {
    maze *found = &work->reading;
    if (!read_maze(path, &work->choice.hints, found))
        return false;
    add_map(&work->file, found->grid);
    if (!require_rule_fits(path, found, work->choice.rule))
        return false;
    if (found->has_rooms && (work->choice.unreachable > 0 || work->choice.edits != EDITS_NONE ||
                             work->choice.goals > 0))
        return failure("%s is drawn with thin walls, on which a sweep makes no edits or fields; "
                       "leave out --edits, --unreachable and --goals",
                       path);
    work->map_path = path;
    const bool has_an_end = found->has_start || found->has_goal;
    const bool is_settled = work->choice.queries == 0 && settle_ends(path, found);
    /* Corners that happen to be open are no ends, nor are gaps in the border of a game's map. */
    const bool are_own = has_an_end || (found->start_origin == END_OPENING && !found->is_moving_ai);
    if (is_settled && (are_own || work->choice.wants_corners)) {
        add_query(&work->file, found->start, found->goal);
        work->ends = are_own ? ENDS_GIVEN : ENDS_CORNERS;
        return true;
    }
    work->lacks_ends = work->choice.queries == 0;
    return (work->choice.queries > 0 || !has_an_end) && choose_random_ends(work, path);
}

/* Takes `count` queries evenly, each with all the edits since the one taken before. They also move
 * to the front of the file's list, so that its stated lengths line up with them. */
static void take_queries(scenario *file, size_t count, workload *work) {
    work->is_sampled = count < file->count || work->choice.edits != EDITS_NONE;
    for (size_t i = 0, edit = 0; i < count; i++) {
        const scenario_query chosen = file->queries[i] =
            file->queries[even_choice(i, count, file->count)];
        for (; edit < chosen.edits_before; edit++)
            add_edit(&work->file, file->edits[edit].first,
                     copy_map(&file->patches[file->edits[edit].patch]));
        add_query(&work->file, chosen.start, chosen.goal);
    }
    fold_edits(&work->file, 0);
}

static bool read_scenario_file(const char *path, workload *work) {
    if (has_given_end(&work->choice.hints) || work->choice.unreachable > 0)
        return failure(
            "%s has ends of its own; leave out --start, --goal and --unreachable, or give its map",
            path);
    scenario file;
    if (!read_scenario(path, &work->choice.hints, &file))
        return false;
    add_map(&work->file, file.grid);
    work->map_path = file.map_path;
    work->reading.has_water = file.has_water;
    work->ends = ENDS_SCENARIO;
    const size_t most =
        work->choice.scenario_queries ? work->choice.scenario_queries : work->choice.queries;
    take_queries(&file, most ? MIN(most, file.count) : file.count, work);
    work->stated = work->choice.edits == EDITS_NONE ? file.queries : NULL;
    keep(file.queries);
    const bool has_edits = file.edit_count > 0;
    file.grid = (mb_grid){0};
    file.queries = NULL;
    free_scenario(&file);
    return !has_edits || work->choice.edits == EDITS_NONE ||
           failure("%s has edits of its own; leave out --edits", path);
}

bool file_workload(const char *path, const char *name, const query_choice *choice, workload *made) {
    const bool is_scenario = has_extension(path, ".scen");
    *made = (workload){.name = name,
                       .source = is_scenario ? SOURCE_SCENARIO : SOURCE_MAZE,
                       .choice = *choice,
                       .maze_count = 1,
                       .file.rule = choice->rule};
    made->choice.queries = random_query_count(choice);
    const bool is_read = is_scenario ? read_scenario_file(path, made) : read_maze_file(path, made);
    *(query_set *)KEPT_ARRAY(1, sizeof made->file) = made->file; /* it lasts to the end */
    if (!is_read)
        return false;
    made->rows = made->file.maps->rows;
    made->cols = made->file.maps->cols;
    made->has_costs = is_terrain(&made->file);
    return true;
}

size_t queries_a_map(const workload *work) {
    const size_t pairs = work->family ? MAX(work->choice.queries, 1) : work->file.count;
    return work->choice.edits == EDITS_ROBOT ? pairs * MOST_PLANS_A_TRIP : pairs;
}
