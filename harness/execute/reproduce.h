/* The command lines that ask a solver something again. */
#pragma once

#include "workload/query_set.h"

typedef struct {
    const char *name;
    const char *maze_words, *solver_option; /* as a shell takes them */
    movement_rule rule;
    query_step asked;
    double timeout; /* that it outstayed, or 0 */
} repetition;

/* For one step of a set, whose map is saved in `maze_word`. */
repetition repetition_of(const query_set *set, size_t step, const char *maze_word);

/* Asks that one query. */
const char *solve_command_line(const repetition *again);

/* Asks whatever `maze_words` say. */
const char *check_command_line(const repetition *again);

/* Saves a set's maps as STEM.txt, STEM.2.txt and so on, and its steps as STEM.queries if they are
 * many. Gives the `maze_words` with which `check` asks it all, or NULL on failure. `stem_word` is
 * STEM as the shell is to find it. */
const char *save_set(const query_set *set, const char *stem, const char *stem_word);
