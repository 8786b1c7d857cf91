/* A product tree, so that each multiplication is of two numbers of about one length, where the FFT
 * is at its best. It works in decimal, so the digits need no conversion at the end.
 *
 *     | a | b | c | d | e | 0 | 0 | 0 |       The leaves lie side by side in one array, followed
 *     |  ab   |  cd   |   e   |   0   |       by zeros up to a power of two. Every aligned block
 *     |     abcd      |       e       |       is replaced by the product of its two halves, and a
 *     |             abcde             |       half of zeros is skipped.
 *
 * So all transforms but those at the right edge are full, and no number ever moves. */
#include "count/catalan/tree.h"

#include "count/catalan/limbs.h"
#include "count/halves.h"
#include "memory/block.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    SHARED_LIMBS = 4096, /* a shorter block is not worth handing over */
    HUGE_PAGE = 2 << 20
};

typedef struct {
    int32_t *number;
    size_t length, used; /* in limbs */
    complexes *work;
    const root *roots;
    mb_helper *helper;
    bool is_exact;
} subtree;

static void multiply_subtree(void *context, int index);

/* The halves of a nearly full block are equal work, so each gets a thread. Unequal halves are done
 * in turn, each by both threads. False if the rounding was in doubt. */
static bool multiply_leaves(subtree tree) {
    while (tree.length >= 2 * tree.used)
        tree.length /= 2;
    if (tree.length == LEAF_LIMBS)
        return true;
    if (tree.length < SHARED_LIMBS)
        tree.helper = NULL;
    const size_t half = tree.length / 2;
    const bool side_by_side = tree.helper && 8 * tree.used > 7 * tree.length;
    subtree halves[2] = {tree, tree};
    halves[0].used = half;
    halves[1].used -= half;
    halves[1].number += half;
    if (side_by_side) {
        halves[0].helper = halves[1].helper = NULL;
        halves[1].work += half / LANES;
    }
    mb_run_halves(side_by_side ? tree.helper : NULL, multiply_subtree, halves);
    return halves[0].is_exact && halves[1].is_exact &&
           MB_PER_ISA(mb_multiply_halves)(tree.number, tree.length, tree.work, tree.roots,
                                          tree.helper);
}

static void multiply_subtree(void *context, int index) {
    subtree *tree = (subtree *)context + index;
    tree->is_exact = multiply_leaves(*tree);
}

typedef struct {
    const int32_t *number;
    size_t length;
    char *end;
} digits_job;

/* The limbs below `index` borrow from it if the highest of them that is not 0 is negative. */
static int32_t borrow_from(const int32_t *number, size_t index) {
    while (index > 0 && number[index - 1] == 0)
        index--;
    return index > 0 && number[index - 1] < 0;
}

/* From a signed limb to one from 0 to the base. */
static uint32_t unsigned_limb(int32_t limb, int32_t *borrow) {
    limb -= *borrow;
    *borrow = limb < 0;
    return (uint32_t)(limb + *borrow * DECIMAL_BASE);
}

static void write_half(void *context, int half) {
    const digits_job job = *(const digits_job *)context;
    const size_t first = half ? job.length / 2 : 0, end = half ? job.length : job.length / 2;
    int32_t borrow = borrow_from(job.number, first);
    for (size_t i = first; i < end; i++)
        write_limb(job.end - LIMB_DIGITS * (i + 1), unsigned_limb(job.number[i], &borrow));
}

/* Returns the text's size in bytes. */
static size_t write_digits(char *text, const int32_t *number, size_t length, mb_helper *helper) {
    while (number[length - 1] == 0)
        length--;
    length -= number[length - 1] == borrow_from(number, length - 1);
    int32_t borrow = borrow_from(number, length - 1);
    char top[LIMB_DIGITS + 1] = {0};
    write_limb(top, unsigned_limb(number[length - 1], &borrow));
    digits_job job = {number, length - 1,
                      stpcpy(text, top + strspn(top, "0")) + (length - 1) * LIMB_DIGITS};
    *job.end = '\0';
    mb_run_halves(helper, write_half, &job);
    return (size_t)(job.end - text) + 1;
}

typedef struct {
    uint32_t n;
    int32_t *middle;
    size_t counts[2];
} leaf_job;

static void make_leaves(void *context, int half) {
    leaf_job *job = context;
    job->counts[half] = MB_PER_ISA(mb_catalan_leaves)(job->n, half, job->middle);
}

static size_t power_of_two_from(size_t least) {
    size_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* Fresh pages cost as much as several levels of the tree. So the work space lies on huge ones, and
 * comes from malloc's family, so that it can become the caller's text. */
static void *allocate_work(size_t bytes) {
    void *work;
    if (posix_memalign(&work, bytes < HUGE_PAGE ? sizeof(complexes) : HUGE_PAGE, bytes) != 0)
        return NULL;
    if (bytes >= HUGE_PAGE)
        madvise(work, bytes, MADV_HUGEPAGE);
    return work;
}

static mb_status multiply_all(subtree tree, char **digits) {
    const size_t vectors = tree.length / LANES;
    tree.work = allocate_work(vectors * (sizeof(complexes) + sizeof(root) / 2));
    if (!tree.work)
        return MB_NO_MEMORY;
    root *roots = (root *)(tree.work + vectors);
    MB_PER_ISA(mb_find_roots)(roots, vectors / 2);
    tree.roots = roots;
    if (!multiply_leaves(tree)) {
        free(tree.work);
        return MB_INVALID;
    }
    char *text = (char *)tree.work;
    char *trimmed = realloc(text, write_digits(text, tree.number, tree.used, tree.helper));
    *digits = trimmed ? trimmed : text;
    return MB_OK;
}

mb_status MB_PER_ISA(mb_catalan_tree)(char **digits, uint32_t n, mb_helper *helper) {
    const size_t room = (most_leaves(n) + 1) * LEAF_LIMBS;
    int32_t *memory = mb_block_create(room + power_of_two_from(room), sizeof *memory);
    if (!memory)
        return MB_NO_MEMORY;
    leaf_job leaves = {n, memory + room, {0}};
    mb_run_halves(helper, make_leaves, &leaves);

    const size_t used = (leaves.counts[0] + leaves.counts[1]) * LEAF_LIMBS;
    int32_t *number = leaves.middle - leaves.counts[1] * LEAF_LIMBS;
    const mb_status status = multiply_all(
        (subtree){
            .number = number, .length = power_of_two_from(used), .used = used, .helper = helper},
        digits);
    mb_block_destroy(memory);
    return status;
}
