#include "validate/paths.h"

#include "system/digest.h"
#include "text/listing.h"
#include "validate/segments.h"

#include <inttypes.h>

__extension__ typedef __int128 int128;

static bool check_move(const mb_grid *map, movement_rule rule, mb_cell from, uint8_t move,
                       fault *wrong) {
    if (move >= rule.moves)
        return blame(wrong, "makes move %d at %d,%d, which is not one of the %s", move, from.row,
                     from.col, rule_name(rule));
    const mb_cell to = mb_step(from, (mb_move)move);
    if (!mb_is_free(map, to.row, to.col))
        return blame(wrong, "walks into the wall or off the grid at %d,%d", to.row, to.col);
    if (move >= MB_NW && !passes_corner(map, rule, from, to))
        return blame(wrong, "cuts the corner from %d,%d to %d,%d", from.row, from.col, to.row,
                     to.col);
    return true;
}

/* The stated cost may be off by a `share`, since a solver may add it up in doubles. */
static bool check_stated_cost(const given_answer *given, double cost, double share, fault *wrong) {
    return !given->states_cost || fabs(given->answer.cost - cost) <= 1e-6 + share * cost ||
           blame(wrong, "states a cost of %.15g for a path that costs %.15g", given->answer.cost,
                 cost);
}

static void add_move(answer_summary *path, uint8_t move, uint32_t cost) {
    path->straight_cost += move < MB_NW ? cost : 0;
    path->diagonal_cost += move < MB_NW ? 0 : cost;
}

static bool inspect_path(const given_answer *given, answer_summary *summary, fault *wrong) {
    const mb_grid *map = given->map;
    const mb_answer *answer = &given->answer;
    const mb_cell goal = given->asked.goal;
    mb_cell at = given->asked.start;
    if (given->status == MB_NO_PATH)
        return true;
    if (!mb_is_free(map, at.row, at.col))
        return blame(wrong, "finds a path from a start that is a wall");
    if (answer->length > INT32_MAX || (answer->length > 0 && !answer->moves))
        return blame(wrong, "gives a length of %zu without as many moves", answer->length);
    answer_summary path = {
        .found = true, .diagonal = given->rule.diagonal, .expanded = answer->expanded};
    answer_summary at_unit_cost = path; /* as a search that takes no costs sees it */
    for (size_t i = 0; i < answer->length; i++) {
        const uint8_t move = answer->moves[i];
        if (!check_move(map, given->rule, at, move, wrong))
            return false;
        at = mb_step(at, (mb_move)move);
        add_move(&path, move, mb_cell_cost(map, at.row, at.col));
        add_move(&at_unit_cost, move, 1);
        path.fingerprint = digest_word(path.fingerprint, move + 1U);
    }
    *summary = path;
    if (!is_same_cell(at, goal))
        return blame(wrong, "ends at %d,%d, not at the goal %d,%d", at.row, at.col, goal.row,
                     goal.col);
    const double cost = path_cost(given->algorithm->traits & MB_COSTS ? &path : &at_unit_cost);
    return check_stated_cost(given, cost, path.diagonal_cost ? 1e-15 * (double)answer->length : 0,
                             wrong);
}

static bool inspect_segments(const given_answer *given, answer_summary *path, fault *wrong) {
    return given->status == MB_NO_PATH ||
           (walk_segments(given, path, wrong) &&
            check_stated_cost(given, path->real_cost, COST_TOLERANCE, wrong));
}

/* Paths on the grid are compared in whole numbers. If their straight costs differ by s and their
 * diagonal costs by d, then s + d·√2 has the sign of s·|s| + 2·d·|d|. */
static bool is_cheaper(const answer_summary *path, const answer_summary *other) {
    if (path->real_cost != other->real_cost)
        return path->real_cost < other->real_cost && !is_about(path->real_cost, other->real_cost);
    const mb_diagonal length = path->diagonal;
    const intmax_t straight = (intmax_t)path->straight_cost - (intmax_t)other->straight_cost;
    const intmax_t diagonal = (intmax_t)path->diagonal_cost - (intmax_t)other->diagonal_cost;
    if (length.denominator)
        return (int128)straight * length.denominator + (int128)diagonal * length.numerator < 0;
    return (int128)straight * imaxabs(straight) < -2 * (int128)diagonal * imaxabs(diagonal);
}

