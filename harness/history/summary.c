/* What a history comes to, for a terminal or a job's summary. */
#include "history/forms.h"

#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"

const char *const event_texts[] = {"answers broke", "slower", "more cells",  "does not build",
                                   "undecided",     "faster", "still broken"};

static size_t count_commits(const history *past, history_event event) {
    size_t count = 0;
    for (size_t i = past->first_shown; i < past->count; i++)
        count += worst_event(&past->commits[i]) == event;
    return count;
}

static size_t count_drifts(const history *past) {
    size_t count = 0;
    for (size_t i = 0; i < past->overall.count; i++)
        count += has_drifted(past, &past->overall.cases[i]);
    return count;
}

case_verdict history_verdict(const history *past) {
    if (count_commits(past, EVENT_BROKE) || count_commits(past, EVENT_MORE_CELLS) ||
        (past->last && count_verdicts(&past->last->step, CASE_BROKEN)))
        return CASE_BROKEN;
    if (count_commits(past, EVENT_SLOWER) || count_drifts(past))
        return CASE_SLOWER;
    const bool is_open = count_commits(past, EVENT_UNDECIDED) ||
                         count_verdicts(&past->overall, CASE_UNDECIDED) ||
                         past->last != &past->commits[past->count - 1];
    return is_open ? CASE_UNDECIDED : CASE_PASSED;
}

const char *history_conclusion(const history *past) {
    static const char *const tallies[EVENT_NONE + 1] = {
        "broke answers", "slower", "with more cells", "not built",
        "undecided",     "faster", "still broken",    "passed"};
    const case_verdict verdict = history_verdict(past);
    const size_t shown = past->count - past->first_shown, drifts = count_drifts(past);
    const char *text = NULL;
    append_text(&text, "%s in %zu commit%s",
                verdict == CASE_PASSED      ? "No regression"
                : verdict == CASE_UNDECIDED ? "Undecided"
                                            : "Regression",
                shown, plural_s(shown));
    const char *separator = ":";
    for (history_event event = 0; event <= EVENT_NONE; event++)
        if (count_commits(past, event)) {
            append_text(&text, "%s %zu %s", separator, count_commits(past, event), tallies[event]);
            separator = ",";
        }
    if (drifts)
        append_text(&text, "; %zu case%s drifted", drifts, plural_s(drifts));
    append_text(&text, ".");
    return text;
}

static void add_change(text_table *table, const compared_case *shown, history_event event) {
    const char *change = change_text(shown->ratio), *range = interval_text(shown->ratio);
    if (*range && event != EVENT_MORE_CELLS)
        ADD_CELLS(table, format_text("%s (%s)", change, range));
    else
        ADD_CELLS(table, shown->note ? shown->note : "");
}

/* One row for all of a commit's cases with this event. It shows the first, which is the worst. */
static void add_event_row(text_table *table, const commit *at, history_event event) {
    const compared_case *worst = NULL;
    size_t count = 0;
    for (size_t i = 0; i < at->step.count; i++)
        if (event_of(&at->step.cases[i]) == event && count++ == 0)
            worst = &at->step.cases[i];
    if (!worst && (at->is_built || event != EVENT_UNBUILT))
        return;
    ADD_CELLS(table, format_text(SHORT_ID, at->id), at->subject, event_texts[event]);
    if (count > 1)
        ADD_CELLS(table, format_text("%s, and %zu more", worst->name, count - 1));
    else
        ADD_CELLS(table, worst ? worst->name : "");
    if (worst)
        add_change(table, worst, event);
    else
        ADD_CELLS(table, "");
}

static void print_events(FILE *stream, const history *past, text_language language) {
    text_table table = NEW_TABLE("l commit", "p subject", "l finding", "l case", "l detail");
    for (size_t i = past->first_shown; i < past->count; i++)
        for (history_event event = 0; event < EVENT_NONE; event++)
            if (event != EVENT_STILL_BROKEN || &past->commits[i] == past->last)
                add_event_row(&table, &past->commits[i], event);
    print_text_table(stream, &table, language);
    fputs(text_table_rows(&table) ? "\n" : "", stream);
}

static const char *overall_finding(const history *past, const compared_case *overall) {
    return has_drifted(past, overall)           ? "drift: slower than any steps above explain"
           : overall->verdict == CASE_SLOWER    ? "slower, by the steps above"
           : overall->verdict == CASE_UNDECIDED ? "undecided"
           : overall->verdict == CASE_FASTER    ? "faster"
                                                : NULL;
}

static void print_overall(FILE *stream, const history *past, text_language language) {
    text_table table = NEW_TABLE("l case", "l last commit against first", "l finding");
    for (size_t i = 0; i < past->overall.count; i++) {
        const compared_case *overall = &past->overall.cases[i];
        const char *finding = overall_finding(past, overall);
        if (!finding)
            continue;
        ADD_CELLS(&table, overall->name);
        add_change(&table, overall, EVENT_NONE);
        ADD_CELLS(&table, finding);
    }
    print_text_table(stream, &table, language);
    fputs(text_table_rows(&table) ? "\n" : "", stream);
}

void print_history_summary(FILE *stream, const history *past, text_language language) {
    const char *conclusion = history_conclusion(past);
    if (language == AS_MARKDOWN)
        fprintf(stream, "### %s\n\n", conclusion);
    print_events(stream, past, language);
    print_overall(stream, past, language);
    fputs("Each commit is timed in pairs with the last one before it that works, and the last "
          "commit with the first.\n",
          stream);
    if (language != AS_MARKDOWN)
        fprintf(stream, "%s\n", conclusion);
}
