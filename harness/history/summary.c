/* What a history comes to, for a terminal or a job's summary. */
#include "history/forms.h"

#include "system/memory.h"
#include "text/table.h"
#include "text/units.h"

const char *const event_texts[] = {"answers broke", "slower", "more cells",   "does not build",
                                   "undecided",     "faster", "still broken", ""};

static size_t count_commits(const history *past, history_event event) {
    size_t count = 0;
    for (const commit *each = past->first_shown; each < past->end; each++)
        count += each->event == event;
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
        count_verdicts(&past->last->step, CASE_BROKEN))
        return CASE_BROKEN;
    if (count_commits(past, EVENT_SLOWER) || count_drifts(past))
        return CASE_SLOWER;
    const bool is_open = count_commits(past, EVENT_UNDECIDED) ||
                         count_verdicts(&past->overall, CASE_UNDECIDED) || !past->end[-1].is_built;
    return is_open ? CASE_UNDECIDED : CASE_PASSED;
}

const char *history_conclusion(const history *past) {
    static const char *const tallies[EVENT_NONE + 1] = {
        "broke answers", "slower", "with more cells", "not built",
        "undecided",     "faster", "still broken",    "passed"};
    const size_t shown = (size_t)(past->end - past->first_shown), drifts = count_drifts(past);
    const char *tally = "";
    for (history_event event = 0; event <= EVENT_NONE; event++)
        if (count_commits(past, event))
            append_text(&tally, "%s %zu %s", *tally ? "," : "", count_commits(past, event),
                        tallies[event]);
    if (drifts)
        append_text(&tally, "; %zu case%s drifted", drifts, plural_s(drifts));
    return format_text("%s in %zu commit%s:%s.", headline(history_verdict(past)), shown,
                       plural_s(shown), tally);
}

static const char *detail_text(const compared_case *shown, history_event event) {
    const char *range = interval_text(shown->ratio);
    if (*range && event != EVENT_MORE_CELLS)
        return format_text("%s (%s)", change_text(shown->ratio), range);
    return shown->note ? shown->note : "";
}

/* One row for all of a commit's cases with this event. It shows the first, which is the worst. */
static void add_event_row(text_table *table, const commit *at, history_event event) {
    const compared_case *worst = NULL;
    size_t count = 0;
    for (size_t i = 0; i < at->step.count; i++)
        if (event_of(&at->step.cases[i]) == event && count++ == 0)
            worst = &at->step.cases[i];
    const char *id = format_text(SHORT_ID, at->id);
    if (worst)
        ADD_CELLS(table, id, at->subject, event_texts[event],
                  count > 1 ? format_text("%s, and %zu more", worst->name, count - 1) : worst->name,
                  detail_text(worst, event));
    else if (event == at->event) /* it does not build, and so has no cases */
        ADD_CELLS(table, id, at->subject, event_texts[event], "", "");
}

static const char *overall_finding(const history *past, const compared_case *overall) {
    if (has_drifted(past, overall))
        return "drift: slower than any steps above explain";
    return overall->verdict == CASE_SLOWER ? "slower, by the steps above"
                                           : verdict_names[overall->verdict];
}

static void print_paragraph(FILE *stream, const text_table *table, text_language language) {
    print_text_table(stream, table, language);
    fputs(text_table_rows(table) ? "\n" : "", stream);
}

void print_history_summary(FILE *stream, const history *past, text_language language) {
    text_table steps = NEW_TABLE("l commit", "p subject", "l finding", "l case", "l detail");
    for (const commit *each = past->first_shown; each < past->end; each++)
        for (history_event event = 0; event < EVENT_NONE; event++)
            if (event != EVENT_STILL_BROKEN || each == past->last)
                add_event_row(&steps, each, event);
    print_paragraph(stream, &steps, language);

    text_table whole = NEW_TABLE("l case", "l last commit against first", "l finding");
    for (size_t i = 0; i < past->overall.count; i++) {
        const compared_case *overall = &past->overall.cases[i];
        if (overall->verdict >= CASE_SLOWER && overall->verdict <= CASE_FASTER)
            ADD_CELLS(&whole, overall->name, detail_text(overall, EVENT_NONE),
                      overall_finding(past, overall));
    }
    print_paragraph(stream, &whole, language);
    fputs("Each commit is timed in pairs with the last one before it that works, and the last "
          "commit with the first.\n",
          stream);
}
