/* Each search's slowest query and worst path, with the commands that repeat them. */
#include "report/sections/sections.h"

#include "report/sections/wording.h"
#include "system/memory.h"
#include "text/units.h"

#include <inttypes.h>

typedef struct {
    const measurement *in;
    const query_row *query;
} example;

static void add_commands(page *out, const run_data *run, const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *command = repeat_command(run, examples[i].in, examples[i].query);
        if (command)
            add_words(out, COMMAND, command);
        else
            add_text(out, NOTE,
                     "The sweep changed the map of %s's query, so only the same sweep repeats it; "
                     "in queries.csv it is number %" PRIu64 ".",
                     examples[i].in->algorithm->name, examples[i].query->query);
    }
}

static example slowest_query(const run_data *run, const series *search) {
    example slowest = {0};
    for (size_t i = 0; i < run->measurement_count; i++) {
        const measurement *one = &run->measurements[i];
        for (size_t k = 0; one->algorithm == search && k < one->row->query_row_count; k++)
            if (!slowest.query || one->row->query_rows[k].time_ns > slowest.query->time_ns)
                slowest = (example){one, &one->row->query_rows[k]};
    }
    return slowest;
}

static void add_batch_note(page *out, const run_data *run) {
    size_t count = 0, batched = 0;
    for (size_t i = 0; i < run->measurement_count; i++)
        for (size_t k = 0; k < run->measurements[i].row->query_row_count; k++, count++)
            batched += run->measurements[i].row->query_rows[k].timed == TIMED_IN_BATCH;
    if (batched)
        add_text(out, NOTE,
                 "%zu of the %zu queries were too short to time alone. They were timed together in "
                 "a loop, whose time is shared out in proportion to their single readings: the "
                 "mean is measured, and the spread is an estimate. queries.csv marks them 'batch'.",
                 batched, count);
}

static void add_slowest_queries(page *out, const run_data *run) {
    text_table table = NEW_TABLE("b Search", "l Workload", "r Queries", "r Mean", SPREAD_COLUMNS);
    OWNED example *examples = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const example slowest = slowest_query(run, &run->algorithms.of[i]);
        if (!slowest.in || !slowest.in->algorithm->is_search)
            continue;
        APPEND(examples, count, slowest);
        ADD_CELLS(&table, slowest.in->algorithm->name, slowest.in->workload->title,
                  format_text("%zu", slowest.in->row->query_row_count),
                  human_time(slowest.in->row->time_ns));
        add_spread_cells(&table, slowest.in);
    }
    add_table(out, &table, "slowest-queries",
              "The time of single queries, on the workload that holds each search's slowest. With "
              "under 100 queries, the 99th percentile is the worst.");
    add_commands(out, run, examples, count);
    add_batch_note(out, run);
}

static void add_worst_paths(page *out, const run_data *run) {
    text_table table = NEW_TABLE("b Search", "l Workload", "r Mean", "r Worst");
    OWNED example *examples = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->algorithms.count; i++) {
        const path_quality all = overall_quality(run, &run->algorithms.of[i]);
        if (!all.worst || suboptimality(all.worst) == 1)
            continue;
        APPEND(examples, count, (example){all.worst_in, all.worst});
        ADD_CELLS(&table, all.worst_in->algorithm->name, all.worst_in->workload->title,
                  excess_phrase(quality_of(all.worst_in).mean), worst_excess_phrase(all));
    }
    add_table(out, &table, "worst-paths",
              "The cost of paths over the best, on the workload that holds each search's worst.");
    add_commands(out, run, examples, count);
}

void add_worst_queries(page *out, const run_data *run) {
    bool has_queries = false;
    for (size_t i = 0; i < run->measurement_count; i++)
        has_queries |= run->measurements[i].algorithm->is_search &&
                       run->measurements[i].row->query_row_count > 0;
    if (!has_queries)
        return;

    open_fold(out, "Each search's worst queries, and the commands that repeat them");
    add_slowest_queries(out, run);
    add_worst_paths(out, run);
    close_fold(out);
}
