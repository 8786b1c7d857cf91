/* Where one algorithm overtakes another, as the mazes grow or a family's parameter rises. */
#include "report/sections/sections.h"

#include "report/data/groups.h"
#include "report/findings/counts.h"
#include "report/findings/ranking.h"
#include "report/sections/wording.h"

static bool is_ranked(const measurement *one) {
    return one && is_in_class(one, (ranking_class){.kind = one->algorithm->kind});
}

static bool ever_leads(const workload_group *group, const series *algorithm) {
    for (const workload_data *each = group->first; each < group->end; each++) {
        const measurement *best = fastest_in_class(each, (ranking_class){.kind = algorithm->kind});
        if (best && best->algorithm == algorithm)
            return true;
    }
    return false;
}

/* Two that each lead somewhere are always compared. Along a parameter, so are any two searches that
 * are both tuned or both textbook forms. */
static bool are_compared(const workload_group *group, const series *one, const series *other) {
    if (one->kind != other->kind || group->is_file)
        return false;
    if (group->parameter && one->is_search && one->is_textbook == other->is_textbook)
        return true;
    return ever_leads(group, one) && ever_leads(group, other) &&
           !has_little_to_count(group, one->kind);
}

/* A row wherever the one that is clearly faster changes. Steps that are too close to call, or that
 * hold for one seed alone, are passed over. */
static void add_pair(text_table *table, const workload_group *group, const series *one,
                     const series *other, double risk) {
    const series *last_winner = NULL;
    const char *last_place = NULL;
    for (const workload_data *step = group->first; step < group->end; step++) {
        const measurement *a = find_timed(step, one), *b = find_timed(step, other);
        if (!is_ranked(a) || !is_ranked(b) || !step->row->holds_for_any_seed)
            continue;
        const measurement *faster = a < b ? a : b, *slower = a < b ? b : a;
        if (!clearly_beats(faster, slower, risk))
            continue;
        if (last_winner && last_winner != faster->algorithm)
            ADD_CELLS(
                table, group->title,
                format_text("%s overtakes %s", faster->algorithm->name, slower->algorithm->name),
                format_text("%s %s and %s", group->parameter ? group->parameter : "sides",
                            last_place, step->place_name),
                basis_phrase(faster));
        last_winner = faster->algorithm;
        last_place = step->place_name;
    }
}

/* By size, an algorithm is in effect compared only with the leader. */
static double crossover_risk(group_list groups) {
    size_t comparisons = 0;
    for (const workload_group *group = groups.of; group < groups.of + groups.count; group++)
        for (const workload_data *step = group->first; step < group->end; step++) {
            size_t count = 0;
            for (const measurement *each = step->first; each < step->end; each++)
                count += is_ranked(each);
            comparisons += group->parameter ? count * (count - 1) / 2 : count;
        }
    return shared_risk(comparisons);
}

static void add_crossovers_in(page *out, const run_data *run, group_list groups) {
    text_table table = NEW_TABLE("l On", "b Change", "l Between", BASIS_COLUMN);
    const double risk = crossover_risk(groups);
    const series *end = run->algorithms.of + run->algorithms.count;
    for (const workload_group *group = groups.of; group < groups.of + groups.count; group++)
        for (const series *one = run->algorithms.of; one < end; one++)
            for (const series *other = one + 1; other < end; other++)
                if (are_compared(group, one, other))
                    add_pair(&table, group, one, other, risk);
    add_table(out, &table, NULL, NULL);
}

void add_crossovers(page *out, const run_data *run) {
    add_text(out, SUBHEADING, "Where one overtakes another");
    add_crossovers_in(out, run, groups_by_size(run));
    add_crossovers_in(out, run, groups_by_parameter(run));
}
