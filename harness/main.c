#include "cli/command.h"
#include "system/memory.h"

#include <mazebench/mazebench.h>

#include <errno.h>
#include <jansson.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const command sweep_command, solve_command, field_command, count_command, catalan_command,
    generate_command, check_command, compare_command, merge_command, report_command, list_command,
    history_command;

static const command *const commands[] = {&sweep_command,  &solve_command,   &field_command,
                                          &count_command,  &catalan_command, &generate_command,
                                          &check_command,  &compare_command, &merge_command,
                                          &report_command, &list_command,    &history_command};

static exit_status print_help(void) {
    puts("Times, checks and charts grid pathfinders and path counters.\n\n"
         "Usage: mazebench COMMAND [OPTION...]\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i]->summary)
            printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    puts("\n'mazebench COMMAND --help' lists a command's options.\n"
         "Exit status: 0 done, 1 the answer is no, 2 trouble.");
    return EXIT_DONE;
}

static exit_status dispatch(int count, char **words) {
    const char *forced = getenv("MAZEBENCH_ISA");
    if (forced && *forced && strcmp(forced, mb_isa_name(mb_default_isa())) != 0)
        return trouble("MAZEBENCH_ISA is '%s'; the levels are portable, avx2 and avx512, and this "
                       "CPU runs up to %s",
                       forced, mb_isa_name(mb_best_isa()));
    if (count < 1)
        return trouble("give a command; 'mazebench --help' lists them");
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0)
        return print_help();
    if (strcmp(words[0], "--version") == 0) {
        puts("mazebench " MAZEBENCH_VERSION);
        return EXIT_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(words[0], commands[i]->name) == 0)
            return run_command(commands[i], count, words);
    return trouble("there is no command '%s'; 'mazebench --help' lists them", words[0]);
}

/* Text is UTF-8 and numbers have points, in any locale. Short of memory, setlocale can succeed and
 * still leave the decoder unloaded, so a character is tried. */
static bool use_utf8(void) {
    setenv("LC_ALL", "C.UTF-8", 1); /* for gnuplot, which warns in a locale without UTF-8 */
    return (setlocale(LC_CTYPE, "C.UTF-8") && mblen("█", strlen("█")) == (int)strlen("█")) ||
           failure("cannot load the locale C.UTF-8; free some memory, or install that locale");
}

int main(int argc, char **argv) {
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is a failed write like any other */
    json_set_alloc_funcs(allocate_bytes, free);
    exit_status status = use_utf8() ? dispatch(argc - 1, argv + 1) : EXIT_TROUBLE;

    if (status != EXIT_TROUBLE && (fflush(stdout) != 0 || ferror(stdout)))
        status = trouble("cannot write standard output: %s", strerror(errno));
    if (status == EXIT_TROUBLE)
        exit_with_failure();
    return (int)status;
}
