/* The command lines that ask a solver something again. */
#pragma once

#include "workload/query_set.h"

typedef struct {
    const char *name;
    const char *maze_words, *solver_option; /* as a shell takes them */
    movement_rule rule;
    const query_step *steps; /* on one map */
    size_t count;
    double timeout; /* that it outstayed, or 0 */
} repetition;

/* For all the steps of a set that has one map, and that is saved in `maze_word`. */
repetition repetition_of(const query_set *set, const char *maze_word);

/* Asks the last query alone. */
const char *solve_command_line(const repetition *again);

/* Asks all the queries of one state. Without a maze, it asks check's own. */
const char *check_command_line(const repetition *again);
