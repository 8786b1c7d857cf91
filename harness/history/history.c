#include "history/history.h"

#include "compare/json.h"
#include "system/failure.h"
#include "system/files.h"
#include "system/memory.h"
#include "text/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_commits(const char *path, const char *cache, history *past) {
    size_t size;
    OWNED char *text = read_whole_file(path, &size);
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
        const char *id = strsep(&line, " "), *date = strsep(&line, " ");
        if (!line)
            return failure("%s:%zu: expected ID DATE SUBJECT", path, past->count + 1);
        const char *log = format_text("%s/%s.log", cache, id);
        APPEND_KEPT(past->commits, past->count,
                    (commit){.id = format_text("%s", id),
                             .date = format_text("%s", date),
                             .subject = printable_text(line),
                             .is_built = access(log, F_OK) != 0});
    }
    return text != NULL;
}

/* A pair that is not in the cache gives no cases, and the first such becomes the missing one. */
static bool read_pair(history *past, const char *cache, const commit *older, const commit *newer,
                      comparison *result) {
    const char *path = format_text("%s/%s-%s.json", cache, older->id, newer->id);
    if (access(path, F_OK) != 0) {
        if (!past->missing[0])
            past->missing[0] = older, past->missing[1] = newer;
        return true;
    }
    if (!read_comparison_json(path, result))
        return failure("%s; delete it, and it is measured again", failure_message());
    if (count_verdicts(result, CASE_UNDECIDED))
        APPEND_KEPT(past->undecided_files, past->undecided_count, path);
    return true;
}

void forget_undecided_pairs(const history *past) {
    for (size_t i = 0; i < past->undecided_count; i++)
        unlink(past->undecided_files[i]);
}

static bool fails_at(const commit *at, const char *case_name) {
    const compared_case *step = find_case(&at->step, case_name);
    return step && step->failed & NEW_FAILED;
}

/* A case is not timed while it fails. Once mended, it is judged against where it last worked, so
 * that a slowdown in between is not lost. */
static bool bridge_case(history *past, const char *cache, commit *mended, size_t index) {
    compared_case *step = &mended->step.cases[index];
    const commit *base = mended->bases[index] = mended->base;
    while (!(step->failed & NEW_FAILED) && fails_at(base, step->name))
        base = base->base;
    if (base == mended->base)
        return true;
    comparison bridge = {0};
    const bool is_read = read_pair(past, cache, base, mended, &bridge);
    compared_case *longer = find_case(&bridge, step->name);
    if (longer) {
        *step = *longer;
        mended->bases[index] = base;
    }

    return is_read;
}

static bool read_step(history *past, const char *cache, commit *newer) {
    if (!read_pair(past, cache, newer->base, newer, &newer->step))
        return false;
    newer->bases = KEPT_ARRAY(newer->step.count, sizeof *newer->bases);
    for (size_t i = 0; i < newer->step.count; i++)
        if (!bridge_case(past, cache, newer, i))
            return false;
    return true;
}

static int by_name(const void *left, const void *right) {
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

static void list_case_names(history *past) {
    size_t count = 0;
    for (const commit *each = past->commits; each < past->commits + past->count; each++)
        for (size_t i = 0; i < each->step.count; i++)
            APPEND_KEPT(past->case_names, count, each->step.cases[i].name);
    if (count)
        qsort(past->case_names, count, sizeof *past->case_names, by_name);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(past->case_names[i], past->case_names[past->case_count - 1]) != 0)
            past->case_names[past->case_count++] = past->case_names[i];
}

bool read_history(const char *list_path, size_t shown, const char *cache, history *past) {
    *past = (history){0};
    if (!read_commits(list_path, cache, past))
        return false;
    past->first_shown = past->count > shown ? past->count - shown : 0;
    for (commit *each = past->commits; each < past->commits + past->count; each++) {
        each->base = past->last;
        if (!each->is_built)
            continue;
        if (each->base && !read_step(past, cache, each))
            return false;
        past->first = past->first ? past->first : each;
        past->last = each;
    }
    list_case_names(past);
    return past->first == past->last ||
           read_pair(past, cache, past->first, past->last, &past->overall);
}

history_event event_of(const compared_case *step) {
    if (step->verdict == CASE_BROKEN)
        return step->failed == BOTH_FAILED ? EVENT_STILL_BROKEN : EVENT_BROKE;
    return step->verdict == CASE_SLOWER              ? EVENT_SLOWER
           : step->new_expanded > step->old_expanded ? EVENT_MORE_CELLS
           : step->verdict == CASE_UNDECIDED         ? EVENT_UNDECIDED
           : step->verdict == CASE_FASTER            ? EVENT_FASTER
                                                     : EVENT_NONE;
}

history_event worst_event(const commit *judged) {
    history_event worst = judged->is_built ? EVENT_NONE : EVENT_UNBUILT;
    for (size_t i = 0; i < judged->step.count; i++)
        if (event_of(&judged->step.cases[i]) < worst)
            worst = event_of(&judged->step.cases[i]);
    return worst;
}

/* The commits that were found slower or faster explain some of the change from first to last. Each
 * is given the benefit of the doubt, at the top of its interval, and the rest is drift. */
bool has_drifted(const history *past, const compared_case *overall) {
    double explained = 1;
    for (const commit *each = past->commits; each < past->commits + past->count; each++) {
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
    for (const commit *each = past->commits; each < past->commits + past->count; each++) {
        const compared_case *step = find_case(&each->step, case_name);
        if (!step || isnan(step->ratio.value) || step->verdict == CASE_UNDECIDED)
            continue;
        is_timed |= each == at || each->bases[step - each->step.cases] == at;
        product *= each <= at ? step->ratio.value : 1;
    }
    return is_timed ? product : NAN;
}
