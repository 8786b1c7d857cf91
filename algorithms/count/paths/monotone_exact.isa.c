/* The exact number of monotone paths: ways(cell) = ways(north) + ways(west), or 0 on a wall.
 *
 * Two sweeps, one from each corner, meet on the middle anti-diagonal, and the count is the sum of
 * the products of their numbers there. That halves the longest numbers and suits two threads.
 *
 * A number is a row of 55-bit limbs in 64-bit lanes:
 *
 *     63       55 54                    0
 *     | carries  |         limb          |
 *
 * It at most doubles from one anti-diagonal to the next, so a band of 8 anti-diagonals needs no
 * carry, and is 8 vector additions in registers for each row and each vector of limbs. A sweep
 * takes the rows in strips that fit the cache, and a strip's bands from west to east:
 *
 *              north[band]
 *             . . x x x x . .        A tile, where a band crosses a strip, is only as many vectors
 *     west    . x x x x . . .        long as the numbers that enter it, and is skipped if they
 *             x x x x . . . .        are all 0. */
#include "count/halves.h"
#include "count/paths/monotone.h"
#include "registry/simd.h"

#include <math.h>

enum {
    BAND = 8,
    LIMB_BITS = 63 - BAND,
    GANG = 12, /* rows that fit in 16 registers */
    STRIP = 4 * GANG,
    BANDS_PER_WORD = 64 / BAND,
    THREADED_CELLS = 500000 /* below this, a thread costs more than it saves */
};

typedef struct {
    mb_region region;
    int32_t first_diagonal; /* 0 or just below, so that the last band ends on the middle */
    int32_t bands, rows;
    size_t vectors, limbs; /* room for one number: while sweeping, and as GMP's limbs */
    words *west;           /* [STRIP][vectors]: each row's latest number */
    words *north;          /* [bands][vectors][BAND]: the row above the strip */
    mp_limb_t *middle;     /* [rows][limbs] */
    int32_t *north_length; /* [bands]: the vectors in use; the rest hold anything */
    int32_t *middle_length;
} sweep;

typedef struct {
    int32_t rows;
    uint64_t keep[STRIP][BAND]; /* all ones for an open cell */
} tile;

/* Takes one vector of the numbers of a few rows across a band. The rows take each step together,
 * since their additions need not wait for each other. Returns the OR of what it leaves in `west`.
 */
__attribute__((always_inline)) static inline words
cross_gang(const uint64_t keep[][BAND], size_t rows, words *west, size_t stride, words *north) {
    words ways[GANG], any = {0};
#pragma GCC unroll 16
    for (size_t row = 0; row < rows; row++) {
        const words *number = west + row * stride;
        const words carries = load_words((const uint64_t *)number - 1) >> LIMB_BITS;
        ways[row] = (*number & ((UINT64_C(1) << LIMB_BITS) - 1)) + carries;
    }
#pragma GCC unroll 16
    for (int step = 0; step < BAND; step++) {
        const words above = north[step];
        north[step] = ways[rows - 1];
#pragma GCC unroll 16
        for (size_t row = rows - 1; row > 0; row--)
            ways[row] = add_or_zero(ways[row], ways[row - 1], &keep[row][step]);
        ways[0] = add_or_zero(ways[0], above, &keep[0][step]);
    }
#pragma GCC unroll 16
    for (size_t row = 0; row < rows; row++)
        any |= west[row * stride] = ways[row];
    return any;
}

/* Inlined, so that the OR costs nothing where it is not used. */
__attribute__((always_inline)) static inline words cross_vector(const tile *cells, words *west,
                                                                size_t stride, words *north) {
    const size_t rows = (size_t)cells->rows;
    words any = {0};
    size_t row = 0;
    for (; row + GANG <= rows; row += GANG)
        any |= cross_gang(cells->keep + row, GANG, west + row * stride, stride, north);
    for (; row < rows; row++)
        any |= cross_gang(cells->keep + row, 1, west + row * stride, stride, north);
    return any;
}

