/* What comparing two runs, two builds or two hyperfine files comes to, whichever it was. */
#pragma once

#include "compare/verdict.h"

typedef enum { OLD, NEW, SIDE_COUNT } side;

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
    const char *note;      /* or NULL */
    const char *algorithm; /* in a comparison of builds */
    const char *against;   /* in a history: the commit that was the old side */
} compared_case;

typedef struct {
    compared_case *cases;
    size_t count;
    double threshold;    /* 0.05 for 5%; the user's choice, or NAN until the method sets its own */
    const char *method;  /* a sentence or two on how the cases were judged */
    const char *command; /* for builds: what makes this comparison again, less its --algorithms */
} comparison;

/* Without any figures. */
compared_case new_case(const char *name, case_verdict verdict);

/* The copy that is returned is valid until the next is added. */
compared_case *add_case(comparison *result, compared_case added);

/* NULL if there is none of that name. */
compared_case *find_case(const comparison *result, const char *name);

/* Replaces the verdict and the note. */
void rule_on(compared_case *judged, case_verdict verdict, const char *note);

/* Rules on a case in which one side went wrong. `fault_text` completes "the build ...". */
void blame_side(compared_case *judged, side culprit, const char *fault_text);

/* With a note if they differ. */
void record_cells(compared_case *judged, double old_expanded, double new_expanded);

void default_threshold(comparison *result, double threshold);
void sort_worst_first(comparison *result);
size_t count_verdicts(const comparison *result, case_verdict verdict);
case_verdict worst_verdict(const comparison *result);

/* "Regression", "Undecided" or "No regression". */
const char *headline(case_verdict worst);

/* "Regression: 2 slower, 1 undecided, 60 passed." */
const char *conclusion_text(const comparison *result);

/* "+3.1%" and "+2.6% to +3.7%"; empty if not measured. */
const char *change_text(interval ratio);
const char *interval_text(interval ratio);
