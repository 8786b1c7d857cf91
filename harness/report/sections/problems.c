/* What only some runs have to tell: preprocessing, maps that change, fields and any-angle paths. */
#include "report/sections/sections.h"

#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "text/units.h"

#include <math.h>

static bool preprocesses(const measurement *one) {
    return one->algorithm->traits & MB_PREPROCESSES;
}

static const char *pay_off_phrase(const measurement *one, const measurement *online, double risk) {
    if (!clearly_beats(one, online, risk))
        return ratio_interval(speed_up_over(one, online), risk).high < 1 ? "never" : "unsure";
    const double queries = (one->row->prepare_ns - online->row->prepare_ns) /
                           (online->row->time_ns - one->row->time_ns);
    return human_count(queries < 1 ? 1 : ceil(queries));
}

static void add_preprocessing(text_table *table, const measurement *one, double risk) {
    const measurement *online = fastest_in_class(one->workload, OPTIMAL_SEARCHES);
    ADD_CELLS(table, human_time(one->row->prepare_ns), human_bytes(kept_bytes(one)),
              is_dominated(one) ? "no" : "yes", is_inexact(one) ? "may be longer" : "",
              speed_up_phrase(speed_up_over(one, online), risk),
              online ? online->algorithm->name : "",
              online ? pay_off_phrase(one, online, risk) : "", basis_phrase(one));
}

static bool has_edits(const measurement *one) {
    return one->row->edits > 0 && one->row->query_row_count > 0;
}

static double edit_share(const result_row *row) {
    double all_ns = 0, edit_ns = 0;
    for (size_t i = 0; i < row->query_row_count; i++) {
        all_ns += row->query_rows[i].time_ns;
        edit_ns += fmax(row->query_rows[i].edit_ns, 0);
    }
    return edit_ns > 0 ? edit_ns / all_ns : 0;
}

static void add_steps(text_table *table, const measurement *one, double risk) {
    (void)risk;
    double worst_ns = 0;
    for (size_t i = 0; i < one->row->query_row_count; i++)
        worst_ns = fmax(worst_ns, one->row->query_rows[i].time_ns);
    ADD_CELLS(table, human_time(worst_ns), format_text("%.0f%%", 100 * edit_share(one->row)));
}

/* On a map that changes, the edits' share must be known. */
static bool is_field_beside_search(const measurement *one) {
    return one->algorithm->kind == MB_FIELD && fastest_in_class(one->workload, OPTIMAL_SEARCHES) &&
           (one->row->edits == 0 || has_edits(one));
}

/* Of a field that takes as long as so many `steps` of a search. However many units there are, the
 * search takes in the edits only once. */
static double units_to_pay(double steps, double share) {
    return steps < 1 ? 1 : ceil((steps - share) / (1 - share));
}

static void add_field(text_table *table, const measurement *field, double risk) {
    const measurement *search = fastest_in_class(field->workload, OPTIMAL_SEARCHES);
    const interval steps = ratio_interval(speed_up_over(search, field), risk);
    const double share = edit_share(search->row);
    ADD_CELLS(table, search->algorithm->name, human_time(search->row->time_ns),
              format_text("%.0f (%.0f–%.0f)", units_to_pay(steps.value, share),
                          units_to_pay(steps.low, share), units_to_pay(steps.high, share)));
}

static bool goes_at_any_angle(const measurement *one) {
    return one->algorithm->is_search && one->row->grid_cost > 0;
}

static void add_lengths(text_table *table, const measurement *one, double risk) {
    (void)risk;
    const path_quality quality = quality_of(one);
    ADD_CELLS(table, format_text("%+.1f%%", 100 * (one->row->cost / one->row->grid_cost - 1)),
              excess_phrase(quality.mean), excess_phrase(quality.worst.value));
}

/* Every row starts with the workload, the algorithm and its time, and `add_cells` goes on. */
typedef struct {
    const char *heading, *name, *caption;
    bool (*lists)(const measurement *one);
    void (*add_cells)(text_table *table, const measurement *one, double risk);
    const char *const *columns;
} problem_table;

#define COLUMNS(...)                                                                               \
    ((const char *const[]){"l Workload", "b Algorithm", "r Time", __VA_ARGS__, NULL})

static const problem_table problem_tables[] = {
    {"Searches that preprocess", "preprocessing",
     "Searches that preprocess, fastest first, against the fastest optimal online search. "
     "Preparing "
     "has paid off after so many queries on one map. Unbeaten: no search is better in time, "
     "preparing and memory at once." SHARED_RISK,
     preprocesses, add_preprocessing,
     COLUMNS("r Preparing", "r Memory", "l Unbeaten", "l Paths", "l Lead", "l Over",
             "r Queries to pay off", BASIS_COLUMN)},
    {"Maps that change", "edits",
     "A step is a query with the edits before it. A game must fit the worst one into its frame.",
     has_edits, add_steps, COLUMNS("r Worst step", "r Edits' share")},
    {"When a field pays", "field-pay-off",
     "From so many units with one goal, one field takes less time than the fastest optimal search "
     "for each. Reading the paths off the field is not counted." SHARED_RISK,
     is_field_beside_search, add_field, COLUMNS("l Search", "r Time", "r Pays from units")},
    {"Paths at any angle", "any-angle",
     "The paths' total length against that of the best paths with 8 moves, and over that of the "
     "shortest at any angle.",
     goes_at_any_angle, add_lengths,
     COLUMNS("r Against 8 moves", "r Over the shortest", "r At worst")}};

/* Whether it is the largest size of its group that the algorithm finished. */
static bool is_largest_finished(const measurement *one) {
    for (const workload_data *each = one->workload + 1; each < one->workload->group->end; each++)
        if (find_timed(each, one->algorithm))
            return false;
    return is_timed(one);
}

static void add_problem_table(page *out, const run_data *run, const problem_table *of) {
    OWNED const measurement **rows = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->measurement_count; i++) {
        const measurement *one = &run->measurements[i];
        if (!one->algorithm->was_wrong && of->lists(one) && is_largest_finished(one))
            APPEND(rows, count, one);
    }
    text_table table = new_text_table(of->columns);
    for (size_t i = 0; i < count; i++) {
        ADD_CELLS(&table, rows[i]->workload->title, rows[i]->algorithm->name,
                  time_phrase(rows[i]->row));
        of->add_cells(&table, rows[i], shared_risk(count));
    }
    add_words(out, SUBHEADING, of->heading);
    add_table(out, &table, of->name, of->caption);
}

void add_problem_findings(page *out, const run_data *run) {
    for (size_t i = 0; i < COUNT_OF(problem_tables); i++)
        add_problem_table(out, run, &problem_tables[i]);
}