static bool band_is_zero(const words *north) {
    words any = {0};
    for (int step = 0; step < BAND; step++)
        any |= north[step];
    return is_zero(any);
}

/* Returns the new length of the numbers in `west`, with room for their pending carries. The
 * vectors go from the top down, because each takes its carries from the one below. */
static int32_t cross_tile(const sweep *half, int32_t band, const tile *cells, int32_t west_length) {
    words *north = half->north + (size_t)band * half->vectors * BAND;
    size_t length = (size_t)half->north_length[band];
    for (; length < (size_t)west_length; length++)
        memset(north + length * BAND, 0, BAND * sizeof *north);
    west_length = 0;
    size_t vector = length;
    while (vector > 0 && west_length == 0) {
        vector--;
        const words any =
            cross_vector(cells, half->west + vector, half->vectors, north + vector * BAND);
        if (!is_zero(any))
            west_length = (int32_t)vector + 1 + (any[LANES - 1] >> LIMB_BITS != 0);
    }
    while (vector-- > 0)
        cross_vector(cells, half->west + vector, half->vectors, north + vector * BAND);
    while (length > 0 && band_is_zero(north + (length - 1) * BAND))
        length--;
    half->north_length[band] = (int32_t)length;
    return west_length;
}

static void fill_tile(tile *cells, const uint64_t *open, int32_t first_bit) {
    static const uint64_t steps[BAND] = {1, 2, 4, 8, 16, 32, 64, 128};
    for (int32_t row = 0; row < cells->rows; row++)
        for (int step = 0; step < BAND; step += LANES) {
            const words bits = load_words(steps + step) << first_bit;
            const words keep = (words)((open[row] & bits) == bits);
            memcpy(&cells->keep[row][step], &keep, sizeof keep);
        }
}

/* Carries a number into GMP's form, and returns its length there. */
static int32_t pack(mp_limb_t *packed, const uint64_t *limbs, int32_t count) {
    uint128 pending = 0;
    int32_t length = 0, shift = 0;
    while (count > 0 && limbs[count - 1] == 0)
        count--;
    for (int32_t i = 0; i < count; i++) {
        pending += (uint128)limbs[i] << shift;
        shift += LIMB_BITS;
        if (shift >= 64) {
            packed[length++] = (uint64_t)pending;
            pending >>= 64;
            shift -= 64;
        }
    }
    for (; pending; pending >>= 64)
        packed[length++] = (uint64_t)pending;
    return length;
}

static void sweep_strip(const sweep *half, int32_t top) {
    const mb_region *region = &half->region;
    tile cells;
    cells.rows = least(STRIP, half->rows - top);
    memset(half->west - 1, 0, (1 + (size_t)cells.rows * half->vectors) * sizeof *half->west);

    uint64_t open[STRIP];
    int32_t open_band = -BANDS_PER_WORD, length = 0;
    const int32_t end = least(half->bands, (top + STRIP + region->width) / BAND + 3);
    for (int32_t band = top / BAND; band < end; band++) {
        if (length == 0 && half->north_length[band] == 0)
            continue;
        if (band >= open_band + BANDS_PER_WORD) {
            open_band = band;
            const int32_t col = half->first_diagonal + band * BAND - top;
            for (int32_t row = 0; row < cells.rows; row++)
                open[row] = region_cells(region, region_row_at(region, top + row), col - row);
        }
        fill_tile(&cells, open, (band - open_band) * BAND);
        length = cross_tile(half, band, &cells, length);
    }
    for (int32_t row = 0; row < cells.rows; row++)
        half->middle_length[top + row] =
            pack(half->middle + (size_t)(top + row) * half->limbs,
                 (const uint64_t *)(half->west + (size_t)row * half->vectors), length * LANES);
}

typedef struct {
    sweep halves[2];
    mpz_ptr sums[2];
} meeting;

