#include "compare/comparison.h"

#include "system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

compared_case new_case(const char *name, case_verdict verdict) {
    return (compared_case){.name = name,
                           .verdict = verdict,
                           .ratio = {NAN, NAN, NAN},
                           .threshold = NAN,
                           .old_ns = NAN,
                           .new_ns = {NAN, NAN, NAN},
                           .old_expanded = NAN,
                           .new_expanded = NAN};
}

compared_case *add_case(comparison *result, compared_case added) {
    APPEND_KEPT(result->cases, result->count, added);
    return &result->cases[result->count - 1];
}

compared_case *find_case(const comparison *result, const char *name) {
    for (size_t i = 0; i < result->count; i++)
        if (strcmp(result->cases[i].name, name) == 0)
            return &result->cases[i];
    return NULL;
}

void rule_on(compared_case *judged, case_verdict verdict, const char *note) {
    judged->verdict = verdict;
    judged->note = note;
}

void blame_side(compared_case *judged, side culprit, const char *fault_text) {
    judged->failed |= culprit == NEW ? NEW_FAILED : OLD_FAILED;
    if (culprit == NEW)
        rule_on(judged, CASE_BROKEN, copy_text(fault_text));
    else if (judged->verdict != CASE_BROKEN)
        rule_on(judged, CASE_NEW, join_text("the old build ", fault_text));
}

void record_cells(compared_case *judged, double old_expanded, double new_expanded) {
    judged->old_expanded = old_expanded;
    judged->new_expanded = new_expanded;
    if (islessgreater(old_expanded, new_expanded))
        judged->note = format_text("%.0f cells expanded, was %.0f", new_expanded, old_expanded);
}

void default_threshold(comparison *result, double threshold) {
    if (isnan(result->threshold))
        result->threshold = threshold;
}

static int by_severity(const void *left, const void *right) {
    const compared_case *a = left, *b = right;
    if (a->verdict != b->verdict)
        return ORDER(a->verdict, b->verdict);
    const int by_ratio = ORDER(fmax(b->ratio.value, 0), fmax(a->ratio.value, 0));
    return by_ratio && a->verdict != CASE_BROKEN ? by_ratio : strverscmp(a->name, b->name);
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

case_verdict worst_verdict(const comparison *result) {
    case_verdict worst = CASE_SKIPPED;
    for (size_t i = 0; i < result->count; i++)
        worst = MIN(worst, result->cases[i].verdict);
    return worst;
}

const char *headline(case_verdict worst) {
    if (worst <= CASE_SLOWER)
        return "Regression";
    return worst <= CASE_UNDECIDED || worst == CASE_SKIPPED ? "Undecided" : "No regression";
}

const char *conclusion_text(const comparison *result) {
    const char *tally = "";
    for (case_verdict verdict = 0; verdict < CASE_VERDICT_COUNT; verdict++) {
        const size_t count = count_verdicts(result, verdict);
        if (count)
            append_text(&tally, "%s %zu %s", *tally ? "," : "", count, verdict_names[verdict]);
    }
    return format_text("%s:%s.", headline(worst_verdict(result)), tally);
}

const char *change_text(interval ratio) {
    return isnan(ratio.value) ? "" : format_text("%+.1f%%", 100 * (ratio.value - 1));
}

const char *interval_text(interval ratio) {
    if (!isfinite(ratio.high))
        return "";
    return format_text("%+.1f%% to %+.1f%%", 100 * (ratio.low - 1), 100 * (ratio.high - 1));
}
