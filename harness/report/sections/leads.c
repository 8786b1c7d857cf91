/* Who is fastest on each family and file, and by how much. */
#include "report/sections/sections.h"

#include "report/findings/counts.h"
#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <math.h>

enum { MOST_TIES_NAMED = 3 };

#define MUCH_CHANGED 1.5

static const char leads_caption[] =
    "at each family's largest size. A lead is the ratio of the mean times; the intervals hold "
    "together with 95% confidence. One solve also pays for preparing the maze, and is shown where "
    "that changes much.";

/* The leader, and those that it does not clearly beat.  */
static void add_fastest_cell(text_table *table, const measurement *leader, ranking_class class,
                             double risk) {
    const char *names[MOST_TIES_NAMED] = {0};
    size_t ties = 0;
    for (const measurement *each = leader->workload->first; each < leader->workload->end; each++)
        if (each != leader && is_timed(each) && is_in_class(each, class) &&
            !clearly_beats(leader, each, risk) && ties++ < MOST_TIES_NAMED)
            names[ties - 1] = each->algorithm->name;
    const char *text = format_text("%s", leader->algorithm->name);
    for (size_t i = 0; i < ties && ties <= MOST_TIES_NAMED; i++)
        append_text(&text, "%s%s", i + 1 < ties ? ", " : " or ", names[i]);
    if (ties > MOST_TIES_NAMED)
        append_text(&text, " or %zu others", ties);
    ADD_CELLS(table, text);
}

static double one_solve_ns(const measurement *one) {
    return one->row->prepare_ns + one->row->time_ns;
}

/* The leader against its strongest rival once both pay for preparing; empty if that is much like
 * `lead`. */
static const char *one_solve_phrase(const measurement *leader, ranking_class class, double lead) {
    const measurement *rival = NULL;
    for (const measurement *each = leader->workload->first; each < leader->workload->end; each++)
        if (each != leader && is_timed(each) && is_in_class(each, class) &&
            (!rival || one_solve_ns(each) < one_solve_ns(rival)))
            rival = each;
    const double ratio = rival ? one_solve_ns(rival) / one_solve_ns(leader) : NAN;
    if (!rival || !(fmax(lead / ratio, ratio / lead) > MUCH_CHANGED))
        return "";
    return format_text(ratio < 1 ? "%s behind %s" : "%s over %s",
                       human_ratio(fmax(ratio, 1 / ratio)), rival->algorithm->name);
}

static void add_lead(text_table *table, const measurement *leader, ranking_class class,
                     double risk) {
    const measurement *second = fastest_in_class(leader->workload, class, leader);
    const speed_up lead = speed_up_over(leader, second);
    ADD_CELLS(table, leader->workload->title);
    add_fastest_cell(table, leader, class, risk);
    ADD_CELLS(table, time_phrase(leader->row),
              !second
                  ? class_size(leader->workload, class) > 1 ? "no rival finished" : "the only one"
              : leads_clearly(leader, class, risk)
                  ? format_text("%s over %s", speed_up_phrase(lead, risk), second->algorithm->name)
                  : "too close to call",
              one_solve_phrase(leader, class, lead.time.value), basis_phrase(leader));
}

/* A table for some kinds, each ranked by itself. A counter is listed only if it has work and a
 * rival. */
static void add_kinds(page *out, const run_data *run, const mb_kind *kinds, size_t count,
                      const char *name, const char *what) {
    text_table table =
        NEW_TABLE("l Workload", "b Fastest", "r Time", "l Lead", "l For one solve", BASIS_COLUMN);
    for (size_t k = 0; k < count; k++) {
        const ranking_class class = {.kind = kinds[k]};
        const double risk = lead_risk(run, class) / (double)count;
        for (size_t i = 0; i < run->group_count; i++) {
            const measurement *leader = group_leader(&run->groups[i], class);
            if (leader && (!leader->algorithm->is_counter ||
                           (class_size(leader->workload, class) > 1 &&
                            !has_little_to_count(&run->groups[i], class.kind))))
                add_lead(&table, leader, class, risk);
        }
    }
    add_table(out, &table, name, format_text("The fastest %s %s", what, leads_caption));
    for (size_t k = 0; k < count; k++)
        add_size_crossovers(out, run, kinds[k]);
}

