/* Exact counts of paths, and Catalan numbers.
 *
 * Ownership: the caller initialises and clears every mpz_t. Nothing is kept between calls.
 * Errors: MB_INVALID for an argument past a limit below, before any work; MB_NO_MEMORY if one of
 * the library's allocations fails. A result is then unspecified, and nothing is left to free. GMP
 * cannot return a failure of its own allocations: it aborts, unless the program has given it
 * other functions with mp_set_memory_functions.
 * Threads: any number of calls may run at once, and share a grid. A call has joined the thread
 * that it started when it returns; if none can be started, it does the work alone. */
#ifndef MAZEBENCH_COUNT_H
#define MAZEBENCH_COUNT_H

#include <mazebench/mazebench.h>

#include <gmp.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MB_MAX_CATALAN 1000000000
#define MB_MAX_CATALAN_TABLE 200000 /* without a modulus: 12 GB of digits */
#define MB_MAX_MODULUS ((uint64_t)INT64_MAX)

/* NULL stands for all zeros. The instruction set is that of mb_default_isa(). */
typedef struct {
    uint64_t modulus; /* 0 for the number itself, or else any value up to MB_MAX_MODULUS */
    bool two_threads; /* large inputs may start a second thread */
} mb_count_options;

/* Counts the paths of a kind other than MB_SEARCH between two cells of a grid of a valid size. The
 * count is 0 if an end is a wall, or if S and E moves cannot lead to the goal in a kind that has
 * no others. */
mb_status mb_count_paths(mpz_t count, const mb_grid *grid, mb_kind kind, mb_cell start,
                         mb_cell goal, const mb_count_options *options);

/* The Catalan number C(n), for n up to MB_MAX_CATALAN. */
mb_status mb_catalan_number(mpz_t number, uint64_t n, const mb_count_options *options);

/* The same as decimal text, which the caller frees with free(). For a large n this is many times
 * quicker than printing mb_catalan_number's result. */
mb_status mb_catalan_digits(char **digits, uint64_t n, const mb_count_options *options);

/* Receives C(n) as text that lasts until it returns, and returns false to end the table early. */
typedef bool mb_table_row(void *context, uint64_t n, const char *digits);

/* Gives `row` the numbers C(0) to C(last) in order, on the calling thread. `last` goes up to
 * MB_MAX_CATALAN_TABLE, or to MB_MAX_CATALAN with a modulus. */
mb_status mb_catalan_table(uint64_t last, const mb_count_options *options, mb_table_row *row,
                           void *context);

#ifdef __cplusplus
}
#endif
#endif
