#include "sweep/tabulate.h"

#include "sweep/interval.h"
#include "sweep/remarks.h"
#include "system/memory.h"
#include "text/phrases.h"
#include "text/units.h"
#include "text/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_LENGTH_GROUPS = 10 };

static char *copy(const char *text) {
    return format_text("%s", text ? text : "");
}

static result_row describe(const workload_run *run, const solver *entry, const json_t *machine) {
    const workload *work = run->work;
    const mb_algorithm *algorithm = entry->algorithm;
    const size_t mazes = run->cursor.map_count;
    return (result_row){
        .workload = copy(work->name),
        .size = (uint64_t)MAX(work->rows, work->cols),
        .moves = (uint64_t)work->choice.moves,
        .algorithm = copy(algorithm->name),
        .queries = run->query_count,
        .time_ns = NAN,
        .time_low_ns = NAN,
        .time_high_ns = NAN,
        .prepare_ns = NAN,
        .peak_bytes = NAN,
        .cost = NAN,
        .optimal_cost = NAN,
        .expanded = NAN,
        .family = copy(work->family ? work->family->name : NULL),
        .source = work->source,
        .rows = (uint64_t)work->rows,
        .cols = (uint64_t)work->cols,
        .kind = copy(kind_names[algorithm->kind]),
        .textbook = copy(algorithm->textbook),
        .seed = work->choice.seed,
        .cpu = copy(json_string_value(json_object_get(machine, "cpu"))),
        .isa = copy(json_string_value(json_object_get(machine, "isa"))),
        .host = copy(json_string_value(json_object_get(machine, "host"))),
        .parameter = work->family ? mb_parameter_value(work->family->family, &work->recipe) : NAN,
        .mazes = mazes,
        .ground = work->has_costs ? GROUND_TERRAIN : GROUND_PLAIN,
        .cold_ns = NAN,
        .pipe_ns = NAN,
        .index_bytes = NAN,
        .traits = traits_text(algorithm->traits),
        .origin = copy(origin_name(entry->origin))};
}

/* As the maze's owner counts moves. NAN without a path. */
static double user_cost(const workload_run *run, const answer_summary *path) {
    return path->found ? path_cost(path) / grid_moves_per_move(&run->work->reading) : NAN;
}

/* Costs are added up as integers, so that equal paths give equal digits in any order. */
static void add_cost(answer_summary *total, const answer_summary *path) {
    total->straight += path->straight;
    total->diagonal += path->diagonal;
}

static void fill_in_figures(const workload_run *run, const participant *one, result_row *row) {
    const worker_result *result = one->clock.process.result;
    answer_summary total = {.found = true}, shortest = total;
    row->expanded = row->cold_ns = 0;
    for (size_t i = 0; i < run->query_count; i++) {
        row->expanded += (double)one->records[i].summary.expanded;
        row->cold_ns += one->records[i].first_pass_ns / (double)run->query_count;
        add_cost(&total, &one->records[i].summary);
        add_cost(&shortest, &run->queries[i].shortest);
    }
    if (one->clock.timed.algorithm->kind == MB_SEARCH) {
        row->cost = user_cost(run, &total);
        row->optimal_cost = user_cost(run, &shortest);
    }
    estimate_time(run, one, row);
    row->passes = one->clock.pass_count;
    row->prepare_ns = preparation_ns(&one->clock, row->mazes);
    row->peak_bytes = one->clock.peak_bytes;
    row->pipe_ns = one->clock.pipe_ns;
    row->index_bytes = result->index_bytes;
    row->count = copy(result->count);
    /* The letter keeps a spreadsheet from taking it for a number. */
    row->query_digest = format_text("q%016" PRIx64, run->digest);
}

static void add_samples(const participant *one, const result_row *row, run_tables *tables) {
    for (size_t i = 0; i < one->clock.pass_count; i++) {
        const timed_pass pass = one->clock.passes[i];
        add_row(tables, TABLE_SAMPLES,
                &(sample_row){copy(row->workload), copy(row->algorithm), i + 1, 1, pass.queries,
                              (uint64_t)pass.elapsed_ns});
    }
}

