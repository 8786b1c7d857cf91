/* The verdicts of `mazebench compare`, as values. */
#pragma once

#include "compare/forms.h"
#include "support/program.h"

#define COMPARE "mazebench compare --json cases.json "

/* For a run of COMPARE: its exit status, and how many cases got each verdict, as in
 * `[CASE_BROKEN] = 1, [CASE_PASSED] = 2`. Gives the worst case. */
#define assert_verdicts(run, status, ...)                                                          \
    assert_verdicts_at(run, status, (const size_t[CASE_VERDICT_COUNT]){__VA_ARGS__}, __FILE__,     \
                       __LINE__)

static inline compared_case assert_verdicts_at(outcome run, int status, const size_t *counts,
                                               const char *file, int line) {
    comparison result = {0};
    bool is_expected = read_comparison_json("cases.json", &result) && run.status == status;
    remove("cases.json");
    for (case_verdict verdict = 0; verdict < CASE_VERDICT_COUNT; verdict++)
        is_expected &= count_verdicts(&result, verdict) == counts[verdict];
    if (!is_expected)
        fail_msg("%s:%d: other verdicts, with status %d:\n%s%s", file, line, run.status, run.out,
                 run.err);
    return result.count ? result.cases[0] : new_case("", CASE_SKIPPED);
}
