/* What a worker and its parent say to each other, through a socket and through shared memory. */
#pragma once

#include "system/child.h"
#include "validate/kinds.h"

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

/* How long a plugin may take to load, or a program to say its name. */
enum { START_SECONDS = 30 };

typedef enum {
    BATCH_CHECKED,   /* each answer is checked and summed up, and its time kept */
    BATCH_UNCHECKED, /* only the total time and a checksum are kept */
    BATCH_PREPARE    /* the maps are prepared, and nothing is asked */
} batch_mode;

/* A range of a set's steps, for one solver to go through. */
typedef struct {
    size_t first, count;
    size_t solver; /* its place among the worker's */
    batch_mode mode;
    int32_t shift;     /* of the maps; see workload/variants.h */
    bool keeps_states; /* for later batches; otherwise each is released after its last step here */
    bool is_watched;   /* tell the worker's observer what the search does; needs a checked batch */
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
    double time_ns, edit_ns; /* the second is a part of the first */
} query_result;

/* What a worker is doing, and so after a failure, what it failed at. */
typedef struct {
    run_status status;
    fault cause; /* unless the status is ok */
    size_t solver, step;
    int32_t shift;
    bool is_preparing;
    bool shows_in_answer; /* the fault lies in that one answer, taken by itself */
    char unfinished[100]; /* the start of a line that a program has yet to end */
} worker_state;

/* What has been learnt of the solver, on all its sets. */
typedef struct {
    double start_ns;    /* how long a program took to start; 0 if it times its own preparation */
    bool times_itself;  /* it is a program that says how long its queries took */
    double index_bytes; /* of the largest state; NAN unless the solver tells */
    char count[128];    /* the total of a counter's checked answers on maps that are not shifted */
} solver_facts;

enum { MOST_BATCHES = 256 };

/* It lies in shared memory, so it outlasts a crash. */
typedef struct {
    worker_state state;
    solver_facts facts;
    batch_result batches[MOST_BATCHES]; /* of the last request */
    size_t answered;                    /* the answers are good up to this step */
    query_result answers[];             /* by step, from its last checked batch */
} worker_output;

typedef enum {
    MESSAGE_QUERIES, /* to the worker: a query set, as send_query_set writes it */
    MESSAGE_BATCHES, /* to the worker: `count` batches */
    MESSAGE_EVENTS,  /* to the parent: `count` events of a watched search */
    MESSAGE_ANSWER,  /* to the parent: an mb_answer, and the `count` bytes of its array */
    MESSAGE_DONE     /* to the parent: the solvers are loaded, or the batches run */
} message_type;

typedef struct {
    message_type type;
    size_t count;
} message;

enum { CELL_EXPANDED = MB_SE + 1, MOST_EVENTS = 1024 };

typedef struct {
    mb_cell cell;
    unsigned move; /* by which the cell was entered, or CELL_EXPANDED */
} search_event;

void send_message(child *process, message_type type, size_t count);
void send_query_set(child *process, const query_set *set);

/* In the worker. */
void receive(FILE *requests, void *data, size_t size);
query_set receive_query_set(FILE *requests);
