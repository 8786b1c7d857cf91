/* The table of cases, as plain text and as Markdown. */
#include "compare/presentation.h"

#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"

#include <math.h>
#include <string.h>

/* Hundreds more would scroll the worst cases out of a terminal. */
enum { MOST_ROWS_A_VERDICT = 80 };

#define CASE_COLUMNS "l case", "r old", "r new", "r change", "r interval", "l verdict"

static bool is_same_text(const char *one, const char *other) {
    return one && other && strcmp(one, other) == 0;
}

/* One fault often breaks all the cases of an algorithm, which stand together. */
static bool repeats_fault(const comparison *result, const compared_case *shown) {
    return shown > result->cases && shown->verdict == CASE_BROKEN &&
           is_same_text(shown->algorithm, shown[-1].algorithm) &&
           is_same_text(shown->note, shown[-1].note);
}

static void add_case_row(text_table *table, const comparison *result, const compared_case *shown) {
    const char *note = repeats_fault(result, shown) ? "as above" : shown->note;
    ADD_CELLS(
        table, shown->name, isnan(shown->old_ns) ? "" : human_time(shown->old_ns),
        isnan(shown->new_ns.value) ? "" : human_time(shown->new_ns.value),
        change_text(shown->ratio), interval_text(shown->ratio),
        format_text("%s%s%s", verdict_names[shown->verdict], note ? ": " : "", note ? note : ""));
}

/* Indented, which is code in Markdown too. */
static void print_repetitions(FILE *stream, const comparison *result) {
    const char *lines = "";
    for (const compared_case *shown = result->cases; shown < result->cases + result->count;
         shown++) {
        const char *line = shown->repetition ? format_text("    %s\n", shown->repetition) : "";
        if (!strstr(lines, line))
            lines = join_text(lines, line);
    }
    if (*lines)
        fprintf(stream, "To repeat what broke:\n\n%s\n", lines);
}

/* A case that passed without a time or a remark is only counted. */
static bool is_worth_a_row(const compared_case *shown) {
    return shown->verdict != CASE_PASSED || !isnan(shown->ratio.value) || shown->note;
}

void print_comparison(FILE *stream, const comparison *result) {
    text_table table = NEW_TABLE(CASE_COLUMNS);
    size_t rows[CASE_VERDICT_COUNT] = {0};
    for (const compared_case *shown = result->cases; shown < result->cases + result->count; shown++)
        if (is_worth_a_row(shown) &&
            (shown->verdict <= CASE_SLOWER || ++rows[shown->verdict] <= MOST_ROWS_A_VERDICT))
            add_case_row(&table, result, shown);
    print_text_table(stream, &table, AS_PLAIN_TEXT);
    for (case_verdict verdict = 0; verdict < CASE_VERDICT_COUNT; verdict++)
        if (rows[verdict] > MOST_ROWS_A_VERDICT)
            fprintf(stream, "%zu more %s; --markdown lists them all.\n",
                    rows[verdict] - MOST_ROWS_A_VERDICT, verdict_names[verdict]);
    fputs(text_table_rows(&table) ? "\n" : "", stream);
    print_repetitions(stream, result);
    fprintf(stream, "%s\n%s\n", result->method, conclusion_text(result));
}

/* The cases from verdict `worst` to `best`, between `before` and `after`; nothing if none. */
static void print_markdown_table(FILE *stream, const comparison *result, case_verdict worst,
                                 case_verdict best, const char *before, const char *after) {
    text_table table = NEW_TABLE(CASE_COLUMNS);
    for (size_t i = 0; i < result->count; i++) {
        const compared_case *shown = &result->cases[i];
        if (shown->verdict >= worst && shown->verdict <= best && is_worth_a_row(shown))
            add_case_row(&table, result, shown);
    }
    if (text_table_rows(&table)) {
        fputs(before, stream);
        print_text_table(stream, &table, AS_MARKDOWN);
        fputs(after, stream);
    }
}

void print_comparison_markdown(FILE *stream, const comparison *result) {
    fprintf(stream, "### %s\n\n%s\n\n", conclusion_text(result), markdown_text(result->method));
    print_markdown_table(stream, result, CASE_BROKEN, CASE_FASTER, "", "\n");
    print_repetitions(stream, result);
    print_markdown_table(stream, result, CASE_PASSED, CASE_SKIPPED,
                         "<details><summary>The other cases</summary>\n\n", "\n</details>\n\n");
}
