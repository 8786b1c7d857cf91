/* Catalan numbers against GMP's binomial, at every instruction-set level. */
#define MB_ISA_LEVEL portable /* for the one test of the multiplication by itself */

#include "count/catalan/limbs.h"
#include "count/catalan/tree.h"
#include "memory/block.h"

#include <mazebench/count.h>

#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Prime, composite, a prime power, the product of the first 15 primes, and the largest. */
static const uint64_t moduli[] = {
    1, 2, 1000, 1000000007, UINT64_C(1) << 62, 2147483647, 614889782588491410, MB_MAX_MODULUS};
enum { MODULI = sizeof moduli / sizeof *moduli };

static void by_binomial(mpz_t number, uint64_t n) {
    mpz_bin_uiui(number, 2 * n, n);
    mpz_divexact_ui(number, number, n + 1);
}

static void check_digits(uint64_t n) {
    mpz_t number;
    mpz_init(number);
    by_binomial(number, n);
    char *expected = mpz_get_str(NULL, 10, number), *digits;
    for (mb_isa isa = MB_ISA_PORTABLE; isa <= mb_best_isa(); isa++)
        for (int threads = 1; threads <= 2; threads++) {
            setenv("MAZEBENCH_ISA", mb_isa_name(isa), 1);
            assert_int_equal(mb_catalan_digits(&digits, n, &(mb_count_options){0, threads == 2}),
                             MB_OK);
            if (strcmp(digits, expected) != 0)
                fail_msg("C(%lu) at %s on %d threads", n, mb_isa_name(isa), threads);
            free(digits);
            if (n >= DECIMAL_N && threads == 1) { /* GMP would cover for a tree that gave up */
                assert_int_equal(MB_CHOOSE(mb_catalan_tree, isa)(&digits, (uint32_t)n, NULL),
                                 MB_OK);
                free(digits);
            }
        }
    free(expected);
    mpz_clear(number);
}

static void digits_on_both_sides_of_each_change_of_method(void **state) {
    (void)state;
    for (uint64_t n = 0; n < 40; n++)
        check_digits(n);
    for (uint64_t n = DECIMAL_N - 2; n < DECIMAL_N + 200; n++)
        check_digits(n);
    check_digits(THREADED_N - 1);
    check_digits(THREADED_N);
}

/* A leaf holds about 525 of n. Small trees take every count of them up to 70. The larger ones
 * fall just short of and just past a power of two, and 7/8 of one, where the threads' work changes.
 */
static void digits_for_every_shape_of_tree(void **state) {
    (void)state;
    for (uint64_t n = DECIMAL_N; n < 37000; n += 331)
        check_digits(n);
    static const uint64_t sizes[] = {233000, 238000, 265000, 272000, 466000,
                                     475000, 535000, 542000, 1000003};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        check_digits(sizes[i]);
}

static void digits_in_a_program_that_rounds_upwards(void **state) {
    (void)state;
    char *expected, *digits;
    assert_int_equal(mb_catalan_digits(&expected, DECIMAL_N, NULL), MB_OK);
    fesetround(FE_UPWARD);
    const mb_status status = mb_catalan_digits(&digits, DECIMAL_N, NULL);
    fesetround(FE_TONEAREST);
    assert_int_equal(status, MB_OK);
    assert_string_equal(digits, expected);
    free(digits);
    free(expected);
}

static void check_residues(uint64_t n) {
    mpz_t number, residue;
    mpz_inits(number, residue, NULL);
    by_binomial(number, n);
    for (size_t i = 0; i < MODULI; i++) {
        assert_int_equal(mb_catalan_number(residue, n, &(mb_count_options){moduli[i], true}),
                         MB_OK);
        assert_int_equal(mpz_get_ui(residue), mpz_fdiv_ui(number, moduli[i]));
    }
    mpz_clears(number, residue, NULL);
}

/* The sieve starts a second segment near n = 491,520. */
static void residues_for_any_modulus(void **state) {
    (void)state;
    for (uint64_t n = 0; n < 1500; n++)
        check_residues(n);
    check_residues(THREADED_N - 1);
    check_residues(THREADED_N);
    for (uint64_t n = 491990; n < 492040; n += 7)
        check_residues(n);
}

