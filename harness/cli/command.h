/* A command is one file that defines one of these, and one line in main.c. */
#pragma once

#include "system/failure.h"

#include <popt.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *operands; /* for the usage line: "MAZE" */
    const char *summary;  /* NULL for a script's helper, which the list of commands leaves out */
    size_t least_operands, most_operands;
    /* Options land in the command's static variables: POPT_ARG_NONE, POPT_ARG_ARGV, or
     * POPT_ARG_STRING, for numbers too. NULL for none. A string whose help shows it as "A,B" or
     * "33,65" is a list, and adds up when repeated; any other is refused a second value. */
    struct poptOption *options;
    /* Records a failure before it returns EXIT_TROUBLE. The operands end with NULL. */
    exit_status (*run)(const char *const *operands, size_t count);
} command;

/* The long name of the table's first option that the user gave, or NULL. */
const char *first_given(const struct poptOption *table);

/* `words` starts with the command's name, and ends with NULL. */
exit_status run_command(const command *chosen, int count, char **words);
