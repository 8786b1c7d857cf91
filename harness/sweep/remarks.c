#include "sweep/remarks.h"

#include "system/memory.h"
#include "text/phrases.h"

#include <math.h>

/* Published lengths are rounded to as few as 2 decimals or 6 digits. A length of 0 between two
 * cells states nothing. */
static bool contradicts(const scenario_query *stated, const answer_summary *path) {
    const double tolerance = fmax(0.0051, 5.1e-6 * stated->stated_length);
    return stated->stated_length > 0 &&
           (!path->found || fabs(path_cost(path) - stated->stated_length) > tolerance);
}

static char *remark_on_lengths(const workload_run *run) {
    const workload *work = run->work;
    size_t stated = 0, differing = 0, first = 0;
    for (size_t i = 0; i < run->query_count; i++) {
        stated += work->stated[i].stated_length > 0;
        if (contradicts(&work->stated[i], &run->queries[i].shortest) && differing++ == 0)
            first = i;
    }
    if (stated > 0 && (work->choice.moves != 8 || work->has_costs))
        return format_text(
            "the stated lengths went unchecked, since they are for 8 moves without costs");
    if (differing == 0)
        return NULL;
    if (work->reading.has_water)
        return format_text("%zu of %zu stated lengths went unchecked, since they may cross water, "
                           "which is wall here",
                           differing, run->query_count);
    const answer_summary *path = &run->queries[first].shortest;
    OWNED char *found =
        path->found ? format_text("%.10g", path_cost(path)) : format_text("no path");
    return format_text(
        "the file is at odds with the solvers on %zu of %zu lengths: line %zu states "
        "%.10g, and they find %s",
        differing, run->query_count, work->stated[first].line, work->stated[first].stated_length,
        found);
}

char *remark_on_workload(const workload_run *run) {
    char *remark = run->work->stated && !run->cause ? remark_on_lengths(run) : NULL;
    if (run->work->lacks_ends)
        append_text(&remark, "the map has no ends of its own, so it got %zu random quer%s",
                    run->query_count, run->query_count == 1 ? "y" : "ies");
    if (run->blocked_count > 0)
        append_text(&remark, "%s%zu of %zu queries had a blocked end", remark ? "; " : "",
                    run->blocked_count, run->query_count);
    return remark;
}
