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
        add_random_queries(set, &random, work->choice.queries, work->choice.unreachable);
    else
        add_query(set, hints->start_is_given ? hints->start : (mb_cell){0, 0},
                  hints->goal_is_given ? hints->goal : last_cell(set->maps));
}

/* Adds the one map of `plain` and its queries, with the edits and the goals that are chosen. */
static void add_chosen_work(const query_choice *choice, uint64_t seed, const query_set *plain,
                            query_set *set) {
    rng random = new_rng(seed, 1);
    const size_t first = set->count;
    if (choice->edits != EDITS_NONE && plain->count > 0)
        add_with_edits(set, plain, choice->edits, &random);
    else if (plain->count > 0)
        add_copies(set, plain, NULL);
    else
        add_map(set, copy_map(plain->maps));
    for (size_t i = first; i < set->count && choice->goals > 0; i++) {
        set->steps[i].goals.first = (uint32_t)set->goal_count;
        for (uint64_t goal = 0; goal < choice->goals; goal++)
            add_goal(set, free_cell(plain->maps, &random));
        set->steps[i].goals.end = (uint32_t)set->goal_count;
    }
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
    query_set plain = {.rule = set->rule};
    add_map(&plain, map);
    add_family_queries(work, recipe.seed, &plain);
    add_chosen_work(&work->choice, recipe.seed, &plain, set);
    clear_query_set(&plain);
    return true;
}

bool next_query_set(const workload *work, workload_cursor *cursor, query_set *set) {
    clear_query_set(set);
    set->rule = work->choice.rule;
    if (!work->family && cursor->mazes_made++ == 0) {
        APPEND(cursor->seeds, cursor->map_count, work->choice.seed);
        add_chosen_work(&work->choice, work->choice.seed, &work->file, set);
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
