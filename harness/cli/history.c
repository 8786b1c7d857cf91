/* mazebench-regress calls this until it asks for no more pairs, and then once with --out. */
#include "cli/command.h"
#include "history/forms.h"
#include "system/memory.h"
#include "system/output.h"
#include "text/values.h"

static const char *out;

static struct poptOption options[] = {
    {"out", 0, POPT_ARG_STRING, &out, 0,
     "write history.csv, .md and .svg here; without it, print the next pair to compare", "DIR"},
    POPT_TABLEEND};

static bool write_forms(const history *past) {
    const char *table_path = format_text("%s/history.csv", out);
    const char *summary_path = format_text("%s/history.md", out);
    const char *chart_path = format_text("%s/history.svg", out);
    output *table = output_open(table_path);
    if (!table)
        return false;
    print_history_csv(table->stream, past);
    return output_commit(table) && write_history_page(summary_path, past) &&
           draw_history(chart_path, past);
}

static exit_status conclude(const history *past) {
    if (past->missing[0])
        return trouble("%s has not been compared with %s; run mazebench-regress --history",
                       past->missing[1]->id, past->missing[0]->id);
    if (past->first == past->last)
        return trouble("fewer than two of these commits build; mend the build, or go further back");
    print_history_summary(stdout, past, AS_PLAIN_TEXT);
    if (!write_forms(past))
        return EXIT_TROUBLE;
    forget_undecided_pairs(past);
    const case_verdict verdict = history_verdict(past);
    if (verdict != CASE_UNDECIDED)
        return verdict == CASE_PASSED ? EXIT_DONE : EXIT_NO;
    return past->commits[past->count - 1].is_built
               ? trouble("could not decide every case; call again, or raise --seconds")
               : trouble("the newest commit does not build, so it was not measured");
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    uint64_t shown;
    history past = {0};
    exit_status status = EXIT_TROUBLE;
    if (parse_whole("N", operands[1], 1, UINT32_MAX, &shown) &&
        read_history(operands[0], shown, operands[2], &past))
        status = out ? conclude(&past) : EXIT_DONE;
    if (!out && status == EXIT_DONE && past.missing[0])
        printf("%s %s\n", past.missing[0]->id, past.missing[1]->id);
    return status;
}

const command history_command = {.name = "history",
                                 .operands = "COMMITS N CACHE",
                                 .least_operands = 3,
                                 .most_operands = 3,
                                 .options = options,
                                 .run = run};
