/* In a worker: passes to the parent a failure, or what is too large for the shared output. */
#pragma once

#include "execute/protocol.h"

typedef struct {
    child *process;
    const worker_options *options;
    worker_output *output;
    query_set set;
    uint64_t *digests; /* of the maps as they came */
} worker_context;

/* Records the solver's failure and ends the process, whose memory may be damaged. */
#define give_up(self, status, ...)                                                                 \
    ((void)blame(&(self)->output->state.cause, __VA_ARGS__), end_worker(self, status))
_Noreturn void end_worker(const worker_context *self, run_status status);

/* Has the algorithm answer, and sends on each cell that it expands or enters. */
void relay_search(const worker_context *self, void *state, given_answer *given);

/* The answer with its path or count. */
void relay_answer(const worker_context *self, const given_answer *given);