typedef struct {
    uint64_t modulus, rows, most_rows;
} table_check;

static bool check_row(void *context, uint64_t n, const char *digits) {
    table_check *table = context;
    mpz_t number;
    mpz_init(number);
    by_binomial(number, n);
    if (table->modulus)
        mpz_mod_ui(number, number, table->modulus);
    char *expected = mpz_get_str(NULL, 10, number);
    assert_int_equal(n, table->rows);
    assert_string_equal(digits, expected);
    free(expected);
    mpz_clear(number);
    return ++table->rows < table->most_rows;
}

static void tables_are_right_and_end_when_told(void **state) {
    (void)state;
    for (size_t i = 0; i <= MODULI; i++) {
        const mb_count_options options = {.modulus = i < MODULI ? moduli[i] : 0};
        for (uint64_t last = 0; last < 1500; last = 3 * last + 1) {
            table_check table = {options.modulus, 0, 1000};
            assert_int_equal(mb_catalan_table(last, &options, check_row, &table), MB_OK);
            assert_int_equal(table.rows, last < 1000 ? last + 1 : 1000);
        }
    }
}

static void every_limb_is_written_as_printf_would(void **state) {
    (void)state;
    for (uint32_t value = 0; value < DECIMAL_BASE; value++) {
        char text[16] = {0}, expected[16];
        write_limb(text, value);
        snprintf(expected, sizeof expected, "%05u", value);
        assert_string_equal(text, expected);
    }
}

/* With all limbs at their largest nothing cancels, and a long product outgrows a double. */
static void a_product_that_cannot_be_trusted_says_so(void **state) {
    (void)state;
    enum { LONGEST = 1 << 18 };
    int32_t *number = mb_block_create(LONGEST, sizeof *number);
    complexes *work = mb_block_create(LONGEST / LANES, sizeof *work);
    root *roots = mb_block_create(LONGEST / LANES / 2, sizeof *roots);
    MB_PER_ISA(mb_find_roots)(roots, LONGEST / LANES / 2);
    for (size_t length = 256; length <= LONGEST; length *= 1024) {
        for (size_t i = 0; i < length; i++)
            number[i] = DECIMAL_BASE / 2;
        assert_int_equal(MB_PER_ISA(mb_multiply_halves)(number, length, work, roots, NULL),
                         length < LONGEST);
    }
    mb_block_destroy(roots);
    mb_block_destroy(work);
    mb_block_destroy(number);
}

static void arguments_past_the_limits_are_refused(void **state) {
    (void)state;
    const mb_count_options modular = {.modulus = 7}, too_large = {.modulus = MB_MAX_MODULUS + 1};
    char *digits;
    assert_int_equal(mb_catalan_digits(&digits, MB_MAX_CATALAN + 1, NULL), MB_INVALID);
    assert_int_equal(mb_catalan_digits(&digits, (UINT64_C(1) << 32) + DECIMAL_N, NULL), MB_INVALID);
    assert_int_equal(mb_catalan_digits(&digits, 5, &too_large), MB_INVALID);
    assert_int_equal(mb_catalan_table(MB_MAX_CATALAN_TABLE + 1, NULL, check_row, NULL), MB_INVALID);
    assert_int_equal(mb_catalan_table(MB_MAX_CATALAN + 1, &modular, check_row, NULL), MB_INVALID);
    assert_int_equal(mb_catalan_table(5, &too_large, check_row, NULL), MB_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_on_both_sides_of_each_change_of_method),
        cmocka_unit_test(digits_for_every_shape_of_tree),
        cmocka_unit_test(digits_in_a_program_that_rounds_upwards),
        cmocka_unit_test(residues_for_any_modulus),
        cmocka_unit_test(tables_are_right_and_end_when_told),
        cmocka_unit_test(every_limb_is_written_as_printf_would),
        cmocka_unit_test(a_product_that_cannot_be_trusted_says_so),
        cmocka_unit_test(arguments_past_the_limits_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
