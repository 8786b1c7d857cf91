#include "report/findings/ranking.h"

#include "system/memory.h"

bool is_in_class(const measurement *one, ranking_class class) {
    const series *algorithm = one->algorithm;
    return !algorithm->was_wrong && algorithm->kind == class.kind &&
           is_inexact(one) == class.is_inexact && !(algorithm->traits & MB_PREPROCESSES) &&
           (!class.pair[0] || algorithm == class.pair[0] || algorithm == class.pair[1]);
}

size_t class_size(const workload_data *workload, ranking_class class) {
    size_t count = 0;
    for (const measurement *each = workload->first; each < workload->end; each++)
        count += is_in_class(each, class);
    return count;
}

const measurement *fastest_in_class(const workload_data *workload, ranking_class class,
                                    const measurement *except) {
    const measurement *best = NULL;
    for (const measurement *each = workload->first; each < workload->end; each++)
        if (each != except && is_timed(each) && is_in_class(each, class) &&
            (!best || each->row->time_ns < best->row->time_ns))
            best = each;
    return best;
}

size_t find_crossovers(const workload_data *const *steps, size_t step_count, ranking_class class,
                       double risk, crossover **found) {
    *found = NULL;
    size_t count = 0, led_since = 0;
    const series *leader = NULL;
    for (size_t step = 0; step < step_count; step++) {
        const measurement *best = fastest_in_class(steps[step], class, NULL);
        if (!best || best->algorithm == leader || !steps[step]->row->holds_for_any_seed)
            continue;
        if (find_timed(steps[step], leader)) {
            if (!clearly_beats(best, find_timed(steps[step], leader), risk))
                continue;
            size_t before = step;
            while (before > led_since &&
                   !(steps[before - 1]->row->holds_for_any_seed &&
                     clearly_beats(find_timed(steps[before - 1], leader),
                                   find_timed(steps[before - 1], best->algorithm), risk)))
                before--;
            if (before > led_since)
                APPEND(*found, count, (crossover){find_timed(steps[before - 1], leader), best});
        }
        leader = best->algorithm;
        led_since = step;
    }
    return count;
}

double kept_bytes(const measurement *one) {
    return one->row->index_bytes > 0 ? one->row->index_bytes : one->row->peak_bytes;
}

bool is_dominated(const measurement *one) {
    for (const measurement *rival = one->workload->first; rival < one->workload->end; rival++)
        if (rival->algorithm->is_search && is_timed(rival) && !rival->algorithm->was_wrong &&
            is_inexact(rival) <= is_inexact(one) && rival->row->time_ns < one->row->time_ns &&
            rival->row->prepare_ns <= one->row->prepare_ns &&
            kept_bytes(rival) <= kept_bytes(one) && clearly_beats(rival, one, USUAL_RISK))
            return true;
    return false;
}
