#include "validate/stated.h"

#include "system/memory.h"

/* Published lengths are rounded to as few as 2 decimals or 6 digits. A length of 0 between two
 * cells states nothing. An any-angle path may be shorter than stated, as most lengths are for 8
 * moves. */
static bool contradicts(const scenario_query *stated, const answer_summary *path,
                        movement_rule rule) {
    if (isinf(stated->stated_length))
        return path->found;
    const double tolerance = fmax(0.0051, 5.1e-6 * stated->stated_length),
                 excess = path_cost(path) - stated->stated_length;
    return stated->stated_length > 0 &&
           (!path->found || (is_any_angle(rule) ? excess : fabs(excess)) > tolerance);
}

bool has_checkable_lengths(const workload *work) {
    const movement_rule rule = work->choice.rule;
    return work->stated && !work->has_costs &&
           (is_same_rule(rule, EIGHT_MOVES) || is_any_angle(rule));
}

workload_remark remark_on_lengths(const workload *work, const answer_summary *shortest) {
    const movement_rule rule = work->choice.rule;
    const size_t count = work->file.count;
    size_t stated = 0, differing = 0, first = 0;
    for (size_t i = 0; i < count; i++) {
        stated += work->stated[i].stated_length > 0;
        if (contradicts(&work->stated[i], &shortest[i], rule) && differing++ == 0)
            first = i;
    }
    if (stated > 0 && !has_checkable_lengths(work))
        return (workload_remark){
            format_text("the stated lengths went unchecked, since they are for 8 moves %s",
                        has_diagonals(rule) && !work->has_costs ? "under the default rule"
                                                                : "without costs"),
            false};
    if (differing == 0)
        return (workload_remark){"", false};
    if (work->reading.has_water)
        return (workload_remark){format_text("%zu of %zu stated lengths went unchecked, since they "
                                             "may cross water, which is wall here",
                                             differing, count),
                                 false};
    const char *found =
        shortest[first].found ? format_text("%.10g", path_cost(&shortest[first])) : "no path";
    return (workload_remark){format_text("the file is at odds with the solvers on %zu of %zu "
                                         "lengths: line %zu states %.10g, and they find %s",
                                         differing, count, work->stated[first].line,
                                         work->stated[first].stated_length, found),
                             true};
}
