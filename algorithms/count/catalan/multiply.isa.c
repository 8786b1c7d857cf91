/* Multiplies two numbers as polynomials in the base. Modulo x^m - i, a real polynomial of 2m
 * coefficients keeps its low half in the real parts and its high half in the imaginary ones, so m
 * complex coefficients hold the whole product.
 *
 * The transform's first split is made while the limbs are read, and gives each thread a residue.
 * Its last join is made while the carries are, which yields the four quarters of the product side
 * by side. */
#include "count/catalan/limbs.h"

typedef struct {
    limbs *number;
    size_t quarter; /* in vectors */
    complexes *work;
    const root *roots;
    bool trusted[2];
} product;

static complexes *residue_of(const product *job, int half) {
    return job->work + 2 * (size_t)half * job->quarter;
}

static void multiply_residues(void *context, int half) {
    const product *job = context;
    const size_t quarter = job->quarter;
    const double w = half ? -job->roots[1].re : job->roots[1].re; /* times 1 + i */
    complexes *residues = residue_of(job, half);
    for (size_t factor = 0; factor < 2; factor++) {
        const limbs *low = job->number + 2 * factor * quarter;
        for (size_t i = 0; i < quarter; i++) {
            const reals turned = w * __builtin_convertvector(low[i + quarter], reals);
            residues[factor * quarter + i] =
                (complexes){__builtin_convertvector(low[i], reals) + turned, turned};
        }
    }
    MB_PER_ISA(mb_convolve)(residues, residues + quarter, quarter, job->roots, 2 + (size_t)half);
}

/* Two rounds of carries, each by one place, bring any trusted coefficient within the base. */
typedef struct {
    reals carries[2];
} chain;

/* A double's top exponent bit is set from 2 up. It is set in `doubts` for a coefficient that lies
 * 1/4 or more from a whole number, or is too large for two rounds. */
static inline limbs carry_on(chain *from, reals coefficient, double scale, words *doubts) {
    reals value = round_scaled(coefficient, scale);
    *doubts |= (words)(multiply_subtract(coefficient, spread(scale), value) * 8) |
               (words)(value * 0x1p-47);
    for (int round = 0; round < 2; round++) {
        const reals carries = take_carry(&value);
        value += shift_in(from->carries[round], carries, 1);
        from->carries[round] = carries;
    }
    return __builtin_convertvector(value, limbs);
}

/* Vector `index` of each quarter of the product, before scaling. */
static inline void join_at(const product *job, size_t index, complexes w, reals *coefficients) {
    complexes low = residue_of(job, 0)[index], high = residue_of(job, 1)[index];
    join_residues(&low, &high, w);
    coefficients[0] = low.re, coefficients[1] = high.re;
    coefficients[2] = low.im, coefficients[3] = high.im;
}

static void carry_half(void *context, int half) {
    product *shared = context;
    const product job = {shared->number, shared->quarter, shared->work, shared->roots, {0}};
    const size_t first = half ? job.quarter / 2 : 0;
    const double scale = 0.5 / (double)job.quarter;
    const complexes w = spread_root(job.roots[1]);
    chain chains[4] = {{{{0}}}};
    words doubts = {0};

    /* A chain starts with the carries of the vector before it, which may end the quarter below. */
    reals coefficients[5] = {{0}};
    join_at(&job, (half ? first : job.quarter) - 1, w, coefficients + 1);
    for (int k = 0; k < 4; k++)
        carry_on(&chains[k], coefficients[k + half], scale, &doubts);

    for (size_t i = first; i < first + job.quarter / 2; i++) {
        join_at(&job, i, w, coefficients);
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            job.number[k * job.quarter + i] = carry_on(&chains[k], coefficients[k], scale, &doubts);
    }
    shared->trusted[half] = is_zero(doubts & UINT64_C(1) << 62);
}

bool MB_PER_ISA(mb_multiply_halves)(int32_t *number, size_t length, complexes *work,
                                    const root *roots, mb_partner *partner) {
    product job = {.quarter = length / LANES / 4, .work = work, .roots = roots};
    job.number = (limbs *)number;
    mb_run_halves(partner, multiply_residues, &job);
    mb_run_halves(partner, carry_half, &job);
    return job.trusted[0] && job.trusted[1];
}
