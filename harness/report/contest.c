#include "report/contest.h"

#include "system/memory.h"

#include <math.h>
#include <string.h>

double fastest_time(const result_row *row) {
    return fmin(row->time_low_ns, row->time_ns);
}

double slowest_time(const result_row *row) {
    return fmax(row->time_high_ns, row->time_ns);
}

static bool takes_part(const entrant *algorithm, division field) {
    return !algorithm->was_wrong && algorithm->is_inexact == field.inexact &&
           strcmp(algorithm->kind, field.kind) == 0;
}

/* The fastest but for `leader` whose interval reaches down to `limit`. */
static size_t fastest(const survey *run, const trial *workload, division field, size_t leader,
                      double limit) {
    size_t best = NO_ENTRANT;
    for (size_t i = 0; i < run->entrants.count; i++) {
        const result_row *row = timed_row(workload, i);
        if (row && i != leader && takes_part(&run->entrants.list[i], field) &&
            fastest_time(row) <= limit &&
            (best == NO_ENTRANT || row->time_ns < workload->rows[best]->time_ns))
            best = i;
    }
    return best;
}

standing judge(const survey *run, const trial *workload, division field) {
    standing result = {fastest(run, workload, field, NO_ENTRANT, INFINITY), NO_ENTRANT, NO_ENTRANT,
                       0};
    for (size_t i = 0; i < run->entrants.count; i++)
        result.starters += workload->rows[i] && takes_part(&run->entrants.list[i], field);
    const result_row *best = result.first == NO_ENTRANT ? NULL : workload->rows[result.first];
    if (best) {
        result.second = fastest(run, workload, field, result.first, INFINITY);
        result.rival = fastest(run, workload, field, result.first, slowest_time(best));
    }
    return result;
}

size_t find_handovers(const survey *run, const group *family, division field, handover **found) {
    *found = NULL;
    size_t count = 0, leader = NO_ENTRANT;
    const trial *last_led = NULL;
    for (const trial *each = family->trials; each < family->trials + family->trial_count; each++) {
        const standing result = judge(run, each, field);
        if (result.first == NO_ENTRANT || result.rival != NO_ENTRANT)
            continue;
        if (last_led && result.first != leader)
            APPEND(*found, count, (handover){leader, result.first, last_led, each});
        leader = result.first;
        last_led = each;
    }
    return count;
}
