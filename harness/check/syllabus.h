/* What an algorithm is asked: a numbered series of trials, small ones first. */
#pragma once

#include "check/trial.h"

typedef struct {
    uint64_t seed;
    bool thorough; /* all ends on every 4x4 grid, and ten times the random trials */
} syllabus;

size_t trial_count(const syllabus *plan);

/* The same arguments give the same trial. */
trial make_trial(const syllabus *plan, mb_kind kind, size_t number);

/* Queries for a maze from elsewhere. */
void add_assorted_queries(const syllabus *plan, mb_kind kind, trial *growing);
