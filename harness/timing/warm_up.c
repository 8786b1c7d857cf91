#include "timing/warm_up.h"

#include "system/clock.h"

#include <math.h>
#include <sys/param.h>

enum { MOST_OVER_LEAST = 20 };

/* How little the time a query may fall, and the memory grow, from one round to the next. Until a
 * collector has first gone round its heap, every allocation touches new pages and is slow. */
#define SETTLED_SHARE 0.95

/* Starts at query `next`, and again after the last one. */
static double run_round(worker *process, batch queries, size_t next, size_t count) {
    double total_ns = 0;
    for (size_t left = count; left > 0 && is_sound(process);) {
        batch part = queries;
        part.first += next;
        part.count = MIN(left, queries.count - next);
        run_batch(process, part);
        total_ns += process->output->batches->query_ns;
        left -= part.count;
        next = (next + part.count) % queries.count;
    }
    return total_ns / (double)count;
}

double warm_up_in_turns(worker *process, batch queries, size_t solver_count, double least_ns) {
    const int64_t began = now_ns();
    double before_ns = INFINITY, before_bytes = 0;
    for (size_t count = 1, next = 0;; next = (next + count) % queries.count, count *= 2) {
        double query_ns = 0;
        for (batch turn = queries; turn.solver < queries.solver + solver_count; turn.solver++)
            query_ns += run_round(process, turn, next, count) / (double)solver_count;
        const double spent_ns =
            fmax((double)(now_ns() - began) / (double)solver_count, query_ns * (double)count);
        const double bytes = child_bytes(&process->process);
        const bool is_changing =
            query_ns < SETTLED_SHARE * before_ns || before_bytes < SETTLED_SHARE * bytes;
        if (!is_sound(process) || spent_ns > (is_changing ? MOST_OVER_LEAST : 1) * least_ns)
            return query_ns;
        before_ns = query_ns;
        before_bytes = bytes;
    }
}

double warm_up(worker *process, batch queries, solver_origin origin) {
    return warm_up_in_turns(process, queries, 1,
                            origin == ORIGIN_EXTERNAL ? PROGRAM_WARM_UP_NS : NATIVE_WARM_UP_NS);
}

batch lead_in(batch queries, double query_ns) {
    queries.count = (size_t)fmin(NATIVE_WARM_UP_NS / query_ns, (double)queries.count);
    return queries;
}
