/* The bottom of the product tree, where numbers are too short for a transform: each lane of a few
 * vectors multiplies up a leaf of its own, one small factor at a time.
 *
 *                 lane 0   lane 1   lane 2
 *     factors     101      139      173         Factors fill a lane until its product would
 *                 103      149      179         overflow a leaf. A row of them is then one
 *                 107      151        1         vector multiplication for each limb.
 *     products    leaf 0   leaf 1   leaf 2 */
#include "count/catalan/factors.h"
#include "count/catalan/limbs.h"

enum {
    VECTORS = 8, /* a carry has to wait for the last, so this many are worked on together */
    GROUP = VECTORS * LANES,
    MOST_FACTORS = 140 /* the product of so many coprime numbers is too large for a leaf */
};

/* A leaf stays below 0.4 * 10^320. Its size is tracked in a double, which ends at 10^308, and so is
 * scaled by 10^-160. */
#define EMPTY_SIZE 1e-160
#define FULL_SIZE 0.4e160

typedef struct {
    int32_t factors[MOST_FACTORS][GROUP]; /* a column for each leaf, less 1, so that 0 is padding */
    size_t rows, leaf, row;               /* the longest column, and the next place */
    double size;
    int32_t *middle;
    int half;
    size_t finished;
} group;

/* True if any lane has a carry left. */
static inline bool multiply_limb(reals *limb, const reals *factors, reals *carries) {
    words any = {0};
    for (int v = 0; v < VECTORS; v++) {
        limb[v] = multiply_add(limb[v], factors[v], carries[v]);
        carries[v] = take_carry(&limb[v]);
        any |= (words)carries[v];
    }
    return !is_zero(any);
}

static void multiply_group(const group *pending, reals products[LEAF_LIMBS][VECTORS]) {
    size_t length = 1;
    memset(products, 0, LEAF_LIMBS * sizeof *products);
    for (int v = 0; v < VECTORS; v++)
        products[0][v] = broadcast(1);
    for (size_t row = 0; row < pending->rows; row++) {
        reals factors[VECTORS], carries[VECTORS] = {{0}};
        for (size_t v = 0; v < VECTORS; v++) {
            limbs stored;
            memcpy(&stored, &pending->factors[row][v * LANES], sizeof stored);
            factors[v] = __builtin_convertvector(stored + 1, reals);
        }
        for (size_t i = 0; i + 1 < length; i++)
            multiply_limb(products[i], factors, carries);
        while (multiply_limb(products[length - 1], factors, carries))
            length++;
    }
}

static void finish_group(group *pending) {
    reals products[LEAF_LIMBS][VECTORS];
    multiply_group(pending, products);
    for (size_t leaf = 0; leaf < pending->leaf; leaf++) {
        const size_t offset = pending->finished++ * LEAF_LIMBS;
        int32_t *number =
            pending->half ? pending->middle - offset - LEAF_LIMBS : pending->middle + offset;
        for (size_t i = 0; i < LEAF_LIMBS; i++)
            number[i] = (int32_t)products[i][leaf / LANES][leaf % LANES];
    }
    memset(pending->factors, 0, pending->rows * sizeof *pending->factors);
    pending->rows = pending->leaf = 0;
}

static void close_leaf(group *pending) {
    if (pending->row > pending->rows)
        pending->rows = pending->row;
    pending->row = 0;
    pending->size = EMPTY_SIZE;
    if (++pending->leaf == GROUP)
        finish_group(pending);
}

static void add_factors(void *context, const uint32_t *factors, size_t count) {
    group *pending = context;
    for (size_t i = 0; i < count; i++) {
        if (pending->size * factors[i] > FULL_SIZE)
            close_leaf(pending);
        pending->size *= factors[i];
        pending->factors[pending->row++][pending->leaf] = (int32_t)factors[i] - 1;
    }
}

size_t MB_PER_ISA(mb_catalan_leaves)(uint32_t n, int half, int32_t *middle) {
    group pending = {.size = EMPTY_SIZE, .half = half};
    pending.middle = middle;
    mb_catalan_factors(n, half, add_factors, &pending);
    close_leaf(&pending);
    finish_group(&pending);
    return pending.finished;
}
