/* getopt_long reads the options and popt lays out their help. popt's own parser takes "!#:+" in a
 * value for a macro, and can loop on it for ever. */
#include "cli/command.h"

#include "system/memory.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns: OPERAND, a short name, or FIRST_LONG plus the option's place. */
enum { OPERAND = 1, FIRST_LONG = 256 };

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
    const char *name = NULL;
    for (size_t i = 0; !name && i < list.count; i++) {
        const void *value = list.options[i]->arg;
        if (type_of(list.options[i]) == POPT_ARG_NONE ? *(const int *)value != 0
                                                      : *(void *const *)value != NULL)
            name = list.options[i]->longName;
    }
    return name;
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

static bool store(const struct poptOption *option, const char *value) {
    if (type_of(option) == POPT_ARG_STRING)
        return store_text(option, value);
    if (type_of(option) == POPT_ARG_ARGV)
        append_word(option->arg, value);
    else
        *(int *)option->arg = 1;
    return true;
}

/* NULL also for an abbreviation, which a later option could make ambiguous. */
static const struct poptOption *find_option(const option_list *list, int code, const char *word) {
    for (size_t i = 0; i < list->count; i++) {
        const struct poptOption *option = list->options[i];
        if (code == option->shortName ||
            (code == FIRST_LONG + (int)i && strcspn(word + 2, "=") == strlen(option->longName)))
            return option;
    }
    return NULL;
}

static bool parse_words(const struct poptOption *table, int count, char **words,
                        const char **operands) {
    option_list list = {0};
    collect_options(table, &list);
    OWNED struct option *long_names = allocate(list.count + 1, sizeof *long_names);
    OWNED char *short_names = allocate(2 * list.count + sizeof "-:", 1);
    char *end = stpcpy(short_names, "-:"); /* operands in order, and no messages */
    for (size_t i = 0; i < list.count; i++) {
        const bool has_value = type_of(list.options[i]) != POPT_ARG_NONE;
        long_names[i] =
            (struct option){list.options[i]->longName, has_value, NULL, FIRST_LONG + (int)i};
        if (list.options[i]->shortName)
            end += sprintf(end, "%c%s", list.options[i]->shortName, has_value ? ":" : "");
    }
    bool is_sound = true;
    for (int at = optind, code;
         is_sound && (code = getopt_long(count, words, short_names, long_names, NULL)) != -1;
         at = optind) {
        const struct poptOption *option = find_option(&list, code, words[at]);
        if (code == OPERAND)
            *operands++ = optarg;
        else
            is_sound = option
                           ? store(option, optarg)
                           : failure("%s: %s; see 'mazebench %s --help'", words[at],
                                     code == ':' ? "missing argument" : "unknown option", *words);
    }
    while (optind < count) /* after "--" */
        *operands++ = words[optind++];

    return is_sound;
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

static exit_status run_with_operands(const command *chosen, const char *const *operands) {
    size_t count = 0;
    while (operands[count])
        count++;
    if (count < chosen->least_operands)
        return trouble("%s needs %s; see 'mazebench %s --help'", chosen->name, chosen->operands,
                       chosen->name);
    if (count > chosen->most_operands)
        return trouble("%s does not expect '%s'; see 'mazebench %s --help'", chosen->name,
                       operands[chosen->most_operands], chosen->name);
    return chosen->run(operands, count);
}

exit_status run_command(const command *chosen, int count, char **words) {
    int wants_help = 0;
    struct poptOption none[] = {POPT_TABLEEND};
    const struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, chosen->options ? chosen->options : none, 0, NULL, NULL},
        {"help", 'h', POPT_ARG_NONE, &wants_help, 0, "show this help", NULL},
        POPT_TABLEEND};
    OWNED const char **operands = allocate((size_t)count, sizeof *operands);
    if (!parse_words(options, count, words, operands))
        return EXIT_TROUBLE;
    return wants_help ? print_help(chosen, options) : run_with_operands(chosen, operands);
}
