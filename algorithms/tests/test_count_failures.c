/* Counting when a thread cannot start or memory runs out. The linker sends both through here. */
#include "count/catalan/tree.h"

#include <mazebench/count.h>

#include <errno.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef int thread_starter(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
thread_starter __real_pthread_create, __wrap_pthread_create;
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
typedef int aligned_allocator(void **, size_t, size_t);
aligned_allocator __real_posix_memalign, __wrap_posix_memalign;

static bool threads_fail;
static int thread_starts, until_failure = -1;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    thread_starts++;
    return threads_fail ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}

void *__wrap_malloc(size_t size) {
    return until_failure-- != 0 ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return until_failure-- != 0 ? __real_calloc(count, size) : NULL;
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    return until_failure-- != 0 ? __real_posix_memalign(block, alignment, size) : ENOMEM;
}

typedef mb_status job(mpz_t result, const mb_count_options *options);

static mb_status digits_of(uint64_t n, mpz_t result, const mb_count_options *options) {
    char *digits;
    const mb_status status = mb_catalan_digits(&digits, n, options);
    if (status == MB_OK)
        mpz_set_str(result, digits, 10);
    free(digits);
    return status;
}

static mb_status large_catalan(mpz_t result, const mb_count_options *options) {
    return digits_of(THREADED_N, result, options);
}

static mb_status small_catalan(mpz_t result, const mb_count_options *options) {
    return digits_of(100, result, options);
}

static mb_status large_residue(mpz_t result, const mb_count_options *options) {
    return digits_of(THREADED_N, result, &(mb_count_options){1000000007, options->two_threads});
}

static bool keep_row(void *context, uint64_t n, const char *digits) {
    (void)n;
    return mpz_set_str(context, digits, 10) == 0;
}

static mb_status table(mpz_t result, const mb_count_options *options) {
    return mb_catalan_table(100, options, keep_row, result);
}

static mb_status large_grid(mpz_t result, const mb_count_options *options) {
    enum { SIDE = 768 };
    static uint64_t bits[SIDE * SIDE / 64];
    for (size_t i = 0; i < SIDE * SIDE / 64; i++)
        bits[i] = ~(UINT64_C(1) << (i * i % 61 + 1));
    const mb_grid grid = {SIDE, SIDE, SIDE / 64, .bits = bits};
    return mb_count_paths(result, &grid, MB_COUNT_MONOTONE, (mb_cell){0, 0},
                          (mb_cell){SIDE - 1, SIDE - 1}, options);
}

static const struct {
    job *run;
    bool is_large;
} jobs[] = {{large_catalan, true},
            {small_catalan, false},
            {large_residue, true},
            {table, false},
            {large_grid, true}};
enum { JOBS = sizeof jobs / sizeof *jobs };

static bool has_two_cpus(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) > 1;
}

static void only_large_jobs_start_a_thread_and_all_can_do_without(void **state) {
    (void)state;
    mpz_t alone, result;
    mpz_inits(alone, result, NULL);
    for (size_t i = 0; i < JOBS; i++) {
        thread_starts = 0;
        assert_int_equal(jobs[i].run(alone, &(mb_count_options){0}), MB_OK);
        assert_true(mpz_sgn(alone) > 0 && thread_starts == 0);
        for (int fails = 0; fails < 2; fails++) {
            threads_fail = fails;
            thread_starts = 0;
            mpz_set_ui(result, 0);
            assert_int_equal(jobs[i].run(result, &(mb_count_options){0, true}), MB_OK);
            assert_true(mpz_cmp(result, alone) == 0);
            assert_int_equal(thread_starts, jobs[i].is_large && has_two_cpus());
        }
    }
    threads_fail = false;
    mpz_clears(alone, result, NULL);
}

static void each_failed_allocation_is_returned(void **state) {
    (void)state;
    mpz_t result;
    mpz_init(result);
    for (size_t i = 0; i < JOBS; i++) {
        int granted = 0;
        for (mb_status status = MB_NO_MEMORY; status != MB_OK; granted++) {
            until_failure = granted;
            status = jobs[i].run(result, &(mb_count_options){0, true});
            assert_int_equal(status, until_failure < 0 ? MB_NO_MEMORY : MB_OK);
        }
        assert_true(granted > 1);
    }
    until_failure = -1;
    mpz_clear(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_large_jobs_start_a_thread_and_all_can_do_without),
        cmocka_unit_test(each_failed_allocation_is_returned)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