static void add_queries(const workload_run *run, const participant *one, const result_row *row,
                        run_tables *tables) {
    const bool is_search = one->clock.timed.algorithm->kind == MB_SEARCH;
    for (size_t i = 0; i < run->query_count; i++) {
        const query asked = run->queries[i].asked;
        const mb_cell start = to_user_cell(&run->work->reading, asked.start);
        const mb_cell goal = to_user_cell(&run->work->reading, asked.goal);
        const query_record *record = &one->records[i];
        add_row(tables, TABLE_QUERIES,
                &(query_row){copy(row->workload), copy(row->algorithm), i, asked.map,
                             run->cursor.seeds[asked.map], (uint64_t)start.row, (uint64_t)start.col,
                             (uint64_t)goal.row, (uint64_t)goal.col, record->time_ns, TIMED_ALONE,
                             is_search ? user_cost(run, &record->summary) : NAN,
                             is_search ? user_cost(run, &run->queries[i].shortest) : NAN,
                             record->summary.expanded});
    }
}

typedef struct {
    double optimal_cost, time_ns;
} timed_length;

static int by_length(const void *first, const void *second) {
    const timed_length *a = first, *b = second;
    return (a->optimal_cost > b->optimal_cost) - (a->optimal_cost < b->optimal_cost);
}

static void add_lengths(const workload_run *run, const participant *one, const result_row *row,
                        run_tables *tables) {
    const size_t count = run->query_count, groups = MIN(count, MOST_LENGTH_GROUPS);
    OWNED timed_length *queries = allocate(count, sizeof *queries);
    for (size_t i = 0; i < count; i++)
        queries[i] = (timed_length){path_cost(&run->queries[i].shortest), one->records[i].time_ns};
    qsort(queries, count, sizeof *queries, by_length);
    for (size_t group = 0; group < groups; group++) {
        const size_t first = group * count / groups, size = (group + 1) * count / groups - first;
        length_row mean = {copy(row->workload), copy(row->algorithm), 0, size, 0};
        for (size_t i = first; i < first + size; i++) {
            mean.optimal_cost += queries[i].optimal_cost / (double)size;
            mean.time_ns += queries[i].time_ns / (double)size;
        }
        add_row(tables, TABLE_LENGTHS, &mean);
    }
}

static void add_rows(const workload_run *run, const participant *one, const json_t *machine,
                     const char *remark, run_tables *tables) {
    const worker_result *result = one->clock.process.result;
    result_row row = describe(run, &one->clock.timed, machine);
    if (is_sound(&one->clock.process) && !run->cause) {
        fill_in_figures(run, one, &row);
        row.note = copy(remark);
        if (is_much_pipe(&row))
            append_text(
                &row.note,
                "%sabout %s of each query of %s is the pipe, which a 'took' line would leave out",
                remark ? "; " : "", human_time(row.pipe_ns).text, row.algorithm);
        add_samples(one, &row, tables);
        add_queries(run, one, &row, tables);
        if (row.source == SOURCE_SCENARIO)
            add_lengths(run, one, &row, tables);
    } else if (!result || is_sound(&one->clock.process)) {
        row.status = ROW_SKIPPED;
        row.note = copy(one->excuse ? one->excuse : run->cause);
    } else {
        OWNED char *last_words = last_line_printed(&one->clock.process);
        row.status = result->status;
        row.note =
            format_text("%s%s%s%s", one->is_timed ? "" : CROSS_CHECK_NOTE, result->cause.text,
                        *last_words ? "; it last printed: " : "", last_words);
    }
    add_row(tables, TABLE_RESULTS, &row);
}

/* A failed cross-check comes first, as a workload counts as whole once its planned rows are. */
run_tables tabulate(const workload_run *run, const json_t *machine) {
    run_tables tables = {0};
    OWNED char *remark = remark_on_workload(run);
    const participant *const end = run->participants + run->count;
    for (const participant *one = run->participants; one < end; one++)
        if (!one->is_timed && one->failed_on.count > 0)
            add_rows(run, one, machine, remark, &tables);
    for (const participant *one = run->participants; one < end; one++)
        if (one->is_timed)
            add_rows(run, one, machine, remark, &tables);
    return tables;
}
