/* mazebench-regress calls this until it asks for no more pairs, and then once with --out. */
#include "cli/command.h"
#include "history/forms.h"
#include "system/memory.h"
#include "text/values.h"

#include <unistd.h>

static const char *out;

static struct poptOption options[] = {
    {"out", 0, POPT_ARG_STRING, &out, 0,
     "write history.csv, .md and .svg here; without it, print the next pair to compare", "DIR"},
    POPT_TABLEEND};

static exit_status conclude(const history *past) {
    if (past->missing[OLD])
        return trouble("%s has not been compared with %s; run mazebench-regress --history",
                       past->missing[NEW]->id, past->missing[OLD]->id);
    if (past->first == past->last)
        return trouble("fewer than two of these commits build; mend the build, or go further back");
    print_history_summary(stdout, past, AS_PLAIN_TEXT);
    puts(history_conclusion(past));
    if (!write_history_csv(join_text(out, "/history.csv"), past) ||
        !write_history_page(join_text(out, "/history.md"), past) ||
        !draw_history(join_text(out, "/history.svg"), past))
        return EXIT_TROUBLE;
    for (size_t i = 0; i < past->undecided_count; i++)
        unlink(past->undecided_files[i]); /* so that the next call measures it again */
    const case_verdict verdict = history_verdict(past);
    if (verdict != CASE_UNDECIDED)
        return verdict == CASE_PASSED ? EXIT_DONE : EXIT_NO;
    return past->end[-1].is_built
               ? trouble("could not decide every case; call again, or raise --seconds")
               : trouble("the newest commit does not build, so it was not measured");
}

static exit_status run(const char *const *operands, size_t count) {
    (void)count;
    uint64_t shown;
    history past;
    if (!parse_whole("N", operands[1], 1, UINT32_MAX, &shown) ||
        !read_history(operands[0], shown, operands[2], &past))
        return EXIT_TROUBLE;
    if (out)
        return conclude(&past);
    if (past.missing[OLD])
        printf("%s %s\n", past.missing[OLD]->id, past.missing[NEW]->id);
    return EXIT_DONE;
}

const command history_command = {.name = "history",
                                 .operands = "COMMITS N CACHE",
                                 .least_operands = 3,
                                 .most_operands = 3,
                                 .options = options,
                                 .run = run};
