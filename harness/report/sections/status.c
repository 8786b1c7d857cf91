/* Whether the answers hold, and what the run cannot tell. */
#include "report/sections/sections.h"

#include "system/memory.h"
#include "text/units.h"

#include <string.h>

enum { MOST_FAILURES_LISTED = 100 };

/* Of the whole run, since a wrong answer anywhere bears on the rows that were chosen. */
static void add_validation(page *out, const run_data *run) {
    size_t tally[RAN_SKIPPED + 1] = {0};
    for (size_t i = 0; i < run->stored.table.count; i++)
        tally[run->stored.table.rows[i].status]++;
    const char *others = NULL;
    for (size_t i = RAN_WRONG; i < COUNT_OF(tally); i++)
        if (tally[i])
            append_text(&others, ", %zu %s", tally[i], status_names[i]);
    if (others)
        add_text(out, BAD_NEWS,
                 "Not every %s. Of %zu rows: %zu ok%s. The others are listed under Failures.",
                 tally[RAN_WRONG] ? "answer passed the checks" : "row has a result",
                 run->stored.table.count, tally[RAN_OK], others);
    else if (run->stored.table.count > 0)
        add_text(out, GOOD_NEWS, "Every answer was checked, and passed: %zu of %zu rows are ok.",
                 tally[RAN_OK], run->stored.table.count);
    for (size_t i = 0; i < run->algorithms.count; i++)
        if (run->algorithms.of[i].was_wrong)
            add_text(out, BAD_NEWS, "%s gave a wrong answer, so it is not ranked anywhere.",
                     run->algorithms.of[i].name);
}

static void add_completeness(page *out, const run_data *run) {
    const json_int_t planned = json_integer_value(json_object_get(run->stored.record, "workloads"));
    if ((json_int_t)run->stored_workloads < planned)
        add_text(out, BAD_NEWS, "This folder holds %zu of the run's %lld workloads. %s",
                 run->stored_workloads, planned,
                 json_object_get(run->stored.record, "shard")
                     ? "It is one shard; 'mazebench merge' joins them all."
                     : "The same sweep with --resume finishes it.");
    if (run->measurement_count < run->stored.table.count)
        add_text(out, PARAGRAPH, "This report was asked for %zu of the %zu rows.",
                 run->measurement_count, run->stored.table.count);
}

/* A remark that a workload's rows share is told once. */
static void add_remarks(page *out, const run_data *run) {
    text_table table = NEW_TABLE("l Workload", "b Algorithm", "p Remark");
    const result_row *told = NULL;
    for (size_t i = 0; i < run->measurement_count; i++) {
        const result_row *row = run->measurements[i].row;
        if (row->status != RAN_OK || !*row->note ||
            (told && !strcmp(told->workload, row->workload) && !strcmp(told->note, row->note)))
            continue;
        told = row;
        if (row->flag == FLAG_AT_ODDS)
            add_text(out, BAD_NEWS, "%s: %s.", row->workload, row->note);
        else
            ADD_CELLS(&table, row->workload, row->algorithm, row->note);
    }
    const size_t count = text_table_rows(&table);
    add_text(out, FOLD, "%zu remark%s on the figures", count, plural_s(count));
    add_table(out, &table, NULL, NULL);
    close_fold(out);
}

static void add_limits(page *out, const run_data *run) {
    size_t unsampled = 0, without_queries = 0;
    for (size_t i = 0; i < run->workload_count; i++)
        unsampled += !run->workloads[i].row->holds_for_any_seed;
    for (size_t i = 0; i < run->measurement_count; i++) {
        const measurement *one = &run->measurements[i];
        without_queries += one->row->mazes > 0 && is_timed(one) && one->row->query_row_count == 0;
    }
    if (unsampled)
        add_text(out, BAD_NEWS,
                 "On %zu workload%s the intervals do not cover the choice of mazes, so a lead "
                 "there holds for this seed alone, and another may reverse it. A new sweep with "
                 "several mazes judges the families.",
                 unsampled, plural_s(unsampled));
    if (run->stored.caveat)
        add_words(out, NOTE, run->stored.caveat);
    if (without_queries)
        add_text(out, BAD_NEWS,
                 "queries.csv lacks the queries of %zu row%s, which therefore have no percentiles "
                 "and are compared without pairing.",
                 without_queries, plural_s(without_queries));
}

void add_status(page *out, const run_data *run) {
    add_validation(out, run);
    add_completeness(out, run);
    add_limits(out, run);
    add_remarks(out, run);
}

void add_failures(page *out, const run_data *run) {
    text_table table = NEW_TABLE("l Workload", "b Algorithm", "l Status", "p Cause");
    size_t count = 0;
    for (run_status status = RAN_WRONG; status <= RAN_SKIPPED; status++)
        for (size_t i = 0; i < run->stored.table.count; i++) {
            const result_row *row = &run->stored.table.rows[i];
            if (row->status == status && ++count <= MOST_FAILURES_LISTED)
                ADD_CELLS(&table, row->workload, row->algorithm, status_names[status], row->note);
        }
    add_text(out, HEADING, "Failures");
    add_table(out, &table, NULL, NULL);
    if (count > MOST_FAILURES_LISTED)
        add_text(out, PARAGRAPH, "results.csv has the other %zu.", count - MOST_FAILURES_LISTED);
}
