/* A command is one file that defines one of these, and one line in main.c. */
#pragma once

#include "system/failure.h"

#include <popt.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *operands; /* for the usage line: "MAZE" */
    const char *summary;
    size_t least_operands, most_operands;
    /* Options land in the command's static variables: POPT_ARG_NONE, POPT_ARG_ARGV, or
     * POPT_ARG_STRING, for numbers too, since popt reads 010 as 8. NULL for none. */
    struct poptOption *options;
    /* Records a failure before it returns EXIT_TROUBLE. */
    exit_status (*run)(const char *const *operands, size_t count);
} command;

/* `words` starts with the command's name. */
exit_status run_command(const command *chosen, int count, const char **words);
