#include "cli/command.h"
#include "cli/counting.h"
#include "system/memory.h"
#include "text/values.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_PIPE = 1 << 16, LARGEST_PIPE = 1 << 20 };

static int wants_table;

static struct poptOption options[] = {
    {"table", 0, POPT_ARG_NONE, &wants_table, 0, "print the numbers from 0 to N as CSV", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, modulus_option, 0, NULL, NULL},
    POPT_TABLEEND};

/* A failed write ends the table, and main reports it. */
static bool print_row(void *context, uint64_t n, const char *digits) {
    return fprintf(context, "%s%" PRIu64 ",%s\n", n == 0 ? "n,catalan\n" : "", n, digits) >= 0;
}

static bool print_number(uint64_t n, const mb_count_options *counting) {
    OWNED char *digits = NULL;
    if (!counted(mb_catalan_digits(&digits, n, counting)))
        return false;
    /* If the output is a pipe, a larger one spares many waits for its reader. */
    if (strlen(digits) > USUAL_PIPE)
        fcntl(fileno(stdout), F_SETPIPE_SZ, LARGEST_PIPE);
    puts(digits);
    return true;
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    mb_count_options counting;
    if (!start_counting(&counting))
        return EXIT_TROUBLE;
    const bool is_exact_table = wants_table && !counting.modulus;
    uint64_t n = 0;
    if (!parse_whole(is_exact_table ? "with --table and no --mod, N" : "N", operands[0], 0,
                     is_exact_table ? MB_MAX_CATALAN_TABLE : MB_MAX_CATALAN, &n))
        return EXIT_TROUBLE;
    const bool done = wants_table ? counted(mb_catalan_table(n, &counting, print_row, stdout))
                                  : print_number(n, &counting);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}

const command catalan_command = {.name = "catalan",
                                 .operands = "N",
                                 .summary = "Print the Nth Catalan number exactly",
                                 .least_operands = 1,
                                 .most_operands = 1,
                                 .options = options,
                                 .run = run};
