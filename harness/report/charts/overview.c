#include "report/charts/overview.h"

#include "report/findings/counts.h"

#include <string.h>

enum { PANELS = 4, BUILT_IN_CURVES = 4, MOST_USERS_CURVES = 3 };

static const char *const favourite_families[PANELS] = {"open", "random", "backtracker", "rooms"};
static const char *const favourite_algorithms[BUILT_IN_CURVES] = {"bfs", "dfs", "astar", "catalan"};

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

/* Lower comes first; ties go by the run's order. */
static int group_rank(const workload_group *group) {
    return !is_among(group->first->row->family, favourite_families, PANELS);
}

/* On terrain the optimal searches that take costs come first, since the others solve an easier
 * problem. */
static int series_rank(const series *algorithm, const workload_group *group) {
    const unsigned exact = MB_OPTIMAL | MB_COSTS;
    if (group->first->row->ground == GROUND_TERRAIN)
        return algorithm->is_textbook + 2 * ((algorithm->traits & exact) != exact);
    return is_among(algorithm->name, favourite_algorithms, BUILT_IN_CURVES)
               ? 0
               : 1 + algorithm->is_textbook + 2 * !algorithm->is_search;
}

/* Whether every group is the same family, at another value of its parameter. */
static bool is_one_family(const run_data *run) {
    const char *first = run->groups->first->row->family;
    const size_t length = strcspn(first, ":");
    for (size_t i = 0; i < run->group_count; i++)
        if (!first[length] || strncmp(run->groups[i].first->row->family, first, length + 1) != 0)
            return false;
    return true;
}

/* The first, the last, and evenly between. */
static bool is_spread_out(size_t place, size_t count) {
    for (size_t i = 0; i < PANELS; i++)
        if (i * (count - 1) / (PANELS - 1) == place)
            return true;
    return false;
}

static bool is_chosen_group(const curve *line) {
    if (line->is_pool)
        return line->run->groups->is_file;
    size_t ahead = 0, place = 0, count = 0;
    for (size_t i = 0; i < line->run->group_count; i++) {
        const workload_group *other = &line->run->groups[i];
        if (other->is_extra)
            continue;
        count++;
        place += other < line->group;
        ahead += group_rank(other) - (other < line->group) < group_rank(line->group);
    }
    if (is_one_family(line->run))
        return is_spread_out(place, count);
    return ahead < PANELS && line->group->is_file == line->run->groups->is_file;
}

static bool is_chosen_series(const curve *line) {
    const run_data *run = line->run;
    const series *algorithm = line->algorithm;
    size_t ahead = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *other = &run->algorithms.of[i];
        ahead += other->is_users == algorithm->is_users &&
                 series_rank(other, line->group) - (other < algorithm) <
                     series_rank(algorithm, line->group) &&
                 other->is_shown;
    }
    return ahead < (algorithm->is_users ? MOST_USERS_CURVES : BUILT_IN_CURVES);
}

bool is_in_overview(const curve *line) {
    return is_chosen_group(line) && is_chosen_series(line) &&
           !has_little_to_count(line->group, line->algorithm->kind);
}
