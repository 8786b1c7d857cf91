/* Where one algorithm overtakes another, as the mazes grow or a family's parameter rises. */
#include "report/sections/sections.h"

#include "report/data/parameters.h"
#include "report/findings/counts.h"
#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "system/memory.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FAMILIES_TOLD = 12, MOST_PAIRS_TOLD = 6 };

/* " (900 and 230 mazes)", or nothing where the mazes are not sampled. */
static void append_maze_counts(const char **text, crossover change) {
    const uint64_t before = change.from->row->mazes, after = change.to->row->mazes;
    if (change.to->row->interval != INTERVAL_MAZES)
        return;
    if (before == after)
        append_text(text, " (%" PRIu64 " mazes each)", after);
    else
        append_text(text, " (%" PRIu64 " and %" PRIu64 " mazes)", before, after);
}

/* NULL if the lead never clearly changes. `meaning` is the parameter's, or NULL for sizes. */
static const char *tell_crossovers(const workload_data *const *steps, size_t count,
                                   ranking_class class, double risk, const char *meaning) {
    OWNED crossover *changes = NULL;
    const size_t change_count = find_crossovers(steps, count, class, risk, &changes);
    const char *text = NULL;
    for (size_t i = 0; i < change_count; i++) {
        const measurement *from = changes[i].from, *to = changes[i].to;
        append_text(&text, "%s%s overtakes %s between ", i ? ", then " : "", to->algorithm->name,
                    from->algorithm->name);
        if (meaning)
            append_text(&text, "%g and %g", from->workload->row->parameter,
                        to->workload->row->parameter);
        else
            append_text(&text, "sides %s and %s", from->workload->size_name,
                        to->workload->size_name);
        append_maze_counts(&text, changes[i]);
    }
    return text;
}

void add_size_crossovers(page *out, const run_data *run, mb_kind kind) {
    const ranking_class class = {.kind = kind};
    size_t comparisons = 0, told = 0;
    for (size_t i = 0; i < run->measurement_count; i++)
        comparisons += is_in_class(&run->measurements[i], class);
    OWNED const workload_data **steps = allocate(run->workload_count, sizeof *steps);
    for (const workload_group *group = run->groups; group < run->groups + run->group_count;
         group++) {
        size_t count = 0;
        for (const workload_data *each = group->first; each < group->end; each++)
            steps[count++] = each;
        const char *text = tell_crossovers(steps, count, class, shared_risk(comparisons), NULL);
        if (!text || has_little_to_count(group, kind))
            continue;
        if (told++ == MOST_FAMILIES_TOLD)
            open_fold(out, "Other families");
        add_text(out, LIST_ITEM, "On %s, %s.", group->title, text);
    }
    if (told > MOST_FAMILIES_TOLD)
        close_fold(out);
}

/* Whether one search clearly beats all the others at every value. */
static const series *constant_leader(const parameter_range *range, double risk) {
    const series *leader = NULL;
    for (size_t i = 0; i < range->count; i++) {
        const workload_data *step = range->workloads[i];
        const measurement *best = fastest_in_class(step, OPTIMAL_SEARCHES, NULL);
        if (!best || (leader && best->algorithm != leader) || !step->row->holds_for_any_seed ||
            !leads_clearly(best, OPTIMAL_SEARCHES, risk))
            return NULL;
        leader = best->algorithm;
    }
    return leader;
}

/* A textbook form is set only against other textbook forms. */
static void add_pairs(page *out, const run_data *run, const parameter_range *range, double risk,
                      const char *already_told) {
    const series *first = run->algorithms.of, *end = first + run->algorithms.count;
    size_t told = 0;
    for (const series *one = first; one < end; one++)
        for (const series *other = one + 1; other < end; other++) {
            if (one->is_textbook != other->is_textbook)
                continue;
            const ranking_class pair = {.kind = MB_SEARCH, .pair = {one, other}};
            const char *text =
                tell_crossovers(range->workloads, range->count, pair, risk, range->meaning);
            if (!text || (already_told && strstr(already_told, text)))
                continue;
            if (told++ == MOST_PAIRS_TOLD)
                open_fold(out, "Other pairs");
            add_text(out, LIST_ITEM, "%s.", text);
        }
    if (told > MOST_PAIRS_TOLD)
        close_fold(out);
}

void add_parameter_findings(page *out, const run_data *run) {
    parameter_ranges ranges = find_parameter_ranges(run);
    size_t comparisons = 0;
    for (size_t i = 0; i < ranges.count; i++)
        for (size_t k = 0; k < ranges.of[i].count; k++) {
            const size_t searches = class_size(ranges.of[i].workloads[k], OPTIMAL_SEARCHES);
            comparisons += searches * (searches - 1) / 2;
        }
    const double risk = shared_risk(comparisons);
    add_text(out, SUBHEADING, "Where the lead changes");
    for (size_t i = 0; i < ranges.count && comparisons > 0; i++) {
        const parameter_range *range = &ranges.of[i];
        const char *changes =
            tell_crossovers(range->workloads, range->count, OPTIMAL_SEARCHES, risk, range->meaning);
        const series *leader = constant_leader(range, risk);
        const char *story = changes ? format_text("among the optimal searches, %s", changes)
                            : leader
                                ? format_text("%s stays the fastest optimal search", leader->name)
                                : "no change of the fastest optimal search is clear";
        add_text(out, PARAGRAPH, "On %s, as the %s goes from %g to %g: %s.", range->title,
                 range->meaning, range->workloads[0]->row->parameter,
                 range->workloads[range->count - 1]->row->parameter, story);
        add_pairs(out, run, range, risk, changes);
    }
}
