#include "report/findings/ranking.h"

#include "report/findings/counts.h"
#include "system/memory.h"

enum { MOST_TIES_NAMED = 3 };

bool is_in_class(const measurement *one, ranking_class class) {
    const series *algorithm = one->algorithm;
    return !algorithm->was_wrong && !one->is_twin && algorithm->kind == class.kind &&
           is_inexact(one) == class.is_inexact && !(algorithm->traits & MB_PREPROCESSES);
}

size_t class_size(const workload_data *workload, ranking_class class) {
    size_t count = 0;
    for (const measurement *each = workload->first; each < workload->end; each++)
        count += is_in_class(each, class);
    return count;
}

static const measurement *first_from(const measurement *each, const measurement *end,
                                     ranking_class class) {
    while (each < end && !is_in_class(each, class))
        each++;
    return each < end && is_timed(each) ? each : NULL;
}

const measurement *fastest_in_class(const workload_data *workload, ranking_class class) {
    return first_from(workload->first, workload->end, class);
}

const measurement *next_in_class(const measurement *one, ranking_class class) {
    return first_from(one + 1, one->workload->end, class);
}

const measurement *group_leader(const workload_group *group, ranking_class class) {
    for (const workload_data *each = group->end; each-- > group->first;) {
        const measurement *best = fastest_in_class(each, class);
        if (best && (!best->algorithm->is_counter || counted_many(best->row)))
            return best;
    }
    return NULL;
}

double lead_risk(const run_data *run, ranking_class class) {
    size_t comparisons = 0;
    for (size_t i = 0; i < run->group_count; i++) {
        const measurement *leader = group_leader(&run->groups[i], class);
        if (leader) /* an inexact one has the fastest optimal search as one more rival */
            comparisons += class_size(leader->workload, class) - 1 + class.is_inexact;
    }
    return shared_risk(comparisons);
}

const char *ties_with(const measurement *leader, ranking_class class, double risk) {
    const char *names = NULL;
    size_t count = 0;
    for (const measurement *each = leader; (each = next_in_class(each, class));)
        if (!clearly_beats(leader, each, risk) && ++count <= MOST_TIES_NAMED)
            append_text(&names, " or %s", each->algorithm->name);
    return count > MOST_TIES_NAMED ? format_text(" or %zu others", count) : names;
}

double kept_bytes(const measurement *one) {
    return one->row->index_bytes > 0 ? one->row->index_bytes : one->row->peak_bytes;
}

bool is_dominated(const measurement *one) {
    for (const measurement *rival = one->workload->first; rival < one; rival++)
        if (rival->algorithm->is_search && !rival->algorithm->was_wrong &&
            is_inexact(rival) <= is_inexact(one) &&
            rival->row->prepare_ns <= one->row->prepare_ns &&
            kept_bytes(rival) <= kept_bytes(one) && clearly_beats(rival, one, USUAL_RISK))
            return true;
    return false;
}
