/* One state answers the queries of a tiny maze, in rounds that double. Buffers and a collector's
 * heap stop growing sooner or later, which ends the rounds; a leak does not. */
#include "compare/leaks.h"

#include "execute/worker.h"
#include "system/clock.h"
#include "system/footprint.h"
#include "system/memory.h"

#include <math.h>

enum {
    BATCH_QUERIES = 256,
    LEAST_ROUNDS = 4, /* since a short round may fit into what the heap already has */
    MOST_ROUNDS = 10,
    LEAST_BYTES_A_QUERY = 8
};

/* The rounds end early after so much. */
#define MOST_BYTES 256e6
#define MOST_NS 4e9

typedef struct {
    worker_state ending;
    size_t rounds;
    double queries, bytes; /* in all rounds */
    bool has_settled;
} growth;

static double private_bytes(const worker *process) {
    if (!is_sound(process))
        return NAN;
    const pid_t delegate = process->process.pulse->delegate;
    return read_footprint(delegate ? delegate : process->process.pid).private_bytes;
}

/* For that many rounds, or with 0, until it is clear whether the growth stops. */
static growth watch_memory(const solver *entry, const query_set *set, double timeout,
                           size_t rounds) {
    const batch all = {.count = set->count, .mode = BATCH_UNCHECKED, .keeps_states = true};
    worker process;
    start_worker(&process, entry, 1,
                 (worker_options){.timeout = timeout,
                                  .prepare_timeout = timeout,
                                  .returns_memory = true,
                                  .uses_small_pages = true});
    load_queries(&process, set);
    run_batch(&process, all);
    const double first_bytes = private_bytes(&process);
    const int64_t began = now_ns();
    growth seen = {0};
    for (bool is_over = false; !is_over && is_sound(&process);) {
        const size_t batches = (size_t)1 << seen.rounds++;
        for (size_t i = 0; i < batches; i++)
            run_batch(&process, all);
        const double queries = (double)(batches * set->count), before = seen.bytes;
        seen.queries += queries;
        seen.bytes = private_bytes(&process) - first_bytes;
        seen.has_settled = !(seen.bytes - before >= LEAST_BYTES_A_QUERY * queries);
        const bool can_tell =
            seen.has_settled || seen.rounds == MOST_ROUNDS || (double)(now_ns() - began) > MOST_NS;
        is_over = rounds ? seen.rounds == rounds
                         : seen.bytes > MOST_BYTES || (seen.rounds >= LEAST_ROUNDS && can_tell);
    }
    seen.ending = process.output->state;
    stop_worker(&process);
    return seen;
}

static void probe_like(const paired_case *like, double timeout, comparison *result) {
    paired_case tiny = tiny_case(like);
    const solver *older = older_for(&tiny, &tiny.queries);
    query_set set = copy_queries(&tiny.queries, 0, tiny.queries.count);
    for (size_t i = 0; set.count < BATCH_QUERIES; i++) /* a counter has one query a maze */
        APPEND(set.steps, set.count, set.steps[i]);
    const growth after = watch_memory(tiny.newer, &set, timeout, 0);
    const bool is_growing = after.ending.status == RAN_OK && !after.has_settled;
    const double old_bytes =
        is_growing && older ? fmax(watch_memory(older, &set, timeout, after.rounds).bytes, 0) : 0;
    clear_query_set(&set);
    append_text(&tiny.judged.name, " memory");
    if (after.ending.status != RAN_OK && after.ending.status != RAN_SKIPPED)
        blame_side(add_case(result, tiny.judged), NEW,
                   format_text("%s, after %.0f queries", after.ending.cause.text, after.queries));
    else if (is_growing && after.bytes >= 2 * old_bytes + LEAST_BYTES_A_QUERY * after.queries)
        blame_side(add_case(result, tiny.judged), NEW,
                   format_text("its memory keeps growing, by %.0f bytes a query over %.0f queries; "
                               "was %.0f",
                               after.bytes / after.queries, after.queries,
                               old_bytes / after.queries));
}

/* Costs and edits run code of their own, so each gets a probe. */
void look_for_leak(const paired_case *first, const paired_case *end, double timeout,
                   comparison *result) {
    const size_t count_before = result->count;
    bool is_probed[2][2] = {{false}};
    for (const paired_case *each = first; each < end && result->count == count_before; each++) {
        bool *is_done = &is_probed[is_terrain(&each->queries)][each->queries.edit_count > 0];
        if (!*is_done)
            probe_like(each, timeout, result);
        *is_done = true;
    }
}
