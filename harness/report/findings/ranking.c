#include "report/findings/ranking.h"

#include "report/findings/counts.h"
#include "system/memory.h"

bool is_in_class(const measurement *one, ranking_class class) {
    const series *algorithm = one->algorithm;
    return !algorithm->was_wrong && !one->is_twin && algorithm->kind == class.kind &&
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

const measurement *group_leader(const workload_group *group, ranking_class class) {
    for (const workload_data *each = group->end; each-- > group->first;) {
        const measurement *best = fastest_in_class(each, class, NULL);
        if (best && (!best->algorithm->is_counter || counted_many(best->row)))
            return best;
    }
    return NULL;
}

double lead_risk(const run_data *run, ranking_class class) {
    size_t comparisons = 0;
    for (size_t i = 0; i < run->group_count; i++) {
        const measurement *leader = group_leader(&run->groups[i], class);
        comparisons += leader ? class_size(leader->workload, class) - 1 : 0;
    }
    return shared_risk(comparisons);
}

bool leads_clearly(const measurement *leader, ranking_class class, double risk) {
    for (const measurement *each = leader->workload->first; each < leader->workload->end; each++)
        if (each != leader && is_timed(each) && is_in_class(each, class) &&
            !clearly_beats(leader, each, risk))
            return false;
    return fastest_in_class(leader->workload, class, leader) != NULL;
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
