#include "history/history.h"

#include "compare/forms.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

static bool read_commits(const char *path, size_t shown, history *past) {
    size_t size, count = 0;
    OWNED char *text = read_whole_file(path, &size);
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *id = strsep(&line, " "), *date = strsep(&line, " ");
        if (!line)
            return failure("%s:%zu: expected ID DATE SUBJECT", path, count + 1);
        const char *log = format_text("%s/%s.log", past->cache, id);
        APPEND_KEPT(past->commits, count,
                    (commit){.id = copy_text(id),
                             .date = copy_text(date),
                             .subject = printable_text(line),
                             .is_built = access(log, F_OK) != 0});
    }
    past->end = past->commits + count;
    past->first_shown = past->end - MIN(shown, count);
    return text != NULL;
}

/* A pair that is not in the cache gives no cases, and the first such becomes the missing one. */
static bool read_pair(history *past, const commit *older, const commit *newer, comparison *result) {
    const char *path = format_text("%s/%s-%s.json", past->cache, older->id, newer->id);
    if (access(path, F_OK) != 0) {
        if (!past->missing[OLD]) {
            past->missing[OLD] = older;
            past->missing[NEW] = newer;
        }
        return true;
    }
    if (!read_comparison_json(path, result))
        return failure("%s is not as 'mazebench compare --json' wrote it; delete it, and it is "
                       "measured again",
                       path);
    for (size_t i = 0; i < result->count; i++)
        result->cases[i].against = older->id;
    if (count_verdicts(result, CASE_UNDECIDED))
        APPEND_KEPT(past->undecided_files, past->undecided_count, path);
    return true;
}

static bool fails_at(const commit *at, const char *case_name) {
    const compared_case *step = find_case(&at->step, case_name);
    return step && step->failed & NEW_FAILED;
}

/* A case is not timed while it fails. Once mended, it is judged against the commit where it last
 * worked, so that a slowdown in between is not lost. */
static bool bridge_failures(history *past, const commit *at, compared_case *step) {
    const commit *base = at->base;
    while (fails_at(base, step->name))
        base = base->base;
    if (base == at->base || step->failed & NEW_FAILED)
        return true;
    comparison bridge = {0};
    const bool is_read = read_pair(past, base, at, &bridge);
    const compared_case *longer = find_case(&bridge, step->name);
    if (longer)
        *step = *longer;
    return is_read;
}

static bool read_step(history *past, commit *at) {
    if (!read_pair(past, at->base, at, &at->step))
        return false;
    for (compared_case *step = at->step.cases; step < at->step.cases + at->step.count; step++) {
        if (!bridge_failures(past, at, step))
            return false;
        at->event = MIN(at->event, event_of(step));
        if (!find_case(&past->names, step->name))
            add_case(&past->names, new_case(step->name, CASE_NEW));
    }
    return true;
}

bool read_history(const char *list_path, size_t shown, const char *cache, history *past) {
    *past = (history){.cache = cache};
    if (!read_commits(list_path, shown, past))
        return false;
    for (commit *each = past->commits; each < past->end; each++) {
        each->base = past->last;
        each->event = each->is_built ? EVENT_NONE : EVENT_UNBUILT;
        if (!each->is_built)
            continue;
        if (!each->base)
            past->first = each;
        else if (!read_step(past, each))
            return false;
        past->last = each;
    }
    sort_worst_first(&past->names); /* they differ only in name */
    return past->first == past->last || read_pair(past, past->first, past->last, &past->overall);
}

history_event event_of(const compared_case *step) {
    if (step->verdict == CASE_BROKEN)
        return step->failed == BOTH_FAILED ? EVENT_STILL_BROKEN : EVENT_BROKE;
    if (step->verdict == CASE_SLOWER)
        return EVENT_SLOWER;
    if (step->new_expanded > step->old_expanded)
        return EVENT_MORE_CELLS;
    if (step->verdict == CASE_UNDECIDED)
        return EVENT_UNDECIDED;
    return step->verdict == CASE_FASTER ? EVENT_FASTER : EVENT_NONE;
}

/* Steps that each pass can add up to a slowdown. To tell that from one that is known already, the
 * change from first to last is divided by every step that was found slower or faster. Each counts
 * at the top of its interval, so that its error is not mistaken for drift. */
bool has_drifted(const history *past, const compared_case *overall) {
    double explained = 1;
    for (const commit *each = past->commits; each < past->end; each++) {
        const compared_case *step = find_case(&each->step, overall->name);
        if (step && (step->verdict == CASE_SLOWER || step->verdict == CASE_FASTER))
            explained *= step->ratio.high;
    }
    return overall->verdict == CASE_SLOWER &&
           overall->ratio.low / explained > 1 + overall->threshold;
}

double relative_time(const history *past, const commit *at, const char *case_name) {
    double product = 1;
    bool is_timed = false;
    for (const commit *each = past->commits; each < past->end; each++) {
        const compared_case *step = find_case(&each->step, case_name);
        if (!step || isnan(step->ratio.value) || step->verdict == CASE_UNDECIDED)
            continue;
        is_timed |= each == at || step->against == at->id;
        product *= each <= at ? step->ratio.value : 1;
    }
    return is_timed ? product : NAN;
}