/* On terrain, the true cost of ignoring costs is worth telling whatever the speed. */
static void add_cost_blind_searches(page *out, const run_data *run) {
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *search = &run->algorithms.of[i];
        path_quality quality = {0};
        for (size_t k = 0; k < run->measurement_count; k++)
            if (run->measurements[k].algorithm == search &&
                run->measurements[k].row->ground == GROUND_TERRAIN)
                add_paths(&quality, &run->measurements[k]);
        if (quality.count && search->is_cost_blind)
            add_text(out, LIST_ITEM, "%s ignores costs. On terrain: %s.", search->name,
                     paths_phrase(quality, GROUND_TERRAIN));
    }
}

/* One is listed where it clearly beats every optimal search, or where none of those finished. */
static void add_inexact_searches(page *out, const run_data *run) {
    const ranking_class inexact = {.kind = MB_SEARCH, .is_inexact = true};
    const double risk = shared_risk(run->group_count * run->algorithms.count);
    text_table table = NEW_TABLE("l Workload", "b Search", "r Time", "l Lead", "r Path cost",
                                 "r At worst", BASIS_COLUMN);
    for (size_t i = 0; i < run->group_count; i++) {
        const measurement *leader = group_leader(&run->groups[i], inexact);
        if (!leader)
            continue;
        const measurement *optimal = fastest_in_class(leader->workload, OPTIMAL_SEARCHES, NULL);
        if (optimal && !clearly_beats(leader, optimal, risk))
            continue;
        if (optimal && !took_longer_paths(leader->row)) { /* as where there is only one path */
            add_text(out, LIST_ITEM,
                     "On %s, %s also found only the best paths, and is %s as fast as %s.",
                     leader->workload->title, leader->algorithm->name,
                     speed_up_phrase(speed_up_over(leader, optimal), risk),
                     optimal->algorithm->name);
            continue;
        }
        const measurement *rival =
            optimal ? optimal : fastest_in_class(leader->workload, inexact, leader);
        const path_quality quality = quality_of(leader);
        ADD_CELLS(&table, leader->workload->title);
        if (optimal)
            ADD_CELLS(&table, leader->algorithm->name);
        else
            add_fastest_cell(&table, leader, inexact, risk);
        ADD_CELLS(&table, time_phrase(leader->row));
        ADD_CELLS(&table, rival ? format_text("%s over %s",
                                              speed_up_phrase(speed_up_over(leader, rival), risk),
                                              rival->algorithm->name)
                                : "–");
        ADD_CELLS(&table, excess_phrase(quality.mean), worst_excess_phrase(quality),
                  basis_phrase(leader));
    }
    add_table(out, &table, "inexact-leads",
              "Where such a search beats all that promise a best path, at each family's "
              "largest size, and how much more its paths cost than the best.");
    add_cost_blind_searches(out, run);
}

void add_leads(page *out, const run_data *run) {
    static const mb_kind counters[] = {MB_COUNT_CATALAN, MB_COUNT_MONOTONE, MB_COUNT_SHORTEST};
    add_text(out, SUBHEADING, "Searches that always find a best path");
    add_kinds(out, run, &(mb_kind){MB_SEARCH}, 1, "leads", "such search");
    add_text(out, SUBHEADING, "Searches that may take a longer path");
    add_inexact_searches(out, run);
    add_text(out, SUBHEADING, "Counters");
    add_kinds(out, run, counters, COUNT_OF(counters), "counter-leads", "counter of a kind");
    add_text(out, SUBHEADING, "Distance fields");
    add_kinds(out, run, &(mb_kind){MB_FIELD}, 1, "field-leads", "field");
}
