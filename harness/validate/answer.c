#include "validate/answer.h"

#include "system/digest.h"
#include "validate/fitness.h"

#include <gmp.h>
#include <inttypes.h>
#include <math.h>

__extension__ typedef __int128 int128;

double path_cost(const answer_summary *path) {
    return (double)path->straight + (double)path->diagonal * MB_SQRT2;
}

static bool check_move(const mb_grid *map, int moves, mb_cell from, uint8_t move, fault *wrong) {
    if (move >= moves)
        return blame(wrong, "makes move %d at %d,%d, which is not one of the %d moves", move,
                     from.row, from.col, moves);
    const mb_cell to = mb_step(from, (mb_move)move);
    if (!mb_is_free(map, to.row, to.col))
        return blame(wrong, "walks into the wall or off the grid at %d,%d", to.row, to.col);
    if (move >= MB_NW && !(mb_is_free(map, from.row, to.col) && mb_is_free(map, to.row, from.col)))
        return blame(wrong, "cuts the corner from %d,%d to %d,%d", from.row, from.col, to.row,
                     to.col);
    return true;
}

static bool walk_path(const mb_grid *map, int moves, query asked, const mb_answer *answer,
                      answer_summary *path, fault *wrong) {
    const mb_cell goal = asked.goal;
    mb_cell at = asked.start;
    if (!mb_is_free(map, at.row, at.col))
        return blame(wrong, "finds a path from a start that is a wall");
    if (answer->length > INT32_MAX || (answer->length > 0 && !answer->moves))
        return blame(wrong, "gives a length of %zu without as many moves", answer->length);
    uint64_t total = 0, diagonal = 0, hash = 0;
    for (size_t i = 0; i < answer->length; i++) {
        const uint8_t move = answer->moves[i];
        if (!check_move(map, moves, at, move, wrong))
            return false;
        at = mb_step(at, (mb_move)move);
        const uint64_t cost = mb_cell_cost(map, at.row, at.col);
        total += cost;
        diagonal += cost * (move >= MB_NW);
        hash = digest_word(hash, move + 1U);
    }
    *path = (answer_summary){true, total - diagonal, diagonal, hash, 0, answer->expanded};
    return is_same_cell(at, goal) ||
           blame(wrong, "ends at %d,%d, not at the goal %d,%d", at.row, at.col, goal.row, goal.col);
}

bool states_its_cost(const mb_algorithm *search, const mb_answer *answer,
                     const answer_summary *path, fault *wrong) {
    answer_summary known = *path;
    if (!(search->traits & MB_COSTS)) {
        known.diagonal = 0;
        for (size_t i = 0; i < answer->length; i++)
            known.diagonal += answer->moves[i] >= MB_NW;
        known.straight = answer->length - known.diagonal;
    }
    /* Room for a solver that adds up its cost in doubles, a move at a time. */
    const double cost = path_cost(&known);
    const double tolerance = 1e-6 + (known.diagonal ? 1e-15 * cost * (double)answer->length : 0);
    return fabs(answer->cost - cost) <= tolerance ||
           blame(wrong, "states a cost of %.15g for a path that costs %.15g", answer->cost, cost);
}

static bool sum_up_count(const mb_answer *answer, answer_summary *summary, fault *wrong) {
    if (answer->limb_count > INT32_MAX || (answer->limb_count > 0 && !answer->limbs))
        return blame(wrong, "gives a limb count of %zu without limbs", answer->limb_count);
    if (answer->limb_count == 0)
        return true;
    mpz_t view;
    mpz_srcptr count = mpz_roinit_n(view, answer->limbs, (mp_size_t)answer->limb_count);
    long exponent;
    const double fraction = mpz_get_d_2exp(&exponent, count);
    summary->found = fraction > 0;
    summary->fingerprint = mpz_fdiv_ui(count, COUNT_PRIME);
    summary->magnitude = summary->found ? (double)exponent + log2(fraction) : 0;
    return true;
}

bool inspect_answer(const mb_grid *map, int moves, query asked, mb_kind kind, mb_status status,
                    const mb_answer *answer, answer_summary *summary, fault *wrong) {
    *summary = (answer_summary){.expanded = answer->expanded};
    if (kind == MB_SEARCH && status == MB_NO_PATH)
        return true;
    if (status != MB_OK)
        return blame(wrong, "fails with '%s'", mb_status_text(status));
    return kind == MB_SEARCH ? walk_path(map, moves, asked, answer, summary, wrong)
                             : sum_up_count(answer, summary, wrong);
}

/* Exact: s + d·√2 has the sign of s·|s| + 2·d·|d|. */
static bool is_cheaper(const answer_summary *path, const answer_summary *other) {
    const intmax_t straight = (intmax_t)path->straight - (intmax_t)other->straight;
    const intmax_t diagonal = (intmax_t)path->diagonal - (intmax_t)other->diagonal;
    return (int128)straight * imaxabs(straight) < -2 * (int128)diagonal * imaxabs(diagonal);
}

static bool paths_agree(const mb_algorithm *search, const query_set *set,
                        const answer_summary *path, const answer_summary *truth, fault *wrong) {
    if (!path->found && truth->found)
        return blame(wrong, "finds no path, but there is one of cost %.15g", path_cost(truth));
    if (path->found && !truth->found)
        return blame(wrong, "finds a path where the oracle finds none");
    if (search->traits & MB_SAME_PATH && path->fingerprint != truth->fingerprint)
        return blame(wrong, "takes another path than its textbook form");
    if (is_cheaper(path, truth))
        return blame(wrong, "finds a path of cost %.15g, below the oracle's optimum of %.15g",
                     path_cost(path), path_cost(truth));
    if (must_be_optimal(search, is_terrain(set)) && is_cheaper(truth, path))
        return blame(wrong, "finds a path of cost %.15g, but the shortest costs %.15g",
                     path_cost(path), path_cost(truth));
    return true;
}

bool agrees_with_oracle(const mb_algorithm *algorithm, const query_set *set,
                        const answer_summary *summary, const answer_summary *truth, fault *wrong) {
    if (algorithm->kind == MB_SEARCH)
        return paths_agree(algorithm, set, summary, truth, wrong);
    return (summary->found == truth->found && summary->fingerprint == truth->fingerprint) ||
           blame(wrong, "counts %" PRIu64 " paths where there are %" PRIu64 " (modulo 2^62 - 57)",
                 summary->fingerprint, truth->fingerprint);
}
