/* Shows a failure to the algorithm's author. */
#pragma once

#include "check/examine.h"

typedef struct {
    subject tested;
    const char *plugin; /* NULL if built in */
    trial failing;
    exam result;
} counterexample;

/* Prints the queries and the maze, saves the maze in `folder` under a new name, and prints the
 * command that reproduces the fault. */
bool present_counterexample(const counterexample *found, const char *folder);

/* For a fault that only shows after earlier mazes: prints the command that repeats them all. */
void present_lingering_fault(const counterexample *found, const syllabus *plan);
