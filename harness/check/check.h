/* Checks solvers one after another, and prints how each did. */
#pragma once

#include "check/run_exercises.h"
#include "execute/catalog.h"
#include "system/failure.h"
#include "workload/rule_choice.h"

typedef struct {
    rule_texts rule; /* none of its parts is given, for all that a solver takes */
    exercise_plan plan;
    bool stops_at_fault;
    double timeout;     /* 0 for the default */
    const char *folder; /* for failing mazes */
} check_request;

exit_status check_solvers(const check_request *asked, const catalog *chosen);
