/* Who is fastest on each family and file, and by how much. */
#include "report/sections/sections.h"

#include "report/findings/counts.h"
#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "text/units.h"

#include <math.h>

#define MUCH_CHANGED 1.5

/* Each class in a table is ranked by itself. */
typedef struct {
    const char *heading, *name, *what;
    ranking_class classes[3];
    size_t class_count;
} lead_table;

static const lead_table lead_tables[] = {
    {"Searches that always find a best path", "leads", "such search", {{.kind = MB_SEARCH}}, 1},
    {"Searches that may take a longer path",
     "inexact-leads",
     "such search, where it beats all that promise a best path,",
     {{MB_SEARCH, .is_inexact = true}},
     1},
    {"Counters",
     "counter-leads",
     "counter of a kind",
     {{.kind = MB_COUNT_CATALAN}, {.kind = MB_COUNT_MONOTONE}, {.kind = MB_COUNT_SHORTEST}},
     3},
    {"Distance fields", "field-leads", "field", {{.kind = MB_FIELD}}, 1}};

static double one_solve_ns(const measurement *one) {
    return one->row->prepare_ns + one->row->time_ns;
}

/* The leader against its strongest rival once both pay for preparing; empty if that is much like
 * its lead over `second`. */
static const char *one_solve_phrase(const measurement *leader, const measurement *second,
                                    ranking_class class) {
    const measurement *rival = second;
    for (const measurement *each = second; (each = next_in_class(each, class));)
        if (one_solve_ns(each) < one_solve_ns(rival))
            rival = each;
    const double ratio = one_solve_ns(rival) / one_solve_ns(leader);
    if (!(fabs(log(ratio / speed_up_over(leader, second).value)) > log(MUCH_CHANGED)))
        return "";
    return format_text(ratio < 1 ? "%s behind %s" : "%s over %s",
                       human_ratio(fmax(ratio, 1 / ratio)), rival->algorithm->name);
}

static const char *lead_phrase(const measurement *leader, const measurement *rival, double risk) {
    return format_text("%s over %s", speed_up_phrase(speed_up_over(leader, rival), risk),
                       rival->algorithm->name);
}

/* An inexact search is set against the fastest optimal one, if any finished, and is listed only if
 * it clearly beats that. */
static void add_lead(text_table *table, const measurement *leader, ranking_class class,
                     double risk) {
    const measurement *second = next_in_class(leader, class);
    const measurement *optimal =
        class.is_inexact ? fastest_in_class(leader->workload, OPTIMAL_SEARCHES) : NULL;
    if (optimal && !clearly_beats(leader, optimal, risk))
        return;
    const char *ties = ties_with(leader, class, risk);
    ADD_CELLS(table, leader->workload->title, join_text(leader->algorithm->name, ties ? ties : ""),
              time_phrase(leader->row));
    if (optimal)
        ADD_CELLS(table, lead_phrase(leader, optimal, risk), "");
    else if (second)
        ADD_CELLS(table, ties ? "too close to call" : lead_phrase(leader, second, risk),
                  one_solve_phrase(leader, second, class));
    else
        ADD_CELLS(table,
                  class_size(leader->workload, class) > 1 ? "no rival finished" : "the only one",
                  "");
    const path_quality quality = class.is_inexact ? quality_of(leader) : (path_quality){0};
    ADD_CELLS(table, excess_phrase(quality.mean), excess_phrase(quality.worst.value),
              basis_phrase(leader));
}

static bool ranks_apart(const run_data *run) {
    for (size_t i = 0; i < run->measurement_count; i++)
        if (run->measurements[i].algorithm->traits & MB_PREPROCESSES)
            return true;
    return false;
}

/* A counter or a field is listed only if it has work and a rival. */
static void add_lead_table(page *out, const run_data *run, const lead_table *of) {
    text_table table = NEW_TABLE("l Workload", "b Fastest", "r Time", "l Lead", "l For one solve",
                                 "r Path cost", "r At worst", BASIS_COLUMN);
    for (const ranking_class *class = of->classes; class < of->classes + of->class_count;
         class ++) {
        const double risk = lead_risk(run, *class) / (double)of->class_count;
        for (size_t i = 0; i < run->group_count; i++) {
            const measurement *leader = group_leader(&run->groups[i], *class);
            if (leader && (leader->algorithm->is_search ||
                           (class_size(leader->workload, *class) > 1 &&
                            !has_little_to_count(&run->groups[i], class->kind))))
                add_lead(&table, leader, *class, risk);
        }
    }
    add_words(out, SUBHEADING, of->heading);
    add_table(
        out, &table, of->name,
        format_text(
            "The fastest %s at each family's largest size. %s%s%s", of->what,
            of->classes->is_inexact
                ? "The figures are those of the first one named, and path cost is over the best."
                : "One solve also pays for preparing the maze, "
                  "and is shown where that changes much.",
            ranks_apart(run) && of->classes->kind == MB_SEARCH
                ? " Searches that preprocess are ranked apart."
                : "",
            SHARED_RISK));
}

void add_leads(page *out, const run_data *run) {
    for (size_t i = 0; i < COUNT_OF(lead_tables); i++)
        add_lead_table(out, run, &lead_tables[i]);
    text_table table = NEW_TABLE("b Search", "r Path cost on terrain", "r At worst");
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const series *search = &run->algorithms.of[i];
        const path_quality quality = overall_quality(run, search, true);
        if (quality.count > 0 && search->is_cost_blind)
            ADD_CELLS(&table, search->name, excess_phrase(quality.mean),
                      excess_phrase(quality.worst.value));
    }
    add_text(out, SUBHEADING, "Searches that ignore costs");
    add_table(out, &table, NULL, NULL);
}
