/* One state answers the queries of a tiny maze, in rounds that double. Buffers and a collector's
 * heap stop growing sooner or later, which ends the rounds; a leak does not. */
#include "compare/leaks.h"

#include "compare/answers.h"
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
    worker_state result;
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

/* With 0 `rounds`, for as long as it takes to tell. */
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
    seen.result = process.output->state;
    stop_worker(&process);
    return seen;
}

/* NULL if all is well. */
static const char *find_leak(const solver *older, const paired_case *probe, double timeout) {
    query_set set = copy_queries(&probe->queries, 0, probe->queries.count);
    for (size_t i = 0; set.count < BATCH_QUERIES; i++) /* a counter has one query a maze */
        APPEND(set.steps, set.count, set.steps[i]);
    const growth after = watch_memory(probe->entry, &set, timeout, 0);
    const bool is_growing = after.result.status == RAN_OK && !after.has_settled;
    const growth before =
        is_growing && older ? watch_memory(older, &set, timeout, after.rounds) : (growth){0};
    clear_query_set(&set);
    if (after.result.status != RAN_OK && after.result.status != RAN_SKIPPED)
        return format_text("%s, after %.0f queries", after.result.cause.text, after.queries);
    const double old_bytes = fmax(before.bytes, 0);
    if (!is_growing || after.bytes < 2 * old_bytes + LEAST_BYTES_A_QUERY * after.queries)
        return NULL;
    return format_text(
        "its memory keeps growing, by %.0f bytes a query over %.0f queries; was %.0f",
        after.bytes / after.queries, after.queries, old_bytes / after.queries);
}

/* A fault that is known already would only be told again. */
static bool is_worth_probing(const paired_cases *cases, size_t first, const comparison *result) {
    const solver *entry = cases->each[first].entry;
    bool is_worth = first == 0 || cases->each[first - 1].entry != entry;
    for (size_t i = first; i < cases->count && cases->each[i].entry == entry; i++)
        is_worth &= result->cases[i].verdict != CASE_BROKEN;
    return is_worth;
}

bool look_for_leaks(const build *builds, const paired_cases *cases, const sweep_settings *settings,
                    double timeout, comparison *result) {
    for (size_t i = 0; i < cases->count; i++) {
        paired_cases probes = {0};
        if (is_worth_probing(cases, i, result) &&
            !make_tiny_cases(cases->each[i].entry, settings, &probes))
            return false;
        for (const paired_case *probe = probes.each; probe < probes.each + probes.count; probe++) {
            const char *leak = find_leak(solver_for_case(&builds[OLD], probe), probe, timeout);
            if (!leak)
                continue;
            compared_case *judged = add_case(result, join_text(paired_case_name(probe), " memory"));
            judged->algorithm = probe->entry->algorithm->name;
            blame_side(judged, NEW, leak);
        }
    }
    return true;
}
