#include "check/exercises.h"

#include "check/makers.h"

#include <string.h>

const stage stages[] = {
    {"grids of up to 6 cells", tiniest_grid, TINIEST_GRIDS, TINIEST_GRIDS, 0, ORDER_EVEN},
    {"grids up to 4x4", tiny_grid, TINY_GRIDS, TINY_GRIDS, 0, ORDER_EVEN},
    {"grids up to 6x6", small_grid, 4000, 40000, 0, ORDER_EVEN},
    {"grids up to 48x48", middling_grid, 1000, 10000, 0, ORDER_EVEN},
    {"sets of mazes held at once", held_mazes, 100, 1000, 0, ORDER_INTERLEAVED},
    {"patterned grids", patterned_grid, 1200, 12000, NEEDS_CORNERS, ORDER_EVEN},
    {"mazes with edits", edited_maze, 400, 4000, NEEDS_UPDATE, ORDER_EVEN},
    {"open squares", square_without_walls, 80, 120, 0, ORDER_EVEN},
    {"mazes of the families", family_maze, 200, 2000, 0, ORDER_EVEN},
    {"near ties", near_tie, NEAR_TIES, NEAR_TIES, 0, ORDER_EVEN},
    {"near ties of the rule", rule_near_tie, 4, 4, NEEDS_DIAGONALS, ORDER_EVEN},
    {"runs of repeated queries", wrapping_stamps, 30, 30, 0, ORDER_EVEN},
    {"long detours", long_u, 8, 8, NEEDS_SEARCH, ORDER_EVEN},
    {"staircases", staircases, 3, 4, NEEDS_SEARCH, ORDER_EVEN},
    {"grids at the edges of words", straddling_grid, 100, 1000, 0, ORDER_EVEN},
    {"long mazes", long_maze, LONG_MAZES, LONG_MAZES, 0, ORDER_EVEN},
    {"sets of terrains held at once", held_mazes, 100, 1000, NEEDS_COSTS, ORDER_INTERLEAVED},
    {"terrains up to 6x6", small_grid, 2250, 22500, NEEDS_COSTS, ORDER_EVEN},
    {"terrains up to 48x48", middling_grid, 750, 7500, NEEDS_COSTS, ORDER_EVEN},
    {"near ties on terrain", terrain_near_tie, TERRAIN_NEAR_TIES, TERRAIN_NEAR_TIES, NEEDS_COSTS,
     ORDER_EVEN},
    {"terrains with edits", edited_maze, 400, 4000, NEEDS_COSTS | NEEDS_UPDATE, ORDER_EVEN},
    {"terrains of the families", family_maze, 120, 1200, NEEDS_COSTS, ORDER_EVEN},
    {"terrains at the edges of blocks", straddling_grid, 100, 1000, NEEDS_COSTS, ORDER_EVEN},
    {"long terrains", costly_terrain, 2, 2, NEEDS_COSTS, ORDER_EVEN},
    {"terrains of costly forks", costly_forks, 2, 2, NEEDS_COSTS, ORDER_EVEN},
    {"large mazes", growing_maze, 4, 5, NEEDS_SEARCH, ORDER_GROWING},
    {0}};

static void given_mazes(exercise_draft *draft, size_t index) {
    (void)index;
    const query_set *given = draft->choice->given;
    add_copies(&draft->set, given, NULL);
    if (given->count > 0)
        return;
    draft->random = new_rng(draft->choice->seed, 0);
    for (size_t i = 0; i < given->map_count; i++)
        add_map(&draft->set, copy_map(&given->maps[i]));
    add_queries(draft, draft->choice->thorough ? 1000 : 100);
}

/* The user's steps are asked twice, since some faults show only in a process that has already
 * released a state. */
const stage given_stages[] = {{"given mazes", given_mazes, 2, 2, 0, ORDER_INTERLEAVED}, {0}};

bool suits(const stage *part, const solver *tested, movement_rule rule) {
    const problem_kind *kind = kind_for(tested->algorithm, rule);
    const unsigned has =
        (tested->algorithm->traits & MB_COSTS && kind->takes_terrain ? NEEDS_COSTS : 0) |
        (kind->gives_count ? 0 : NEEDS_SEARCH) | (tested->can_update ? NEEDS_UPDATE : 0) |
        (has_diagonals(rule) ? NEEDS_DIAGONALS : 0) |
        (has_diagonals(rule) || is_any_angle(rule) ? NEEDS_CORNERS : 0);
    return (part->needs & ~has) == 0;
}

query_set make_exercise(const exercise_choice *choice, const stage *part, size_t index) {
    const uint64_t stream = digest_bytes(DIGEST_START, part->name, strlen(part->name)) + index;
    exercise_draft draft = {.set.rule = choice->asked.rule,
                            .random = new_rng(choice->seed, stream),
                            .kind = kind_of(choice->asked),
                            .choice = choice,
                            .has_costs = part->needs & NEEDS_COSTS};
    part->make(&draft, index);
    return draft.set;
}
