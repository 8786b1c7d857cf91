/* What comparing two runs, two builds or two hyperfine files comes to, whichever it was. */
#pragma once

#include "compare/verdict.h"

#include <stdbool.h>

/* Which sides gave a wrong answer, crashed or hung. */
typedef enum { NEITHER_FAILED, OLD_FAILED, NEW_FAILED, BOTH_FAILED } failed_sides;

/* A figure that was not measured is NAN. */
typedef struct {
    const char *name;
    case_verdict verdict;
    interval ratio;   /* new time ÷ old time */
    double threshold; /* that the ratio was judged by */
    double old_ns;
    interval new_ns;
    double old_expanded, new_expanded; /* over the same queries */
    failed_sides failed;
    const char *note;       /* or NULL */
    const char *algorithm;  /* in a comparison of builds */
    const char *repetition; /* a command that shows a broken case again, or NULL */
} compared_case;

typedef struct {
    compared_case *cases;
    size_t count;
    double threshold;   /* 0.05 for 5%; the caller's choice, or NAN until the method sets its own */
    const char *method; /* a sentence or two on how the cases were judged */
} comparison;

/* Adds a passed case without times. Valid until the next is added. */
compared_case *add_case(comparison *result, const char *name);

/* Replaces the verdict and the note. */
#define rule_on(judged, verdict, ...) set_verdict(judged, verdict, format_text(__VA_ARGS__))
void set_verdict(compared_case *judged, case_verdict verdict, const char *note);

void default_threshold(comparison *result, double threshold);
void sort_worst_first(comparison *result);
size_t count_verdicts(const comparison *result, case_verdict verdict);
size_t count_regressions(const comparison *result);

/* NULL if there is none of that name. */
compared_case *find_case(const comparison *result, const char *name);

extern const char *const verdict_names[CASE_VERDICT_COUNT + 1]; /* ends with NULL */

/* "Regression: 2 slower, 1 undecided, 60 passed." */
const char *conclusion_text(const comparison *result);

/* "+3.1%" and "+2.6% to +3.7%"; empty if not measured. */
const char *change_text(interval ratio);
const char *interval_text(interval ratio);
