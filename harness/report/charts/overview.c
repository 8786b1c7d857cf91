#include "report/charts/overview.h"

#include "report/findings/counts.h"
#include "system/memory.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

enum { FAVOURITES = 4, MOST_USERS_CURVES = 3 };

static const char *const favourite_families[FAVOURITES] = {"open", "random", "backtracker",
                                                           "rooms"};
static const char *const favourite_algorithms[FAVOURITES] = {"bfs", "dfs", "astar", "catalan"};

static bool is_among(const char *name, const char *const *favourites) {
    for (size_t i = 0; i < FAVOURITES; i++)
        if (strcmp(name, favourites[i]) == 0)
            return true;
    return false;
}

/* Any panels that the favourites leave go to the others, from the first to the last, so that those
 * of one family span the values of its parameter. Files count only in a run without families. */
group_list overview_groups(const run_data *run) {
    const group_list all = groups_by_size(run);
    group_list chosen = {0}, others = {0};
    for (size_t i = 0; i < all.count && all.of[i].is_file == all.of->is_file; i++) {
        const bool is_favourite = is_among(all.of[i].first->row->family, favourite_families);
        group_list *list = is_favourite && chosen.count < FAVOURITES ? &chosen : &others;
        APPEND_KEPT(list->of, list->count, all.of[i]);
    }
    const size_t room = MIN(FAVOURITES - chosen.count, others.count);
    for (size_t i = 0; i < room; i++)
        APPEND_KEPT(chosen.of, chosen.count,
                    others.of[i ? i * (others.count - 1) / (room - 1) : 0]);
    return chosen;
}

/* Lower comes first. On terrain that is the optimal searches that take costs, since the others
 * solve an easier problem. A twin would only repeat another curve, so it comes last. */
static int rank_on(const workload_group *group, const series *algorithm) {
    const unsigned exact = MB_OPTIMAL | MB_COSTS;
    if (is_twin_on(group, algorithm))
        return INT_MAX;
    if (group->first->row->ground == GROUND_TERRAIN)
        return algorithm->is_textbook + 2 * ((algorithm->traits & exact) != exact);
    return is_among(algorithm->name, favourite_algorithms)
               ? 0
               : 1 + algorithm->is_textbook + 2 * !algorithm->is_search;
}

/* Of two with one rank, the earlier in the run's order is ahead. */
bool is_in_overview(const curve *line) {
    const series *algorithm = line->algorithm;
    size_t ahead = 0;
    for (size_t i = 0; i < line->run->algorithms.count; i++) {
        const series *other = &line->run->algorithms.of[i];
        ahead +=
            other->is_shown && other->is_users == algorithm->is_users &&
            rank_on(line->group, other) - (other < algorithm) < rank_on(line->group, algorithm);
    }
    return ahead < (algorithm->is_users ? MOST_USERS_CURVES : FAVOURITES) &&
           !has_little_to_count(line->group, algorithm->kind);
}
