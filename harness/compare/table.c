/* The table of cases, as plain text and as Markdown. */
#include "compare/presentation.h"

#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"

#include <math.h>

/* Hundreds more would scroll the worst cases out of a terminal. */
enum { MOST_ROWS_A_VERDICT = 80 };

#define CASE_COLUMNS "l case", "r old", "r new", "r change", "r interval", "l verdict"

static void add_case_row(text_table *table, const compared_case *shown) {
    const char *change = change_text(shown->ratio), *range = interval_text(shown->ratio);
    ADD_CELLS(table, shown->name, isnan(shown->old_ns) ? "" : human_time(shown->old_ns),
              isnan(shown->new_ns.value) ? "" : human_time(shown->new_ns.value), change, range,
              format_text("%s%s%s", verdict_names[shown->verdict], shown->note ? ": " : "",
                          shown->note ? shown->note : ""));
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
            add_case_row(&table, shown);
    print_text_table(stream, &table, AS_PLAIN_TEXT);
    for (case_verdict verdict = 0; verdict < CASE_VERDICT_COUNT; verdict++)
        if (rows[verdict] > MOST_ROWS_A_VERDICT)
            fprintf(stream, "%zu more %s; --markdown lists them all.\n",
                    rows[verdict] - MOST_ROWS_A_VERDICT, verdict_names[verdict]);
    fprintf(stream, "%s%s\n%s\n", text_table_rows(&table) ? "\n" : "", result->method,
            conclusion_text(result));
}

/* The cases from verdict `worst` to `best`, between `before` and `after`; nothing if none. */
static void print_markdown_table(FILE *stream, const comparison *result, case_verdict worst,
                                 case_verdict best, const char *before, const char *after) {
    text_table table = NEW_TABLE(CASE_COLUMNS);
    for (size_t i = 0; i < result->count; i++) {
        const compared_case *shown = &result->cases[i];
        if (shown->verdict >= worst && shown->verdict <= best && is_worth_a_row(shown))
            add_case_row(&table, shown);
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
    print_markdown_table(stream, result, CASE_PASSED, CASE_SKIPPED,
                         "<details><summary>The other cases</summary>\n\n", "\n</details>\n\n");
}
