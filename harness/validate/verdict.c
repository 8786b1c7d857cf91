#include "validate/verdict.h"

#include <gmp.h>
#include <inttypes.h>
#include <math.h>

double finding_cost(const finding *found) {
    return found->straight + found->diagonal * MB_SQRT2;
}

static bool check_move(const question *asked, mb_cell from, uint8_t move, fault *wrong) {
    if (move >= asked->moves)
        return blame(wrong, "makes move %d at %d,%d, which is not one of the %d moves", move,
                     from.row, from.col, asked->moves);
    const mb_cell to = mb_step(from, (mb_move)move);
    if (!mb_is_free(asked->grid, to.row, to.col))
        return blame(wrong, "walks into the wall or off the grid at %d,%d", to.row, to.col);
    if (move >= MB_NW &&
        !(mb_is_free(asked->grid, from.row, to.col) && mb_is_free(asked->grid, to.row, from.col)))
        return blame(wrong, "cuts the corner from %d,%d to %d,%d", from.row, from.col, to.row,
                     to.col);
    return true;
}

static bool walk_path(const question *asked, const mb_answer *answer, finding *found,
                      fault *wrong) {
    mb_cell at = asked->start;
    if (!mb_is_free(asked->grid, at.row, at.col))
        return blame(wrong, "finds a path from a start that is a wall");
    if (answer->length > INT32_MAX || (answer->length > 0 && !answer->moves))
        return blame(wrong, "gives a length of %zu without as many moves", answer->length);
    uint32_t diagonal = 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < answer->length; i++) {
        const uint8_t move = answer->moves[i];
        if (!check_move(asked, at, move, wrong))
            return false;
        at = mb_step(at, (mb_move)move);
        diagonal += move >= MB_NW;
        hash = (hash ^ hash >> 32 ^ (move + 1U)) * UINT64_C(0x9E3779B97F4A7C15);
    }
    if (at.row != asked->goal.row || at.col != asked->goal.col)
        return blame(wrong, "ends at %d,%d, not at the goal %d,%d", at.row, at.col, asked->goal.row,
                     asked->goal.col);
    found->found = true;
    found->straight = (uint32_t)answer->length - diagonal;
    found->diagonal = diagonal;
    found->fingerprint = hash;
    /* Room for a solver that adds up its cost in doubles, a move at a time. */
    const double cost = finding_cost(found);
    const double tolerance = 1e-6 + (diagonal ? 1e-15 * cost * cost : 0);
    if (!(fabs(answer->cost - cost) <= tolerance))
        return blame(wrong, "states a cost of %.12g for a path that costs %.12g", answer->cost,
                     cost);
    return true;
}

static bool sum_up_count(const mb_answer *answer, finding *found, fault *wrong) {
    if (answer->limb_count > 0 && !answer->limbs)
        return blame(wrong, "gives a limb count of %zu without limbs", answer->limb_count);
    if (answer->limb_count == 0)
        return true;
    mpz_t view;
    mpz_srcptr count = mpz_roinit_n(view, answer->limbs, (mp_size_t)answer->limb_count);
    long exponent;
    const double fraction = mpz_get_d_2exp(&exponent, count);
    found->found = fraction > 0;
    found->fingerprint = mpz_fdiv_ui(count, COUNT_PRIME);
    found->magnitude = found->found ? (double)exponent + log2(fraction) : 0;
    return true;
}

bool inspect_answer(const question *asked, mb_kind kind, mb_status status, const mb_answer *answer,
                    finding *found, fault *wrong) {
    *found = (finding){.expanded = answer->expanded};
    if (kind == MB_SEARCH && status == MB_NO_PATH)
        return true;
    if (status != MB_OK)
        return blame(wrong, "fails with '%s'", mb_status_text(status));
    return kind == MB_SEARCH ? walk_path(asked, answer, found, wrong)
                             : sum_up_count(answer, found, wrong);
}

/* Exact: s + d·√2 has the sign of s·|s| + 2·d·|d|. */
static bool is_shorter(const finding *path, const finding *other) {
    const intmax_t straight = (intmax_t)path->straight - other->straight;
    const intmax_t diagonal = (intmax_t)path->diagonal - other->diagonal;
    return straight * imaxabs(straight) < -2 * diagonal * imaxabs(diagonal);
}

static bool paths_agree(unsigned traits, const finding *found, const finding *truth, fault *wrong) {
    if (!found->found && truth->found)
        return blame(wrong, "finds no path, but there is one of cost %.12g", finding_cost(truth));
    if (found->found && !truth->found)
        return blame(wrong, "finds a path where the oracle finds none");
    if (traits & MB_SAME_PATH && found->fingerprint != truth->fingerprint)
        return blame(wrong, "takes another path than its textbook form");
    if (is_shorter(found, truth))
        return blame(wrong, "finds a path of cost %.12g, below the oracle's optimum of %.12g",
                     finding_cost(found), finding_cost(truth));
    if (traits & MB_OPTIMAL && is_shorter(truth, found))
        return blame(wrong, "finds a path of cost %.12g, but the shortest costs %.12g",
                     finding_cost(found), finding_cost(truth));
    return true;
}

bool agrees_with_oracle(const mb_algorithm *algorithm, const finding *found, const finding *truth,
                        fault *wrong) {
    if (algorithm->kind == MB_SEARCH)
        return paths_agree(algorithm->traits, found, truth, wrong);
    if (found->found != truth->found || found->fingerprint != truth->fingerprint)
        return blame(wrong,
                     "counts %" PRIu64 " paths where there are %" PRIu64 " (modulo 2^62 - 57)",
                     found->fingerprint, truth->fingerprint);
    return true;
}
