/* The table of cases, as plain text and as Markdown. */
#include "compare/forms.h"

#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"
#include "text/values.h"

#include <math.h>
#include <string.h>

/* Hundreds more would scroll the worst cases out of a terminal. */
enum { MOST_ROWS_A_VERDICT = 80 };

static bool is_same_text(const char *one, const char *other) {
    return one && other && strcmp(one, other) == 0;
}

/* One fault in a build often breaks all the cases of an algorithm, which stand together. */
static bool repeats_fault(const comparison *result, const compared_case *shown) {
    return shown > result->cases && shown->verdict == CASE_BROKEN &&
           is_same_text(shown->algorithm, shown[-1].algorithm) &&
           is_same_text(shown->note, shown[-1].note);
}

/* The cases from verdict `worst` to `best`, between `before` and `after`; nothing if there are
 * none. A case that passed without a time or a remark gets no row. */
static void print_cases(FILE *stream, const comparison *result, text_language language,
                        case_verdict worst, case_verdict best, const char *before,
                        const char *after) {
    text_table table = NEW_TABLE("l case", "r old", "r new", "r change", "r interval", "l verdict");
    size_t rows[CASE_VERDICT_COUNT] = {0};
    for (const compared_case *shown = result->cases; shown < result->cases + result->count;
         shown++) {
        const case_verdict verdict = shown->verdict;
        const char *note = repeats_fault(result, shown) ? "as above" : shown->note;
        if (verdict < worst || verdict > best ||
            (verdict == CASE_PASSED && isnan(shown->ratio.value) && !note))
            continue;
        if (language == AS_PLAIN_TEXT && verdict > CASE_SLOWER &&
            ++rows[verdict] > MOST_ROWS_A_VERDICT)
            continue;
        ADD_CELLS(&table, shown->name, isnan(shown->old_ns) ? "" : human_time(shown->old_ns),
                  isnan(shown->new_ns.value) ? "" : human_time(shown->new_ns.value),
                  change_text(shown->ratio), interval_text(shown->ratio),
                  join_text(verdict_names[verdict], note ? join_text(": ", note) : ""));
    }
    if (text_table_rows(&table) == 0)
        return;
    fputs(before, stream);
    print_text_table(stream, &table, language);
    for (case_verdict verdict = worst; verdict <= best; verdict++)
        if (rows[verdict] > MOST_ROWS_A_VERDICT)
            fprintf(stream, "%zu more %s; --markdown lists them all.\n",
                    rows[verdict] - MOST_ROWS_A_VERDICT, verdict_names[verdict]);
    fprintf(stream, "\n%s", after);
}

/* A command for each algorithm that broke. They are indented, which is code in Markdown too. */
static void print_repetitions(FILE *stream, const comparison *result) {
    const char *lines = "";
    for (size_t i = 0; result->command && i < count_verdicts(result, CASE_BROKEN); i++) {
        const char *line = format_text("    %s --algorithms %s\n", result->command,
                                       shell_word(result->cases[i].algorithm));
        if (!strstr(lines, line))
            lines = join_text(lines, line);
    }
    if (*lines)
        fprintf(stream, "To repeat what broke:\n\n%s\n", lines);
}

void print_comparison(FILE *stream, const comparison *result) {
    print_cases(stream, result, AS_PLAIN_TEXT, CASE_BROKEN, CASE_SKIPPED, "", "");
    print_repetitions(stream, result);
    fprintf(stream, "%s\n%s\n", result->method, conclusion_text(result));
}

void print_comparison_markdown(FILE *stream, const comparison *result) {
    fprintf(stream, "### %s\n\n%s\n\n", conclusion_text(result), markdown_text(result->method));
    print_cases(stream, result, AS_MARKDOWN, CASE_BROKEN, CASE_FASTER, "", "");
    print_repetitions(stream, result);
    print_cases(stream, result, AS_MARKDOWN, CASE_PASSED, CASE_SKIPPED,
                "<details><summary>The other cases</summary>\n\n", "</details>\n\n");
}
