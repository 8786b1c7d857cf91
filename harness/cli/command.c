#include "cli/command.h"

#include "system/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Short of memory, popt either drops a value or exits with 1, which would mean "no". */
static bool is_parsing;

static void catch_exit_from_popt(void) {
    if (is_parsing)
        _exit(EXIT_TROUBLE);
}

/* errno is 0 unless making the parser set it. */
static int parse_options(poptContext parser, const char *usage) {
    atexit(catch_exit_from_popt);
    is_parsing = true;
    poptSetOtherOptionHelp(parser, usage);
    const int outcome = poptGetNextOpt(parser);
    is_parsing = false;
    if (errno == ENOMEM)
        out_of_memory();
    return outcome;
}

static exit_status run_with_operands(const command *chosen, const char *const *operands) {
    size_t count = 0;
    while (operands && operands[count])
        count++;
    if (count < chosen->least_operands)
        return trouble("%s needs %s; see 'mazebench %s --help'", chosen->name, chosen->operands,
                       chosen->name);
    if (count > chosen->most_operands)
        return trouble("%s does not expect '%s'; see 'mazebench %s --help'", chosen->name,
                       operands[chosen->most_operands], chosen->name);
    return chosen->run(operands, count);
}

exit_status run_command(const command *chosen, int count, const char **words) {
    int wants_help = 0;
    struct poptOption none[] = {POPT_TABLEEND};
    const struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, chosen->options ? chosen->options : none, 0, NULL, NULL},
        {"help", 'h', POPT_ARG_NONE, &wants_help, 0, "show this help", NULL},
        POPT_TABLEEND};
    OWNED char *usage = format_text("mazebench %s %s%s[OPTION...]", chosen->name, chosen->operands,
                                    *chosen->operands ? " " : "");
    errno = 0;
    poptContext parser =
        must_have(poptGetContext(NULL, count - 1, words + 1, options, POPT_CONTEXT_KEEP_FIRST));
    exit_status status = EXIT_DONE;
    const int outcome = parse_options(parser, usage);
    if (outcome < -1) {
        status = trouble("%s: %s; see 'mazebench %s --help'", poptBadOption(parser, 0),
                         poptStrerror(outcome), chosen->name);
    } else if (wants_help) {
        printf("%s\n\n", chosen->summary);
        poptPrintHelp(parser, stdout, 0);
    } else {
        status = run_with_operands(chosen, poptGetArgs(parser));
    }
    poptFreeContext(parser);
    return status;
}
