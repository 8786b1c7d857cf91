/* popt lays out the help, but does not read the options: its parser takes "!#:+" in a value for a
 * macro, and can loop on it for ever. */
#include "cli/command.h"

#include "system/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const struct poptOption **options;
    size_t count;
} option_list;

static unsigned type_of(const struct poptOption *option) {
    return option->argInfo & POPT_ARG_MASK;
}

// NOLINTNEXTLINE(misc-no-recursion): tables include tables
static void collect_options(const struct poptOption *table, option_list *list) {
    for (; table->longName || table->arg; table++)
        if (type_of(table) == POPT_ARG_INCLUDE_TABLE)
            collect_options(table->arg, list);
        else
            APPEND_KEPT(list->options, list->count, table);
}

const char *first_given(const struct poptOption *table) {
    option_list list = {0};
    collect_options(table, &list);
    for (size_t i = 0; i < list.count; i++) {
        const struct poptOption *option = list.options[i];
        if (type_of(option) == POPT_ARG_NONE ? *(int *)option->arg : *(void **)option->arg != NULL)
            return option->longName;
    }
    return NULL;
}

static bool takes_list(const struct poptOption *option) {
    return strcmp(option->argDescrip, "A,B") == 0 || strcmp(option->argDescrip, "33,65") == 0;
}

static bool store_text(const struct poptOption *option, const char *value) {
    const char **stored = option->arg;
    if (*stored && !takes_list(option))
        return strcmp(*stored, value) == 0 ||
               failure("--%s is given twice, as '%s' and as '%s'; keep one", option->longName,
                       *stored, value);
    append_text(stored, "%s%s", *stored ? "," : "", value);
    return true;
}

static void append_word(const char ***words, const char *word) {
    size_t count = 0;
    while (*words && (*words)[count])
        count++;
    *words = must_have(reallocarray(*words, count + 2, sizeof **words));
    (*words)[count] = word;
    (*words)[count + 1] = NULL;
}

/* The option that a word names, in full. `value` is set to what the word holds besides, as in
 * --output=FILE or -oFILE, or else to NULL. */
static const struct poptOption *find_option(const option_list *list, const char *word,
                                            const char **value) {
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word, "=") : 2;
    *value = word[length] ? word + length + is_long : NULL;
    for (size_t i = 0; i < list->count; i++) {
        const struct poptOption *option = list->options[i];
        const bool is_named = is_long ? strlen(option->longName) == length - 2 &&
                                            strncmp(option->longName, word + 2, length - 2) == 0
                                      : option->shortName == word[1];
        if (is_named && !(*value && type_of(option) == POPT_ARG_NONE))
            return option;
    }
    return NULL;
}

static bool parse_words(const struct poptOption *table, char **words, const char **operands) {
    option_list list = {0};
    collect_options(table, &list);
    bool takes_options = true;
    for (char **next = words + 1; *next;) {
        const char *word = *next++, *value;
        if (takes_options && strcmp(word, "--") == 0) {
            takes_options = false;
            continue;
        }
        if (!takes_options || word[0] != '-' || !word[1]) {
            *operands++ = word;
            continue;
        }
        const struct poptOption *option = find_option(&list, word, &value);
        if (!option)
            return failure("%s: unknown option; see 'mazebench %s --help'", word, *words);
        if (type_of(option) == POPT_ARG_NONE)
            *(int *)option->arg = 1;
        else if (!value && !(value = *next++))
            return failure("%s: missing argument; see 'mazebench %s --help'", word, *words);
        else if (type_of(option) == POPT_ARG_ARGV)
            append_word(option->arg, value);
        else if (!store_text(option, value))
            return false;
    }

    return true;
}

static exit_status print_help(const command *chosen, const struct poptOption *options) {
    const char *usage = format_text("mazebench %s %s%s[OPTION...]", chosen->name, chosen->operands,
                                    *chosen->operands ? " " : "");
    poptContext layout = must_have(
        poptGetContext(NULL, 0, (const char *[]){NULL}, options, POPT_CONTEXT_KEEP_FIRST));
    poptSetOtherOptionHelp(layout, usage);
    if (chosen->summary)
        printf("%s\n\n", chosen->summary);
    poptPrintHelp(layout, stdout, 0);
    poptFreeContext(layout);
    return EXIT_DONE;
}

exit_status run_command(const command *chosen, int count, char **words) {
    int wants_help = 0;
    struct poptOption none[] = {POPT_TABLEEND};
    const struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, chosen->options ? chosen->options : none, 0, NULL, NULL},
        {"help", 'h', POPT_ARG_NONE, &wants_help, 0, "show this help", NULL},
        POPT_TABLEEND};
    OWNED const char **operands = allocate((size_t)count, sizeof *operands);
    if (!parse_words(options, words, operands))
        return EXIT_TROUBLE;
    if (wants_help)
        return print_help(chosen, options);
    size_t given = 0;
    while (operands[given])
        given++;
    if (given < chosen->least_operands)
        return trouble("%s needs %s; see 'mazebench %s --help'", *words, chosen->operands, *words);
    if (given > chosen->most_operands)
        return trouble("%s does not expect '%s'; see 'mazebench %s --help'", *words,
                       operands[chosen->most_operands], *words);
    return chosen->run(operands, given);
}