static bool paths_agree(const mb_algorithm *search, bool on_terrain, const answer_summary *path,
                        const answer_summary *truth, fault *wrong) {
    if (!path->found && truth->found)
        return blame(wrong, "finds no path, but there is one of cost %.15g", path_cost(truth));
    if (path->found && !truth->found)
        return blame(wrong, "finds a path where the oracle finds none");
    if (search->traits & MB_SAME_PATH && path->fingerprint != truth->fingerprint)
        return blame(wrong, "takes another path than its textbook form");
    if (is_cheaper(path, truth))
        return blame(wrong, "finds a path of cost %.15g, below the oracle's optimum of %.15g",
                     path_cost(path), path_cost(truth));
    /* A search that takes no costs can still run on terrain: it sees the walls alone. */
    if (search->traits & MB_OPTIMAL && (!on_terrain || search->traits & MB_COSTS) &&
        is_cheaper(truth, path))
        return blame(wrong, "finds a path of cost %.15g, but the shortest costs %.15g",
                     path_cost(path), path_cost(truth));
    return true;
}

/* Whatever path a search promises, it must find one where there is one, and none too cheap. */
static bool path_fits(const answer_summary *path, const query_facts *facts, fault *wrong) {
    return paths_agree(&(mb_algorithm){0}, false, path, facts->shortest_path, wrong);
}

const mb_algorithm *terrain_oracle(void) {
    return mb_find_algorithm("dijkstra-textbook");
}

const mb_algorithm *shortest_path_oracle(const query_set *set) {
    if (is_any_angle(set->rule))
        return mb_find_algorithm("visibility-textbook");
    return is_terrain(set)
               ? terrain_oracle()
               : mb_find_algorithm(has_diagonals(set->rule) ? "astar-textbook" : "bfs-textbook");
}

/* An oracle cannot vouch for itself, so it is held against a tuned search. */
static const mb_algorithm *path_oracle(const mb_algorithm *tested, const query_set *set) {
    if (tested->traits & MB_SAME_PATH)
        return mb_find_algorithm(tested->textbook);
    const mb_algorithm *usual = shortest_path_oracle(set);
    return tested == usual ? mb_find_algorithm(is_any_angle(set->rule) ? "visibility" : "dijkstra")
                           : usual;
}

/* Shortest paths on a plain map have equally many moves, if a diagonal is √2, which is irrational.
 * Otherwise only their costs agree. */
static uint64_t path_checksum(const given_answer *given) {
    const unsigned traits = given->algorithm->traits;
    const bool goes_by_cost = (given->map->costs && traits & MB_COSTS) ||
                              given->rule.diagonal.denominator || is_any_angle(given->rule);
    answer_summary walked = {0};
    if (goes_by_cost && !given->states_cost)
        (void)kind_for(given->algorithm, given->rule)->inspect(given, &walked, &(fault){""});
    const double cost = given->states_cost ? given->answer.cost : path_cost(&walked);
    const uint64_t size = goes_by_cost ? cost_checksum(cost) : given->answer.length;
    return given->status != MB_OK ? 0 : traits & MB_OPTIMAL ? 1 + size : 1;
}

static answer_array waypoints_of(const given_answer *given) {
    return array_of(given->answer.waypoints, given->answer.waypoint_count, sizeof(mb_cell));
}

static answer_array moves_of(const given_answer *given) {
    return array_of(given->answer.moves, given->answer.length, 1);
}

static void print_waypoints(FILE *stream, const mb_answer *answer, movement_rule rule) {
    (void)rule;
    for (size_t i = 0; i < answer->waypoint_count; i++)
        fprintf(stream, "%s%d,%d", i ? " " : "", answer->waypoints[i].row,
                answer->waypoints[i].col);
}

static void print_path(FILE *stream, const mb_answer *answer, movement_rule rule) {
    print_moves(stream, answer->moves, answer->length, has_diagonals(rule));
}

#define SEARCH                                                                                     \
    .traits = MB_MOVES_4 | MB_MOVES_8 | MB_MOVES_ANY | MB_ANY_DIAGONAL | MB_OPTIMAL |              \
              MB_SAME_PATH | MB_OPEN_SQUARE | MB_COSTS | MB_PREPROCESSES,                          \
    .gives_paths = true, .oracle = path_oracle, .agrees = paths_agree, .fits = path_fits,          \
    .checksum = path_checksum, .label = "path"

const problem_kind search_kind = {SEARCH, .takes_terrain = true, .inspect = inspect_path,
                                  .array = moves_of, .print = print_path};
const problem_kind any_angle_kind = {SEARCH, .inspect = inspect_segments, .array = waypoints_of,
                                     .print = print_waypoints};
