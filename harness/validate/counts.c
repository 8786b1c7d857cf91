#include "validate/counts.h"

#include "system/memory.h"
#include "validate/residue.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_EXACT_DIGITS = 100 };

static answer_array limbs_of(const given_answer *given) {
    return array_of(given->answer.limbs, given->answer.limb_count, sizeof(uint64_t));
}

mpz_srcptr count_of(const mb_answer *answer, mpz_t view) {
    static const uint64_t zero;
    return mpz_roinit_n(view, answer->limb_count ? answer->limbs : &zero,
                        (mp_size_t)answer->limb_count);
}

static bool inspect_count(const given_answer *given, answer_summary *summary, fault *wrong) {
    if (given->status != MB_OK)
        return blame(wrong, "fails with '%s'", mb_status_text(given->status));
    if (given->answer.limb_count > 0 && limbs_of(given).size == 0)
        return blame(wrong, "gives a limb count of %zu without limbs", given->answer.limb_count);
    mpz_t view;
    long exponent;
    const double fraction = mpz_get_d_2exp(&exponent, count_of(&given->answer, view));
    summary->found = fraction > 0;
    summary->fingerprint = mpz_fdiv_ui(view, COUNT_PRIME);
    summary->magnitude = summary->found ? (double)exponent + log2(fraction) : 0;
    return true;
}

static bool counts_agree(const mb_algorithm *tested, bool on_terrain, const answer_summary *count,
                         const answer_summary *truth, fault *wrong) {
    (void)tested, (void)on_terrain;
    return (count->found == truth->found && count->fingerprint == truth->fingerprint) ||
           blame(wrong, "counts %" PRIu64 " paths where there are %" PRIu64 " (modulo 2^62 - 57)",
                 count->fingerprint, truth->fingerprint);
}

static const mb_algorithm *count_oracle(const mb_algorithm *tested, const query_set *set) {
    (void)set;
    return residue_counter(tested->kind);
}

static uint64_t count_checksum(const given_answer *given) {
    return limbs_of(given).size ? *given->answer.limbs : 0;
}

static void print_count(FILE *stream, const mb_answer *answer, movement_rule rule) {
    (void)rule;
    mpz_t view;
    mpz_out_str(stream, 10, count_of(answer, view));
}

void write_count(const mpz_t count, char *text, size_t size) {
    OWNED char *digits = allocate(mpz_sizeinbase(count, 10) + 2, 1);
    const size_t length = strlen(mpz_get_str(digits, 10, count));
    if (length <= MOST_EXACT_DIGITS)
        snprintf(text, size, "%s", digits);
    else
        snprintf(text, size, "%zu digits (%lu mod %lu)", length, mpz_fdiv_ui(count, COUNT_PRIME),
                 (unsigned long)COUNT_PRIME);
}

/* Whether the shortest path is so short that it has only S and E moves. */
static bool is_direct(const query_facts *facts) {
    const query_step asked = facts->asked;
    return facts->shortest_path->found &&
           (int64_t)facts->shortest_path->straight_cost ==
               asked.goal.row - asked.start.row + asked.goal.col - asked.start.col;
}

static bool fits_distance(const answer_summary *count, const query_facts *facts, fault *wrong) {
    return !count->found || is_direct(facts) ||
           blame(
               wrong,
               "counts paths of S and E moves, but no path is as short as the Manhattan distance");
}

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
    const answer_summary *monotone = facts->confirmed[MB_COUNT_MONOTONE];
    if (!fits_distance(count, facts, wrong))
        return false;
    if (facts->is_open_square &&
        count->fingerprint != catalan_residue((unsigned long)facts->asked.goal.row))
        return blame(wrong, "differs from the closed form of Catalan number %d",
                     facts->asked.goal.row);
    if (count->found && monotone && count->magnitude > monotone->magnitude)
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

static bool monotone_fits(const answer_summary *count, const query_facts *facts, fault *wrong) {
    const answer_summary *shortest = facts->confirmed[MB_COUNT_SHORTEST];
    if (!fits_distance(count, facts, wrong))
        return false;
    if (!count->found && is_direct(facts))
        return blame(wrong, "counts no paths, but one is as short as the Manhattan distance");
    if (count->found && shortest && count->fingerprint != shortest->fingerprint)
        return blame(wrong, "counts another number of monotone paths than there are shortest ones");
    return true;
}

#define COUNTER                                                                                    \
    .traits = MB_MOVES_4 | MB_OPTIMAL | MB_SAME_PATH | MB_OPEN_SQUARE, .gives_count = true,        \
    .oracle = count_oracle, .inspect = inspect_count, .agrees = counts_agree,                      \
    .checksum = count_checksum, .array = limbs_of, .label = "count", .print = print_count

const problem_kind catalan_kind = {COUNTER, .goes_south_east = true, .fits = catalan_fits};
const problem_kind monotone_kind = {COUNTER, .goes_south_east = true, .fits = monotone_fits};
const problem_kind shortest_count_kind = {COUNTER, .fits = shortest_fits};
