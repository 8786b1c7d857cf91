/* The one way to run a solver: in a worker process, which is given a query set and then answers
 * batches of its queries. A solver that is wrong, crashes or hangs ends only its worker. */
#pragma once

#include "execute/solver.h"
#include "run/results.h"
#include "system/child.h"
#include "validate/answer.h"

typedef enum {
    BATCH_CHECKED,   /* each answer is checked and summed up, and its time kept */
    BATCH_UNCHECKED, /* only the total time and a checksum are kept */
    BATCH_PREPARE    /* the maps are prepared, and nothing is asked */
} batch_mode;

typedef struct {
    size_t first, count; /* of the queries */
    size_t solver;       /* its place among the worker's */
    batch_mode mode;
    int32_t shift;     /* of the maps; see workload/variants.h */
    bool keeps_states; /* for later batches; otherwise each is released after its queries */
    bool is_watched;   /* report each step to the worker's observer; needs a checked batch */
    bool measures_memory;
} batch;

typedef struct {
    double query_ns, prepare_ns; /* in all */
    size_t preparations;
    uint64_t checksum; /* of the answers; equal for two optimal solvers */
    double peak_bytes; /* with `measures_memory`: what the batch touched, or NAN */
    bool was_refused;  /* a shifted map was too large, and the rest was not asked */
} batch_result;

typedef struct {
    answer_summary summary;
    double time_ns;
} query_result;

enum { MOST_BATCHES = 256 };

/* Shared memory, so it outlasts a crash. */
typedef struct {
    row_status status;
    fault cause;          /* unless the status is ok */
    size_t solver, query; /* the one in hand, or at fault */
    int32_t shift;        /* of its map */
    size_t answered;      /* the last checked batch's summaries are good up to this query */
    bool is_preparing;
    bool shows_in_answer; /* the fault lies in that one answer, taken by itself */
    char unfinished[100]; /* the start of a line that a command has yet to end */

    double start_ns;   /* how long a program took to start; 0 if it times its own preparation */
    bool times_itself; /* it is a program that says how long its queries took */

    double index_bytes; /* of the largest state; NAN unless the solver tells */

    char count[128]; /* the total of a counter's checked answers on maps that are not shifted */
    batch_result batches[MOST_BATCHES]; /* of the last request */
    query_result queries[];             /* by query, from its last checked batch */
} worker_result;

typedef struct {
    size_t most_queries;     /* in any set that is checked */
    double timeout;          /* seconds for one query or one preparation; 0 for no limit */
    double prepare_timeout;  /* in its place, for a solver that preprocesses a map */
    bool echoes;             /* pass what the solvers print on to standard error */
    bool keeps_answer;       /* fetch each checked answer whole, even a wrong one */
    bool returns_memory;     /* to the system when it is freed, so that its use can be measured */
    bool uses_small_pages;   /* so that memory is measured to the page */
    uint64_t placement_seed; /* if not 0, plugins load in a random order at random addresses */
    const mb_observer *observer; /* hears only of cells on the map */
} worker_options;

typedef struct {
    child process;
    worker_options options;
    worker_result *result;
    char *scratch;    /* its TMPDIR */
    mb_answer answer; /* the last, with `keeps_answer` */
    void *answer_bytes;
} worker;

/* Waits until the solvers are loaded. False only if no process can be started. Stop the worker
 * either way. */
bool start_worker(worker *self, const solver *solvers, size_t count, worker_options options);

/* Accepts a zeroed worker. */
void stop_worker(worker *self);

/* Once this is false, the result says why, and the calls below do nothing. */
static inline bool is_sound(const worker *self) {
    return self->result && self->result->status == ROW_OK;
}

/* Replaces the worker's set, and with it all states. */
void load_queries(worker *self, const query_set *set);

/* Sending returns at once: the worker runs beside its parent until that awaits it. */
void send_batches(worker *self, const batch *batches, size_t count);
bool await_batches(worker *self);

bool run_batch(worker *self, batch one);

/* Loads the set and sends all of it as one checked batch on fresh states, which is watched if
 * the worker has an observer. */
void send_checked_set(worker *self, size_t solver_place, const query_set *set);

/* Starts a worker and has it answer the set so. As for start_worker, stop it either way. */
bool answer_once(worker *self, const solver *one, const query_set *set, worker_options options);

/* Ends the worker over a fault that its parent found in the answer to a query. */
void reject_answer(worker *self, size_t index, const fault *wrong);

/* The last line that a solver printed and did not indent, which in a traceback names the error,
 * made printable and cut short, for the caller to free. */
char *last_line_printed(const worker *self);
