/* The back end for --solver: a program that speaks the text protocol of docs/solvers.md. It runs
 * under a worker, and ends with it. */
#pragma once

#include "execute/pipes.h"
#include "execute/protocol.h"

typedef struct {
    /* Its `prepare` is NULL, as prepare_external has that job. A failure comes back as MB_INVALID,
     * and is described below. */
    mb_algorithm algorithm;
    run_status status;
    fault wrong;

    piped_program program;
    worker_state *state; /* is told of unfinished lines; may be NULL */
    uint64_t maps_sent;
    bool names_rules; /* and so is told the rule with each map */
    byte_queue answer;
    double took_ns; /* what it said that its last preparation or query took, or NAN */
} external_solver;

/* Starts the program and reads its name and traits. Look at the status. */
external_solver *start_external(const char *command, worker_state *state);

mb_status prepare_external(external_solver *self, const mb_grid *grid, movement_rule rule,
                           void **state);
