/* Holds a solver's answers against an oracle's, for every command. The solver's worker has already
 * checked each answer by itself. */
#pragma once

#include "execute/worker.h"

typedef struct {
    const mb_algorithm *algorithm;
    worker process; /* started only if no answers were lent */
    bool is_asked;
    answer_summary *answers; /* to the current set; NULL until they are in */
} running_oracle;

typedef struct {
    size_t most_queries; /* in any set */

    /* The rest starts zeroed. */
    const query_set *set;
    running_oracle *oracles;
    size_t oracle_count;
} judge;

/* The set must last while its answers are judged. */
void begin_judging(judge *self, const query_set *set);

/* Spares the judge from running this algorithm, should it be wanted as an oracle. */
void lend_answers(judge *self, const mb_algorithm *algorithm, const worker *answered);

/* Starts the oracle early, so that it works beside the caller. */
void ask_oracle(judge *self, const mb_algorithm *trusted);

/* By query. NULL on failure, as when the oracle runs out of memory. */
const answer_summary *oracle_answers(judge *self, const mb_algorithm *trusted);

/* Ends the worker at its first wrong answer. The answers before a crash count too, so that the
 * first fault is found. False only if the oracle fails. */
bool judge_answers(judge *self, const mb_algorithm *algorithm, worker *tested);

/* The same, for a command that has nothing else to go on with. */
void judge_or_abandon(judge *self, const mb_algorithm *algorithm, worker *tested);

void close_judge(judge *self);
