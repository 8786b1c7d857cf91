/* Puts one maze to solvers, through the executor. Each call returns EXIT_NO after it has reported
 * a solver's fault on standard error, and the solution is then not sound. */
#pragma once

#include "execute/solver.h"
#include "system/failure.h"
#include "view/solution.h"

typedef struct {
    const maze *given;
    const query_set *asked; /* the maze's one query */
    double timeout;         /* for a user's solver */
    bool verifies;          /* against an oracle, as is always done for a user's solver */
    bool is_timed;
} solve_request;

exit_status find_solution(const solve_request *request, const solver *entry, solution *found);

/* Runs the search again, and records its steps. */
exit_status watch_search(const solve_request *request, const solver *entry,
                         search_recorder *recorder, solution *found);
