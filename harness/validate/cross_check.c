#include "validate/cross_check.h"

#include <gmp.h>

static uint64_t catalan_residue(unsigned long n) {
    mpz_t number;
    mpz_init(number);
    mpz_bin_uiui(number, 2 * n, n);
    mpz_divexact_ui(number, number, n + 1);
    const uint64_t residue = mpz_fdiv_ui(number, COUNT_PRIME);
    mpz_clear(number);
    return residue;
}

static bool catalan_fits(const answer_summary *count, const query_facts *facts, fault *wrong) {
    if (facts->is_open_square &&
        count->fingerprint != catalan_residue((unsigned long)facts->asked.goal.row))
        return blame(wrong, "differs from the closed form of Catalan number %d",
                     facts->asked.goal.row);
    if (count->found && facts->monotone && count->magnitude > facts->monotone->magnitude)
        return blame(wrong, "counts more Catalan paths than there are monotone ones");
    return true;
}

static bool shortest_fits(const answer_summary *count, const query_facts *facts, fault *wrong) {
    if (count->found != facts->shortest_path->found)
        return blame(wrong, "counts %s shortest paths, but the search finds %s",
                     count->found ? "some" : "no", count->found ? "none" : "one");
    if (facts->is_perfect && count->found && count->magnitude != 0)
        return blame(wrong, "counts more than one shortest path in a perfect maze");
    return true;
}

bool fits_facts(mb_kind kind, const answer_summary *count, const query_facts *facts, fault *wrong) {
    if (kind == MB_SEARCH) /* whatever path it promises, it must find one where there is one */
        return agrees_with_oracle(&(mb_algorithm){0}, &(query_set){0}, count, facts->shortest_path,
                                  wrong);
    if (kind == MB_COUNT_SHORTEST)
        return shortest_fits(count, facts, wrong);
    const int32_t down = facts->asked.goal.row - facts->asked.start.row;
    const int32_t across = facts->asked.goal.col - facts->asked.start.col;
    /* A path this short has only S and E moves. */
    const bool is_direct =
        facts->shortest_path->found && (int64_t)facts->shortest_path->straight == down + across;
    if (count->found && !is_direct)
        return blame(wrong, "counts paths of S and E moves, but no path is as short as the "
                            "Manhattan distance");
    if (kind == MB_COUNT_CATALAN)
        return catalan_fits(count, facts, wrong);
    if (!count->found && is_direct)
        return blame(wrong, "counts no paths, but one is as short as the Manhattan distance");
    if (count->found && facts->shortest && count->fingerprint != facts->shortest->fingerprint)
        return blame(wrong, "counts another number of monotone paths than there are shortest ones");
    return true;
}
