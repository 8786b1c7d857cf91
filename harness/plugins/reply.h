/* Puts one question to one algorithm. A plugin's solver answers from a child process. */
#pragma once

#include "plugins/catalog.h"
#include "validate/verdict.h"

typedef struct {
    mb_answer answer;
    finding found;
    bool is_sound; /* it passed inspect_answer; if not, `wrong` says why */
    fault wrong;

    const mb_algorithm *state_owner; /* what keeps the answer's arrays */
    void *state, *copy;
} reply;

/* With an observer, which hears only of cells on the grid, the algorithm needs `watch`. A solver
 * that crashes or takes over `timeout` seconds gives an unsound reply; false is for trouble that
 * is not its fault. Free the reply either way. */
bool get_reply(const catalog_entry *solver, const question *asked, const mb_observer *observer,
               double timeout, reply *result);
void free_reply(reply *result);
