/* Shows a failure to the algorithm's author. */
#pragma once

#include "check/run_exercises.h"
#include "check/shrink.h"

/* Prints the queries and the maze, saves the mazes in `folder` under a new name, and prints the
 * command that reproduces the fault. */
bool present_counterexample(const checker *tester, const counterexample *found, const char *folder);

/* For a fault that only shows after earlier mazes: prints the command that repeats them all. */
void present_lingering_fault(const checker *tester, const counterexample *found,
                             const exercise_plan *plan);
