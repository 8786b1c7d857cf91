/* Puts one maze to solvers, through the executor. */
#pragma once

#include "system/failure.h"
#include "view/solution.h"

typedef struct {
    double timeout; /* for a user's solver */
    bool verifies;  /* against an oracle, as is always done for a user's solver */

    /* For these, a search is run a second time and watched. */
    int32_t block;        /* unless 0, the side of the blocks of the exploration to record */
    const solver *traced; /* unless NULL, whose steps go to `trace`, or else to the arrows */
    FILE *trace;          /* gets a line ROW,COL for each cell expanded, or each room */
} solve_request;

/* Completes each solution, and times the solvers if there are several. A solver's fault is reported
 * on standard error, and leaves its solution unsound. It is EXIT_NO only for a lone solver. */
exit_status solve_maze(solved_maze *solved, const solve_request *request);
