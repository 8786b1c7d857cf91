/* What only some kinds of problem have to tell: maps that change, fields, and any-angle paths. */
#include "report/sections/sections.h"

#include "report/findings/ranking.h"
#include "report/sections/wording.h"
#include "text/units.h"

#include <math.h>

typedef void row_writer(text_table *table, const measurement *one);

/* Each algorithm that was never wrong is offered at the largest size of each group that it
 * finished. */
static void add_largest(page *out, const run_data *run, text_table table, row_writer *add_row,
                        const char *name, const char *caption) {
    for (const workload_group *group = run->groups; group < run->groups + run->group_count; group++)
        for (size_t i = 0; i < run->algorithms.count; i++) {
            const measurement *one = NULL;
            for (const workload_data *each = group->end; !one && each-- > group->first;)
                one = find_timed(each, &run->algorithms.of[i]);
            if (one && !one->algorithm->was_wrong)
                add_row(&table, one);
        }
    add_table(out, &table, name, caption);
}

static void add_steps(text_table *table, const measurement *one) {
    const result_row *row = one->row;
    if (row->edits == 0 || row->query_row_count == 0)
        return;
    double all_ns = 0, edit_ns = 0;
    for (size_t i = 0; i < row->query_row_count; i++) {
        all_ns += row->query_rows[i].time_ns;
        edit_ns += fmax(row->query_rows[i].edit_ns, 0);
    }
    ADD_CELLS(table, one->workload->title, one->algorithm->name, human_time(row->time_ns),
              human_time(spread_of_times(one).slowest->time_ns),
              format_text("%.0f%%", 100 * edit_ns / all_ns));
}

static void add_pay_off(text_table *table, const measurement *field) {
    const measurement *search = fastest_in_class(field->workload, OPTIMAL_SEARCHES, NULL);
    if (field->algorithm->kind != MB_FIELD || !search)
        return;
    const interval units = ratio_interval(speed_up_over(search, field).time, USUAL_RISK);
    ADD_CELLS(
        table, field->workload->title, field->algorithm->name, human_time(field->row->time_ns),
        search->algorithm->name, human_time(search->row->time_ns),
        format_text("%.0f (%.0f–%.0f)", ceil(units.value), ceil(units.low), ceil(units.high)));
}

static void add_lengths(text_table *table, const measurement *one) {
    const result_row *row = one->row;
    if (!one->algorithm->is_search || !(row->grid_cost > 0))
        return;
    const path_quality quality = quality_of(one);
    ADD_CELLS(table, one->workload->title, one->algorithm->name, human_time(row->time_ns),
              format_text("%+.1f%%", 100 * (row->cost / row->grid_cost - 1)),
              excess_phrase(quality.mean), worst_excess_phrase(quality));
}

void add_problem_findings(page *out, const run_data *run) {
    add_text(out, SUBHEADING, "Maps that change");
    add_largest(
        out, run,
        NEW_TABLE("l Workload", "b Algorithm", "r Mean step", "r Worst step", "r Edits' share"),
        add_steps, "edits",
        "A step is a query with the edits before it. A game must fit the worst one into its "
        "frame.");
    add_text(out, SUBHEADING, "When a field pays");
    add_largest(
        out, run,
        NEW_TABLE("l Workload", "b Field", "r Time", "l Search", "r Time", "r Pays from units"),
        add_pay_off, "field-pay-off",
        "From so many units with one goal, one field takes less time than the fastest optimal "
        "search for each. Each 95% interval is its own. Reading the paths off the field is not "
        "counted.");
    add_text(out, SUBHEADING, "Paths at any angle");
    add_largest(out, run,
                NEW_TABLE("l Workload", "b Search", "r Time", "r Against 8 moves",
                          "r Over the shortest", "r At worst"),
                add_lengths, "any-angle",
                "The paths' total length against that of the best paths with 8 moves, and over "
                "that of the shortest at any angle.");
}
