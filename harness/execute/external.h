/* The back end for --solver: a program that speaks the text protocol of docs/solvers.md. It runs
 * under a worker, and ends with it. */
#pragma once

#include "execute/pipes.h"
#include "execute/worker.h"

typedef struct {
    /* Its `prepare` is NULL, as prepare_external has that job. A failure comes back as MB_INVALID,
     * and is described below. */
    mb_algorithm algorithm;
    row_status status;
    fault wrong;

    piped_program program;
    worker_result *result; /* is told of unfinished lines; may be NULL */
    uint64_t maps_sent;
    byte_queue path;
    double took_ns; /* what it said that its last preparation or query took, or NAN */
} external_solver;

/* Starts the program and reads its name and traits. Look at the status. */
external_solver *start_external(const char *command, worker_result *result);

mb_status prepare_external(external_solver *self, const mb_grid *map, int moves, void **state);
