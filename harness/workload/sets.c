#include "workload/sets.h"

#include "system/digest.h"
#include "system/failure.h"
#include "system/memory.h"
#include "workload/ends.h"

#include <inttypes.h>
#include <sys/param.h>

/* A set holds as many mazes as fit these, and at least one. */
enum { SET_CELLS = 2500000, SET_QUERIES = 1 << 17 };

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
    const char *digest = format_text("%" PRIx64, digest_map(DIGEST_START, &map));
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
    set->rule = work->choice.rule;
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
