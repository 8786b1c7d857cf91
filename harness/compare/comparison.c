#include "compare/comparison.h"

#include "system/memory.h"

#include <math.h>

#include <stdlib.h>
#include <string.h>

const char *const verdict_names[] = {"broken", "slower", "incomparable", "undecided", "faster",
                                     "passed", "new",    "skipped",      NULL};

compared_case *add_case(comparison *result, const char *name) {
    const interval unknown = {NAN, NAN, NAN};
    APPEND_KEPT(result->cases, result->count,
                (compared_case){.name = name,
                                .verdict = CASE_PASSED,
                                .ratio = unknown,
                                .threshold = NAN,
                                .old_ns = NAN,
                                .new_ns = unknown,
                                .old_expanded = NAN,
                                .new_expanded = NAN});
    return &result->cases[result->count - 1];
}

void set_verdict(compared_case *judged, case_verdict verdict, const char *note) {
    judged->verdict = verdict;
    judged->note = note;
}

void default_threshold(comparison *result, double threshold) {
    if (isnan(result->threshold))
        result->threshold = threshold;
}

static int by_severity(const void *left, const void *right) {
    const compared_case *a = left, *b = right;
    if (a->verdict != b->verdict)
        return a->verdict < b->verdict ? -1 : 1;
    const double a_ratio = fmax(a->ratio.value, 0), b_ratio = fmax(b->ratio.value, 0);
    if (a_ratio != b_ratio && a->verdict != CASE_BROKEN)
        return a_ratio > b_ratio ? -1 : 1;
    return strverscmp(a->name, b->name);
}

void sort_worst_first(comparison *result) {
    if (result->count)
        qsort(result->cases, result->count, sizeof *result->cases, by_severity);
}

size_t count_verdicts(const comparison *result, case_verdict verdict) {
    size_t count = 0;
    for (size_t i = 0; i < result->count; i++)
        count += result->cases[i].verdict == verdict;
    return count;
}

size_t count_regressions(const comparison *result) {
    return count_verdicts(result, CASE_BROKEN) + count_verdicts(result, CASE_SLOWER);
}

compared_case *find_case(const comparison *result, const char *name) {
    for (size_t i = 0; i < result->count; i++)
        if (strcmp(result->cases[i].name, name) == 0)
            return &result->cases[i];
    return NULL;
}

const char *conclusion_text(const comparison *result) {
    const char *tally = "";
    for (case_verdict verdict = 0; verdict < CASE_VERDICT_COUNT; verdict++) {
        const size_t count = count_verdicts(result, verdict);
        if (count)
            append_text(&tally, "%s %zu %s", *tally ? "," : "", count, verdict_names[verdict]);
    }
    const bool is_open = count_verdicts(result, CASE_UNDECIDED) ||
                         count_verdicts(result, CASE_INCOMPARABLE) ||
                         count_verdicts(result, CASE_SKIPPED) == result->count;
    return format_text("%s:%s.",
                       count_regressions(result) ? "Regression"
                       : is_open                 ? "Undecided"
                                                 : "No regression",
                       tally);
}

static double percent(double ratio) {
    return 100 * (ratio - 1);
}

const char *change_text(interval ratio) {
    return isnan(ratio.value) ? "" : format_text("%+.1f%%", percent(ratio.value));
}

const char *interval_text(interval ratio) {
    return isfinite(ratio.high)
               ? format_text("%+.1f%% to %+.1f%%", percent(ratio.low), percent(ratio.high))
               : "";
}