static void sweep_half(void *context, int which) {
    const sweep *half = &((const meeting *)context)->halves[which];
    memset(half->north_length, 0, (size_t)half->bands * sizeof *half->north_length);
    memset(half->north, 0, BAND * sizeof *half->north);
    half->north[-half->first_diagonal][0] = 1; /* one way in, from above the origin */
    half->north_length[0] = 1;
    for (int32_t top = 0; top < half->rows; top += STRIP)
        sweep_strip(half, top);
}

static mpz_srcptr middle_number(mpz_t view, const sweep *half, int32_t row) {
    return mpz_roinit_n(view, half->middle + (size_t)row * half->limbs, half->middle_length[row]);
}

static void sum_products(void *context, int share) {
    const meeting *both = context;
    const sweep *forward = &both->halves[0], *backward = &both->halves[1];
    const int32_t height = forward->region.height;
    mpz_t a, b;
    for (int32_t row = height + 1 - backward->rows + share; row < forward->rows; row += 2)
        mpz_addmul(both->sums[share], middle_number(a, forward, row),
                   middle_number(b, backward, height - row));
}

/* A cell d moves away has at most 2^d ways, and in a region whose shorter side is k at most (e d /
 * k)^k. */
static size_t most_bits(const mb_region *region, int32_t moves) {
    const int32_t thin = most(1, least(region->height, region->width));
    return 1 + (size_t)(4 * thin >= moves ? moves : thin * log2(M_E * moves / thin) + 1);
}

static sweep plan_sweep(mb_region region, int32_t moves) {
    const size_t bits = most_bits(&region, moves);
    const int32_t bands = moves / BAND + 1;
    /* The top vector stays 0, so a row can read its first carry from the row before without
     * waiting for that row's store. An odd stride spreads the rows over the cache's sets. */
    return (sweep){.region = region,
                   .first_diagonal = moves + 1 - bands * BAND,
                   .bands = bands,
                   .rows = least(moves, region.height) + 1,
                   .vectors = (bits / LIMB_BITS / LANES + 2) | 1,
                   .limbs = bits / 64 + 1};
}

static size_t sweep_vectors(const sweep *half) {
    const size_t bytes = (size_t)half->rows * half->limbs * sizeof(mp_limb_t) +
                         (size_t)(half->bands + half->rows) * sizeof(int32_t);
    return 1 + (STRIP + (size_t)half->bands * BAND) * half->vectors + bytes / sizeof(words) + 1;
}

static void place_sweep(sweep *half, words *memory) {
    half->west = memory + 1;
    half->north = half->west + STRIP * half->vectors;
    half->middle = (mp_limb_t *)(half->north + (size_t)half->bands * BAND * half->vectors);
    half->north_length = (int32_t *)(half->middle + (size_t)half->rows * half->limbs);
    half->middle_length = half->north_length + half->bands;
}

mb_status MB_PER_ISA(mb_monotone_exact)(mpz_t count, const mb_region *region, bool two_threads,
                                        mb_scratch *scratch) {
    const int32_t moves = region->height + region->width;

    mpz_t rest;
    meeting both = {.halves = {plan_sweep(*region, moves / 2),
                               plan_sweep(region_reversed(region), moves - moves / 2)},
                    .sums = {count}};
    const size_t first = sweep_vectors(&both.halves[0]), second = sweep_vectors(&both.halves[1]);
    words *memory = scratch_reserve(scratch, (first + second) * sizeof *memory);
    if (!memory)
        return MB_NO_MEMORY;
    place_sweep(&both.halves[0], memory);
    place_sweep(&both.halves[1], memory + first);

    mpz_set_ui(count, 0);
    mpz_init(rest);
    mb_helper storage,
        *helper = mb_helper_start(&storage,
                                  two_threads && region->height * region->width >= THREADED_CELLS);
    mb_run_halves(helper, sweep_half, &both);
    both.sums[1] = helper ? rest : count;
    mb_run_halves(helper, sum_products, &both);
    mb_helper_stop(helper);
    mpz_add(count, count, rest);
    mpz_clear(rest);
    return MB_OK;
}
