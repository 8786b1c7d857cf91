#include "workload/workload.h"

#include "system/digest.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"
#include "workload/ends.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    QUERIES_WITHOUT_ENDS = 100,
    /* A set holds as many mazes as fit these, and at least one. */
    SET_CELLS = 2500000,
    SET_QUERIES = 1 << 17
};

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
        set->queries[i] = (query){0, room_at(set->maps, set->queries[i].start),
                                  room_at(set->maps, set->queries[i].goal)};
    work->is_sampled = true;
    return true;
}

static bool read_maze_file(const char *path, workload *work) {
    maze *found = &work->reading;
    if (!read_maze(path, &work->choice.hints, found))
        return false;
    add_map(&work->file, found->grid);
    work->map_path = format_text("%s", path);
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
    work->stated = file.queries;
    const size_t count = work->choice.queries ? MIN(work->choice.queries, file.count) : file.count;
    work->is_sampled = count < file.count;
    for (size_t i = 0; i < count; i++) {
        work->stated[i] = file.queries[(2 * i + 1) * file.count / (2 * count)];
        add_query(&work->file, work->stated[i].start, work->stated[i].goal);
    }
    return true;
}

bool file_workload(const char *path, const char *name, const query_choice *choice, workload *made) {
    const bool is_scenario = has_extension(path, ".scen");
    *made = (workload){.name = format_text("%s", name),
                       .source = is_scenario ? SOURCE_SCENARIO : SOURCE_MAZE,
                       .choice = *choice,
                       .maze_count = 1,
                       .file.moves = choice->moves};
    if (!(is_scenario ? read_scenario_file(path, made) : read_maze_file(path, made)))
        return false;
    made->rows = made->file.maps->rows;
    made->cols = made->file.maps->cols;
    made->has_costs = is_terrain(&made->file);
    return true;
}

char *name_file_workload(char *const *files, size_t count, const char *path) {
    size_t namesakes = 0;
    for (size_t i = 0; i < count; i++)
        namesakes += strcmp(basename(files[i]), basename(path)) == 0;
    return printable_text(namesakes > 1 ? path : basename(path));
}

void free_workload(workload *work) {
    free(work->name);
    free(work->map_path);
    free(work->stated);
    clear_query_set(&work->file);
}

size_t queries_a_map(const workload *work) {
    return work->family ? MAX(work->choice.queries, 1) : work->file.count;
}

static size_t maps_a_set(const workload *work) {
    const size_t fitting = MIN(SET_CELLS / ((size_t)work->rows * (size_t)work->cols),
                               SET_QUERIES / queries_a_map(work));
    return MIN(MAX(fitting, 1), work->maze_count);
}

size_t largest_set(const workload *work) {
    return maps_a_set(work) * queries_a_map(work);
}

static void add_family_queries(const workload *work, uint64_t seed, query_set *set) {
    const maze_hints *hints = &work->choice.hints;
    rng random = new_rng(seed, 0);
    if (work->choice.queries > 0)
        add_connected_queries(set, &random, work->choice.queries);
    else
        add_query(set, hints->start_is_given ? hints->start : (mb_cell){0, 0},
                  hints->goal_is_given ? hints->goal : last_cell(set->maps));
}

/* The first maze is the one that `generate` makes of the seed. Nearby seeds share no mazes. */
static bool add_next_maze(const workload *work, workload_cursor *cursor, query_set *set) {
    mb_recipe recipe = work->recipe;
    recipe.seed += (uint64_t)cursor->mazes_made++ << 32;
    mb_grid map;
    const mb_status status = mb_generate(work->family->family, &recipe, &map);
    if (status != MB_OK)
        return failure("cannot generate %s: %s", work->name, mb_status_text(status));
    OWNED char *digest = format_text("%" PRIx64, digest_map(DIGEST_START, &map));
    if (json_object_get(cursor->digests, digest)) {
        mb_grid_destroy(&map);
        return true;
    }
    json_object_set_new(cursor->digests, digest, json_true());
    APPEND(cursor->seeds, cursor->map_count, recipe.seed);
    add_map(set, map);
    add_family_queries(work, recipe.seed, set);
    return true;
}

bool next_query_set(const workload *work, workload_cursor *cursor, query_set *set) {
    clear_query_set(set);
    set->moves = work->choice.moves;
    if (!work->family && cursor->mazes_made++ == 0) {
        APPEND(cursor->seeds, cursor->map_count, work->choice.seed);
        add_copies(set, &work->file, 0, work->file.count);
    }
    if (!cursor->digests)
        cursor->digests = must_have(json_object());
    while (work->family && cursor->mazes_made < work->maze_count &&
           set->map_count < maps_a_set(work))
        if (!add_next_maze(work, cursor, set))
            return false;
    return true;
}

void close_cursor(workload_cursor *cursor) {
    free(cursor->seeds);
    json_decref(cursor->digests);
}
