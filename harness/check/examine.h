/* Puts trials to an algorithm in a child process and judges every answer. A built-in algorithm
 * answers at each instruction-set level that the CPU runs, and the levels must agree exactly. */
#pragma once

#include "check/syllabus.h"
#include "validate/verdict.h"

typedef struct {
    const mb_algorithm *algorithm;
    int moves;
    double timeout; /* seconds for one call */
} subject;

typedef enum { EXAM_PASSED, EXAM_WRONG, EXAM_CRASHED, EXAM_HUNG } exam_outcome;

enum { MOST_KEPT_MOVES = 4096 };

typedef struct {
    exam_outcome outcome;
    uint64_t mazes, queries; /* how many were put */

    /* The rest describes a failure. */
    size_t trial_number, query_number;
    fault wrong;
    bool shows_in_answer; /* rather than beside other answers, or in what became of the maze */
    uint8_t path[MOST_KEPT_MOVES]; /* the start of the wrong path */
    size_t path_length;
} exam;

/* These stop at the first fault. They fail only if the exam cannot be held. */
bool examine_syllabus(const subject *tested, const syllabus *plan, exam *result);
bool examine_trial(const subject *tested, const trial *put, exam *result);

/* False for a trial that is outside what the algorithm promises, which passes unasked. */
bool is_fair(const mb_algorithm *algorithm, const trial *put);
