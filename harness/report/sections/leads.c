/* Who is fastest on each family and file, and by how much. */
#include "report/sections/sections.h"

#include "report/findings/counts.h"
#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "system/memory.h"

enum { MOST_TIES_NAMED = 3 };

static const char leads_caption[] =
    "at each family's largest size. A lead is the ratio of the mean times. It is the product of a "
    "factor from fewer cells and one from less time a cell; under 1, a factor is a loss. The "
    "intervals hold together with 95% confidence. " COLD_NOTE;

/* The class's fastest at the largest size that any finished; for counters, the largest with paths
 * to count. NULL for none. */
static const measurement *group_leader(const workload_group *group, ranking_class class) {
    for (const workload_data *each = group->end; each-- > group->first;) {
        const measurement *best = fastest_in_class(each, class, NULL);
        if (best && (best->algorithm->is_search || counted_many(best->row)))
            return best;
    }
    return NULL;
}

/* Each leader is compared with every other member of its class. */
static double lead_risk(const run_data *run, ranking_class class) {
    size_t comparisons = 0;
    for (size_t i = 0; i < run->group_count; i++) {
        const measurement *leader = group_leader(&run->groups[i], class);
        comparisons += leader ? class_size(leader->workload, class) - 1 : 0;
    }
    return shared_risk(comparisons);
}

/* The leader, and those that it does not clearly beat. Returns whether it stands alone. */
static bool add_fastest_cell(text_table *table, const measurement *leader, ranking_class class,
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
    return ties == 0;
}

#define LEAD_COLUMNS                                                                               \
    "l Workload", "b Fastest", "r Time", "l Lead", "l Over", SPLIT_COLUMNS, "l Rests on"

/* Returns whether the leader clearly beat some rival, and all of them. */
static bool add_lead(text_table *table, const measurement *leader, ranking_class class,
                     double risk) {
    const measurement *second = fastest_in_class(leader->workload, class, leader);
    ADD_CELLS(table, leader->workload->title);
    const bool is_clear = add_fastest_cell(table, leader, class, risk) && second;
    ADD_CELLS(table, time_phrase(leader->row));
    if (is_clear) {
        const speed_up lead = speed_up_over(leader, second);
        ADD_CELLS(table, speed_up_phrase(lead, risk), second->algorithm->name);
        add_split_cells(table, lead);
    } else {
        ADD_CELLS(table,
                  second                                    ? "too close to call"
                  : class_size(leader->workload, class) > 1 ? "no rival finished"
                                                            : "the only one",
                  "", "", "");
    }
    ADD_CELLS(table, basis_phrase(leader));
    return is_clear;
}

/* "astar on 6, jps on 3", most wins first. Empties `wins`. */
static void add_score(page *out, const run_data *run, size_t *wins, size_t judged) {
    const char *score = NULL;
    size_t undecided = judged;
    while (judged > 1) {
        size_t best = 0;
        for (size_t i = 1; i < run->algorithms.count; i++)
            best = wins[i] > wins[best] ? i : best;
        if (wins[best] == 0)
            break;
        append_text(&score, "%s%s on %zu", score ? ", " : "", run->algorithms.of[best].name,
                    wins[best]);
        undecided -= wins[best];
        wins[best] = 0;
    }
    if (score && undecided)
        append_text(&score, ", with no clear lead on %zu", undecided);
    if (score)
        add_text(out, PARAGRAPH, "Of %zu workloads, the fastest optimal search is %s.", judged,
                 score);
}

static void add_optimal_searches(page *out, const run_data *run) {
    const double risk = lead_risk(run, OPTIMAL_SEARCHES);
    text_table table = NEW_TABLE(LEAD_COLUMNS);
    OWNED size_t *wins = allocate(run->algorithms.count, sizeof *wins);
    size_t judged = 0;
    for (size_t i = 0; i < run->group_count; i++) {
        const measurement *leader = group_leader(&run->groups[i], OPTIMAL_SEARCHES);
        if (!leader)
            continue;
        const bool is_clear = add_lead(&table, leader, OPTIMAL_SEARCHES, risk);
        if (leader->workload->row->holds_for_any_seed) {
            judged++;
            wins[leader->algorithm - run->algorithms.of] += is_clear;
        }
    }
    const char *caption = format_text("The fastest optimal search %s", leads_caption);
    add_text(out, SUBHEADING, "Optimal searches");
    if (judged == text_table_rows(&table))
        add_score(out, run, wins, judged);
    add_table(out, &table, "leads", caption);
    add_size_crossovers(out, run, MB_SEARCH);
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
    text_table table = NEW_TABLE("l Workload", "b Search", "r Time", "l Lead", "l Over",
                                 SPLIT_COLUMNS, "r Path cost", "r At worst", "l Rests on");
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
        const speed_up lead = speed_up_over(leader, rival);
        ADD_CELLS(&table, speed_up_phrase(lead, risk), rival ? rival->algorithm->name : "–");
        add_split_cells(&table, lead);
        ADD_CELLS(&table, excess_phrase(quality.mean), worst_excess_phrase(quality),
                  basis_phrase(leader));
    }
    add_text(out, SUBHEADING, "Searches that are not always optimal");
    add_table(out, &table, "inexact-leads",
              "Where a search that is not always optimal beats every optimal one, at each family's "
              "largest size, and how much more its paths cost than the best.");
    add_cost_blind_searches(out, run);
}

static void add_counters(page *out, const run_data *run) {
    text_table table = NEW_TABLE(LEAD_COLUMNS);
    mb_kind kinds[KIND_COUNT];
    size_t count = 0;
    for (mb_kind kind = 0; kind_names[kind]; kind++)
        if (kind_of((problem){kind, FOUR_MOVES})->gives_count)
            kinds[count++] = kind;
    for (size_t k = 0; k < count; k++) {
        const ranking_class class = {.kind = kinds[k]};
        const double risk = lead_risk(run, class) / (double)count;
        for (size_t i = 0; i < run->group_count; i++) {
            const measurement *leader = group_leader(&run->groups[i], class);
            if (leader && class_size(leader->workload, class) > 1 &&
                !has_little_to_count(&run->groups[i], class.kind))
                add_lead(&table, leader, class, risk);
        }
    }
    const char *caption = format_text("The fastest counter of a kind %s", leads_caption);
    add_text(out, SUBHEADING, "Counters");
    add_table(out, &table, "counter-leads", caption);
    for (size_t k = 0; k < count; k++)
        add_size_crossovers(out, run, kinds[k]);
}

void add_leads(page *out, const run_data *run) {
    add_optimal_searches(out, run);
    add_inexact_searches(out, run);
    add_counters(out, run);
}
